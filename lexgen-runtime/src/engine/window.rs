//! The fast path.
//!
//! A lexer that reads a byte at a time mispredicts a branch or two for every token. This one cuts
//! 64 bytes into candidates at once (`cut.rs`), then takes each one's verdict from a perfect hash
//! table or, on a miss, from its first byte, by conditional moves.
//!
//! A verdict lists *doubts*: for one, the bytes that could make the token longer, as `"` does after
//! Python's `b`. If none is raised, the verdict is the automaton's own, for the generator got it by
//! running the automaton. Otherwise the automaton runs here, from the candidate's start.
//!
//! Only cutting needs vector instructions. Taking a candidate is inlined into the caller's loop.

use core::hint::select_unpredictable;

use super::Raw;
use super::cut::{Cut, Cutter};
use crate::tables::{Lookup, Planes, Tag};
use crate::vector::Vector;

/// A window's 64 bytes, and those that a load at its last candidate reaches.
const BYTES: usize = 64 + 8;

/// The candidates ahead.
#[derive(Clone)]
pub(super) struct Window {
    bytes: [u8; BYTES],
    /// The offset of the first byte.
    base: usize,
    /// The candidates that have not been taken.
    pub cut: Cut,
}

impl Window {
    /// A window with nothing in it, which leads to a new one at `offset`.
    #[inline]
    pub fn at(offset: usize) -> Self {
        Self {
            bytes: [0; BYTES],
            base: offset,
            cut: Cut { bounds: 1, starts: 0, ends: 0, stuck: false },
        }
    }

    /// Cuts the start of `text`, which lies at `base`, unless it is too short to fill a window.
    #[inline(always)]
    pub fn load_full(
        &mut self,
        base: usize,
        text: &[u8],
        planes: &Planes,
        cutter: &Cutter,
        vector: impl Vector,
    ) -> bool {
        let Some(bytes) = text.first_chunk() else { return false };
        self.bytes = *bytes;
        self.set(base, cutter.cut(first_64(bytes), planes, 0, vector));
        true
    }

    /// Cuts `text`, which lies at `base` and is all that is left of the input.
    #[inline(always)]
    pub fn load(
        &mut self,
        base: usize,
        text: &[u8],
        planes: &Planes,
        cutter: &Cutter,
        vector: impl Vector,
    ) {
        if !self.load_full(base, text, planes, cutter, vector) {
            // No character holds 0xff, so the padding extends no token.
            self.bytes = [0xff; BYTES];
            self.bytes[..text.len()].copy_from_slice(text);
            let beyond = 2_u64.unbounded_shl(text.len() as u32);
            self.set(base, cutter.cut(first_64(&self.bytes), planes, beyond, vector));
        }
    }

    #[inline(always)]
    fn set(&mut self, base: usize, cut: Cut) {
        // One candidate that fills the window would fill the next too.
        (self.base, self.cut) = (base, Cut { stuck: cut.stuck | (cut.bounds == 1), ..cut });
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.cut.ends == 0
    }

    /// The next candidate as a token, unless there is none or it is doubted.
    #[inline(always)]
    pub fn take(&mut self, lookup: &Lookup, raised: u32) -> Option<Raw> {
        let Cut { starts, ends, .. } = self.cut;
        if ends == 0 {
            return None;
        }
        let (start, end) = (starts.trailing_zeros() as usize, ends.trailing_zeros() as usize);
        let bytes = u64::from_le_bytes(*self.bytes[start..].first_chunk()?);
        let key = bytes | lookup.bytes.padding[64 + end - start];
        let entry = usize::from(lookup.index[lookup.hash.of(key)]) & (lookup.keys.len() - 1);
        let usual = lookup.bytes.verdicts[usize::from(bytes as u8)];
        let verdict =
            select_unpredictable(lookup.keys[entry] == key, lookup.verdicts[entry], usual.into())
                as u32;
        let raised = if lookup.depends_on_state { raised } else { 0 };
        if verdict & (raised | lookup.bytes.doubts[usize::from(self.bytes[end])]) != 0 {
            return None;
        }
        self.cut.starts = starts & starts.wrapping_sub(1);
        self.cut.ends = ends & (ends - 1);
        Some(Raw { tag: verdict as Tag, start: self.base + start, end: self.base + end })
    }

    /// Where `take` stopped, and whether the automaton must go on from there.
    #[inline(always)]
    pub fn stop(&self) -> (usize, bool) {
        match self.cut.ends {
            0 => (self.last_bound(), self.cut.stuck),
            _ => (self.base + self.cut.starts.trailing_zeros() as usize, true),
        }
    }

    /// Where the text that the window could not cut begins.
    #[inline(always)]
    pub fn last_bound(&self) -> usize {
        self.base + (self.cut.bounds | 1).ilog2() as usize
    }

    /// Drops the candidates before `offset`, and tells whether one comes after. A candidate depends
    /// only on its own bytes, so any bound is a place to go on from.
    #[inline(always)]
    pub fn skip_to(&mut self, offset: usize) -> bool {
        let passed = offset - self.base;
        if passed >= 64 || self.cut.bounds >> passed & 1 == 0 {
            return false;
        }
        self.cut.starts &= !0 << passed;
        self.cut.ends &= !1 << passed;
        !self.is_empty()
    }
}

#[inline(always)]
fn first_64(bytes: &[u8; BYTES]) -> &[u8; 64] {
    &bytes.as_chunks().0[0]
}
