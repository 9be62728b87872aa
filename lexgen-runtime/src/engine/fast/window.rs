//! Sixty-four bytes, cut into candidates.

use core::hint::select_unpredictable;

use super::cut::{Cut, Cutter};
use crate::engine::{Input, Raw};
use crate::tables::{FastPath, Lookup, Planes, Tag, Verdict, tag};
use crate::vector::Vector;

/// A window's 64 bytes, and those that a load at its last candidate reaches.
const BYTES: usize = 64 + 8;

#[derive(Clone)]
// Were `starts` and `ends` neighbours, LLVM would update them in a vector register, which is slow.
#[repr(C)]
pub(crate) struct Window {
    /// Where the candidates that have not been taken start.
    pub starts: u64,
    /// The offset of the first byte.
    base: usize,
    /// Where those candidates end.
    pub ends: u64,
    bytes: [u8; BYTES],
    /// The whole window, taken or not.
    cut: Cut,
    cutter: Cutter,
    /// The `ends` that are held back for now.
    pub held: u64,
    /// Whether a new window at the last bound is the way on, once the candidates are taken.
    pub may_slide: bool,
}

impl Window {
    #[inline]
    pub fn new() -> Self {
        Self {
            starts: 0,
            base: 0,
            ends: 0,
            bytes: [0; BYTES],
            cut: Cut::default(),
            cutter: Cutter::default(),
            held: 0,
            may_slide: false,
        }
    }

    /// Forgets the candidates, and cuts for `path` from now on.
    #[inline]
    pub fn prepare(&mut self, path: &FastPath, with_hidden: bool, is_utf8: bool) {
        self.cut = Cut::default();
        self.cutter = Cutter::new(&path.shapes, with_hidden, is_utf8);
    }

    /// Cuts the input from the last bound on, unless too little is left to fill a window.
    #[inline(always)]
    pub fn slide(&mut self, input: &Input, planes: &Planes, vector: impl Vector) -> bool {
        let base = self.last_bound();
        let Some(bytes) = input.bytes.get(base - input.base..).and_then(<[u8]>::first_chunk) else {
            return false;
        };
        self.bytes = *bytes;
        self.set(base, self.cutter.cut(first_64(bytes), planes, 0, vector));
        true
    }

    /// Cuts that little.
    #[inline(always)]
    pub fn slide_to_end(&mut self, input: &Input, planes: &Planes, vector: impl Vector) {
        let base = self.last_bound();
        let text = input.rest(base);
        // No character holds 0xff, so the padding extends no token.
        self.bytes = [0xff; BYTES];
        self.bytes[..text.len()].copy_from_slice(text);
        // Only the true end of the input is a bound.
        let beyond = 1_u64.unbounded_shl(text.len() as u32 + u32::from(input.is_complete));
        self.set(base, self.cutter.cut(first_64(&self.bytes), planes, beyond, vector));
    }

    #[inline(always)]
    fn set(&mut self, base: usize, cut: Cut) {
        (self.base, self.cut, self.starts, self.ends) = (base, cut, cut.starts, cut.ends);
        self.may_slide = !cut.stuck;
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.ends == 0
    }

    /// The next candidate as a token, unless there is none or it is doubted. Skipped ones are passed.
    #[inline(always)]
    pub fn take(&mut self, lookup: &Lookup, raised: u32) -> Option<Raw> {
        loop {
            let (starts, ends) = (self.starts, self.ends);
            if ends == 0 {
                unlikely();
                return None;
            }
            let (start, end) = (starts.trailing_zeros() as usize, ends.trailing_zeros() as usize);
            let bytes = u64::from_le_bytes(*self.bytes[start..].first_chunk()?);
            let key = bytes | lookup.bytes.padding[64 + end - start];
            let entry = usize::from(lookup.index[lookup.hash.of(key)]) & (lookup.keys.len() - 1);
            let usual = lookup.bytes.verdicts[usize::from(bytes as u8)];
            let verdict = select_unpredictable(
                lookup.has_keys & (lookup.keys[entry] == key),
                lookup.verdicts[entry],
                usual.into(),
            ) as u32;
            let raised = if lookup.depends_on_state { raised } else { 0 };
            let doubts = verdict & (raised | lookup.bytes.doubts[usize::from(self.bytes[end])]);
            if doubts != 0 {
                unlikely();
                if doubts | verdict & 0xffff != Verdict(tag::SKIP, Verdict::ALWAYS).pack() {
                    return None;
                }
            }
            self.starts = starts & starts.wrapping_sub(1);
            self.ends = ends & (ends - 1);
            if doubts == 0 {
                return Some(Raw::new(verdict as Tag, self.base + start, self.base + end));
            }
        }
    }

    /// Where `take` stopped.
    #[inline(always)]
    pub fn stop(&self) -> usize {
        if self.is_empty() {
            self.last_bound()
        } else {
            self.base + self.starts.trailing_zeros() as usize
        }
    }

    /// Where the text that the window could not cut begins.
    #[inline(always)]
    fn last_bound(&self) -> usize {
        self.base + (self.cut.bounds | 1).ilog2() as usize
    }

    /// The end of the last candidate that was taken or passed.
    #[inline]
    pub fn taken_to(&self) -> Option<usize> {
        (self.cut.ends & !self.ends & !self.held)
            .checked_ilog2()
            .map(|end| self.base + end as usize)
    }

    /// The masks with nothing held back. Out of line, it hands them over in registers, as jobs do.
    #[inline(never)]
    pub fn released(&mut self) -> (u64, u64) {
        (self.starts, self.ends | core::mem::take(&mut self.held))
    }

    /// Offers nothing until `resume_at`.
    #[inline(always)]
    pub fn suspend(&mut self) {
        (self.ends, self.held, self.may_slide) = (0, 0, false);
    }

    /// Offers the candidates from `offset` on, if the window reaches there.
    ///
    /// A candidate depends only on its own bytes, so any bound is a place to go on from. So is any
    /// place among dropped blanks: what is left of them is dropped all the same.
    #[inline(always)]
    pub fn resume_at(&mut self, offset: usize) -> bool {
        let passed = offset.wrapping_sub(self.base);
        let Cut { starts, ends, bounds, dropped, stuck } = self.cut;
        let is_usable =
            passed < 64 && (bounds | dropped) >> passed & 1 != 0 && bounds >> passed != 0;
        if is_usable {
            (self.starts, self.ends, self.may_slide) =
                (starts & !0 << passed, ends & !1 << passed, !stuck);
        }
        is_usable
    }

    /// Makes the next window start at `offset`.
    #[inline(always)]
    pub fn start_at(&mut self, offset: usize) {
        self.set(offset, Cut::default());
    }

    /// The same after a long match that began with `first`. Comments come in blocks: if `rest` has
    /// that byte again after a few dropped blanks, a window would only find it and stop.
    #[inline(always)]
    pub fn restart_at(&mut self, offset: usize, rest: &[u8], first: u8, planes: &Planes) {
        self.start_at(offset);
        if let Some(blanks) = self.cutter.dropped_before(first, rest, planes) {
            (self.base, self.may_slide) = (offset + blanks, false);
        }
    }
}

#[inline(always)]
fn first_64(bytes: &[u8; BYTES]) -> &[u8; 64] {
    &bytes.as_chunks().0[0]
}

/// Keeps the registers of the user's loop for the path that does not call this.
#[cold]
#[inline]
fn unlikely() {}
