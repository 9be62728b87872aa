//! The list that a scanner makes.

use core::ops::Range;

use super::Request;
use crate::tables::{FoldedState, LOST};
use crate::vector::{Bounds, Lists, STRETCH, Vector};

/// A start that is no offset's, for a match that began before its lane did.
pub(super) const UNKNOWN_START: u16 = u16::MAX;

/// Candidates in up to `N` entries. Their offsets count from `base`.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct List<const N: usize> {
    pub starts: [u16; N],
    pub ends: [u16; N],
    /// The state in which each ends.
    pub lasts: [FoldedState; N],
    /// How many have a start, and how many an end. Between lanes, one may have only a start.
    pub started: usize,
    pub len: usize,
    pub base: usize,
    /// The offset from which a new scan is due.
    spent_at: usize,
    /// The index at which the last commit stopped.
    pub next: usize,
}

impl<const N: usize> List<N> {
    pub const EMPTY: Self = Self {
        starts: [0; N],
        ends: [0; N],
        lasts: [LOST; N],
        started: 0,
        len: 0,
        base: 0,
        spent_at: 0,
        next: 0,
    };

    #[inline(always)]
    pub fn clear(&mut self) {
        (self.started, self.len, self.next, self.spent_at) = (0, 0, 0, 0);
    }

    /// Whether it has nothing for `offset` or what follows: that is past it, or far before it.
    #[inline(always)]
    pub fn is_spent(&self, offset: usize, far: usize) -> bool {
        offset >= self.spent_at || offset + far < self.base
    }

    /// Starts a scan at `base`. Every entry state ends a match at once, so the first is a dummy.
    #[inline(always)]
    pub fn begin(&mut self, base: usize) {
        (self.base, self.starts[0], self.started, self.len, self.next) =
            (base, UNKNOWN_START, 1, 0, 1);
    }

    /// Adds the candidates among `length` bytes from `place` on. `states` starts one before them.
    #[inline(always)]
    pub(super) fn extend(
        &mut self,
        states: &[u16],
        length: usize,
        place: usize,
        bounds: Bounds,
        vector: impl Vector,
    ) {
        fn room<const N: usize>(list: &mut [u16; N], used: usize) -> &mut [u16; STRETCH] {
            &mut list[used.min(N - STRETCH)..].as_chunks_mut().0[0]
        }
        let (mut started, mut len, mut at) = (self.started, self.len, 0);
        while let Some(stretch) =
            states.get(at..).and_then(<[u16]>::first_chunk).filter(|_| at < length)
        {
            let lists = Lists {
                starts: room(&mut self.starts, started),
                ends: room(&mut self.ends, len),
                lasts: room(&mut self.lasts, len),
            };
            let wanted = !(!0_u64 << (length - at).min(STRETCH)) as u32;
            let (starts, ends) = vector.list(stretch, wanted, (place + at) as u16, bounds, lists);
            (started, len, at) = (started + starts, len + ends, at + STRETCH);
        }
        (self.started, self.len) = (started, len);
    }

    /// Ends a scan that read `length` bytes and came to `state`. A match that is still open then is
    /// read again by the next, unless it is longer than `reread`.
    #[inline(always)]
    pub fn end(&mut self, request: &Request, length: usize, state: FoldedState, reread: usize) {
        let is_at_end = request.input.is_complete && self.base + length == request.input.end();
        if is_at_end && self.started > self.len && self.len < N {
            (self.ends[self.len], self.lasts[self.len]) = (length as u16, state);
            self.len += 1;
        }
        let last_end = self.ends[..self.len].last().map_or(0, |&end| usize::from(end));
        let due = if last_end == 0 { length } else { last_end.max(length.saturating_sub(reread)) };
        self.spent_at = self.base + due;
    }

    #[inline(always)]
    pub fn span(&self, index: usize) -> Range<usize> {
        let offset = |place: u16| self.base.wrapping_add(place.into());
        offset(self.starts[index])..offset(self.ends[index])
    }

    /// The list with its `next` candidate at `offset`, if the scanner began a match there.
    #[inline(always)]
    pub fn at(&mut self, offset: usize) -> Option<&mut Self> {
        let place = u16::try_from(offset.checked_sub(self.base)?).ok()?;
        let (ends, mut next) = (&self.ends[..self.len], self.next.min(self.len));
        while next > 0 && ends[next - 1] > place {
            next -= 1;
        }
        next += ends[next..].iter().take_while(|&&end| end <= place).count();
        self.next = next;
        let start = *self.starts[..self.len].get(next)?;
        // A broken seam is listed as lost, with an end that means nothing.
        let follows_end = next > 0 && ends[next - 1] == place && self.lasts[next - 1] != LOST;
        let is_bound = start == place || follows_end;
        (is_bound && start != UNKNOWN_START).then_some(self)
    }
}
