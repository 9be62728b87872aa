//! Sixty-four bytes, cut into candidates.

mod take;

use core::mem::take;

use super::cut::{Classified, Cut, Cutter};
use super::respell::respell;
use super::unlikely;
use crate::engine::Input;
use crate::tables::FastPath;
use crate::vector::Vector;

/// A window's 64 bytes, and those that a load at its last candidate reaches.
pub(super) const BYTES: usize = 64 + 8;
/// No character holds this byte, so it makes no candidate longer.
pub(super) const INERT: u8 = 0xff;
/// An offset at which no window starts.
const NOWHERE: usize = usize::MAX;

/// [`Window::starts`] and [`Window::ends`]. All that is called from the user's loop returns them,
/// which lets that loop keep them in registers.
pub(crate) type Untaken = (u64, u64);

#[derive(Clone)]
// Were `starts` and `ends` neighbours, LLVM would update them in a vector register, which is slow.
// The alignment keeps `bytes` from straddling two pages, which would slow every slide.
#[repr(C, align(64))]
pub(crate) struct Window {
    bytes: [u8; BYTES],
    /// Where the candidates that have not been taken start. The last may have no end.
    starts: u64,
    /// The offset of the first byte.
    base: usize,
    /// Where those candidates end.
    ends: u64,
    /// The offset at which the text that was not cut begins.
    last_bound: usize,
    /// The whole window, taken or not.
    cut: Cut,
    /// Whether a new window at the last bound is the way on, once the candidates are taken.
    pub may_slide: bool,
    /// Whether windows are to be respelled before they are cut.
    expects_letters: bool,
    /// `ends` and `may_slide`, while they are held back.
    held: (u64, bool),
    /// The offset at which the next window is expected, and its masks.
    ahead: (usize, Classified),
}

impl Window {
    const UNCUT: Cut = Cut { bounds: 0, dropped: 0, is_stuck: false };

    #[inline(always)]
    pub fn new(may_slide: bool) -> Self {
        Self {
            bytes: [0; BYTES],
            starts: 0,
            base: 0,
            ends: 0,
            last_bound: 0,
            cut: Self::UNCUT,
            may_slide,
            expects_letters: false,
            held: (0, false),
            ahead: (NOWHERE, Classified::NONE),
        }
    }

    #[inline(always)]
    pub fn untaken(&self) -> Untaken {
        (self.starts, self.ends)
    }

    #[inline(always)]
    pub fn set_untaken(&mut self, untaken: Untaken) {
        (self.starts, self.ends) = untaken;
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.ends == 0
    }

    /// Whether it has yet to move from the start of the input.
    #[inline(always)]
    pub fn is_new(&self) -> bool {
        self.last_bound == 0
    }

    /// Cuts the input from the last bound on, unless that needs care.
    #[inline(always)]
    pub fn slide<V: Vector>(&mut self, input: &Input, cutter: Cutter, vector: V) -> bool {
        let text = input.rest(self.last_bound);
        let bytes = text.first_chunk::<BYTES>();
        let Some(bytes) = bytes.filter(|_| !self.expects_letters) else { return false };
        let window = &bytes.as_chunks().0[0];
        let masks = match self.ahead {
            (offset, masks) if V::IS_WIDE && offset == self.last_bound => masks,
            _ => cutter.classify(window, vector),
        };
        self.bytes = *bytes;
        self.set(cutter.cut(window, masks, 0, vector));
        // The vector unit is idle while candidates are taken.
        if let Some(text) = text.first_chunk::<128>().filter(|_| V::IS_WIDE) {
            let next = &text[self.cut.length()..].as_chunks().0[0];
            self.ahead = (self.last_bound, cutter.classify(next, vector));
        }
        true
    }

    /// The same near the end of the input, or among words in another script.
    #[inline(always)]
    pub fn slide_with_care(
        &mut self,
        input: &Input,
        cutter: Cutter,
        path: &FastPath,
        vector: impl Vector,
    ) {
        let text = input.rest(self.last_bound);
        if let Some(bytes) = text.first_chunk() {
            self.bytes = *bytes;
        } else {
            let (window, reached) = self.bytes.split_at_mut(64);
            window.copy_from_slice(&vector.padded(text, INERT));
            reached.fill(INERT);
            if let Some(tail) = text.get(64..) {
                reached.iter_mut().zip(tail).for_each(|(copy, byte)| *copy = *byte);
            }
        }
        if self.expects_letters {
            self.expects_letters = respell(&mut self.bytes, path, vector);
        }
        // Only the true end of the input is a bound.
        let beyond = 1_u64.unbounded_shl(text.len().min(64) as u32 + u32::from(input.is_complete));
        let window = &self.bytes.as_chunks().0[0];
        self.set(cutter.cut(window, cutter.classify(window, vector), beyond, vector));
    }

    /// Has the next windows look for letters outside ASCII, until one finds none.
    #[inline]
    pub fn expect_letters(&mut self) {
        if !self.expects_letters {
            self.expects_letters = true;
            self.forget();
        }
    }

    #[inline(always)]
    fn set(&mut self, cut: Cut) {
        (self.base, self.cut) = (self.last_bound, cut);
        self.last_bound += cut.length();
        self.offer_from(0);
    }

    #[inline(always)]
    fn offer_from(&mut self, place: usize) {
        self.starts = self.cut.bounds & !self.cut.dropped & !0 << place;
        (self.ends, self.may_slide) = (self.all_ends() & !1 << place, !self.cut.is_stuck);
    }

    #[inline(always)]
    fn all_ends(&self) -> u64 {
        self.cut.bounds & !(self.cut.dropped << 1) & !1
    }

    /// Where `take` stopped.
    #[inline(always)]
    pub fn stop(&self) -> usize {
        self.last_bound.min(self.base + self.starts.trailing_zeros() as usize)
    }

    /// Whether it starts by `offset`, and at most one candidate lies from there to the stop.
    #[inline(always)]
    pub fn stops_soon_after(&self, offset: usize) -> bool {
        let between = self.cut.bounds & !(!0_u64).unbounded_shl((self.stop() - self.base) as u32);
        let after = between.unbounded_shr(offset.wrapping_sub(self.base).min(64) as u32);
        offset >= self.base && after <= 1
    }

    /// The end of the last candidate that was taken or passed.
    #[inline]
    pub fn taken_to(&self) -> Option<usize> {
        let taken = self.all_ends() & !self.ends & !self.held.0;
        taken.checked_ilog2().map(|end| self.base + end as usize)
    }

    /// Offers nothing until `release`.
    #[inline(always)]
    pub fn hold(&mut self) {
        self.held.0 |= take(&mut self.ends);
        self.held.1 |= take(&mut self.may_slide);
    }

    #[inline(always)]
    pub fn release(&mut self) {
        self.ends |= take(&mut self.held.0);
        self.may_slide |= take(&mut self.held.1);
    }

    /// Offers nothing until `resume_at` or `start_at`.
    #[inline(always)]
    pub fn suspend(&mut self) {
        (self.ends, self.may_slide, self.held) = (0, false, (0, false));
    }

    /// Forgets the candidates, which were cut on other terms.
    #[inline]
    pub fn forget(&mut self) {
        (self.cut, self.ahead.0) = (Self::UNCUT, NOWHERE);
    }

    /// Offers the candidates from `offset` on, if the window reaches there.
    ///
    /// A candidate depends only on its own bytes, so any bound is a place to go on from. So is any
    /// place among dropped blanks: what is left of them is dropped all the same.
    #[inline(always)]
    pub fn resume_at(&mut self, offset: usize) -> bool {
        let (place, Cut { bounds, dropped, .. }) = (offset.wrapping_sub(self.base), self.cut);
        let is_usable =
            place <= self.last_bound - self.base && (bounds | dropped) >> (place % 64) & 1 != 0;
        if is_usable {
            self.offer_from(place % 64);
        }
        is_usable
    }

    /// Makes the next window start at `offset`.
    #[inline(always)]
    pub fn start_at(&mut self, offset: usize) {
        self.last_bound = offset;
        self.set(Self::UNCUT);
    }

    /// The same after a long match that began with `first`. Comments come in blocks: if `rest` has
    /// that byte again after a few dropped blanks, a window would only find it and stop.
    #[inline(always)]
    pub fn restart_at(
        &mut self,
        offset: usize,
        rest: &[u8],
        first: u8,
        cutter: Cutter,
        vector: impl Vector,
    ) {
        match cutter.pass_blanks(rest, vector) {
            Some((blanks, next)) if next == first => {
                // As a branch, this lets other windows start before the blanks have been counted.
                unlikely();
                self.start_at(offset + blanks);
                self.may_slide = false;
            }
            _ => self.start_at(offset),
        }
    }
}
