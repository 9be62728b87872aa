//! Keeps lexing linear.
//!
//! A walk may read far and then fail, as on `/*` with no closer, and the next token may do the
//! same. While such waste is small beside the input, nothing is done. Past that, walks note what
//! came of being in a state at an offset, and a later walk that gets there stops (Reps, 1998).

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{Match, Walk};
use crate::tables::StateId;

/// Bytes that may be read in vain for each byte of input.
const WASTE_PER_BYTE: usize = 4;
/// What may be wasted before that, so that a stray opener in a small file allocates nothing.
const FREE_WASTE: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Memo {
    wasted: usize,
    /// Tokens that start before this offset are matched with notes.
    careful_until: usize,
    /// The last match that a walk finds from an offset and a state on.
    notes: BTreeMap<(usize, StateId), Option<Match>>,
    /// The places that the walks under way will write notes on.
    pub(super) visits: Vec<Walk>,
    /// How many bytes the automaton has read, counting each reading.
    pub steps: u64,
    /// No walk has looked at this offset or beyond.
    pub reach: usize,
}

impl Memo {
    #[inline(always)]
    pub fn is_careful(&self, offset: usize) -> bool {
        offset < self.careful_until
    }

    /// Accounts for reading from `start` to `end`, and the character there.
    #[inline(always)]
    pub fn read(&mut self, start: usize, end: usize) {
        self.steps += (end - start + 1) as u64;
        self.reach = self.reach.max(end + 4);
    }

    /// Accounts for `bytes` that will be read again.
    #[inline]
    pub(super) fn waste(&mut self, bytes: usize) {
        self.wasted = self.wasted.saturating_add(bytes);
        self.careful_until = self.wasted.saturating_sub(FREE_WASTE) / WASTE_PER_BYTE;
    }

    pub(super) fn recall(&self, walk: Walk) -> Option<Option<Match>> {
        self.notes.get(&(walk.at, walk.state)).copied()
    }

    /// Notes that `best` was the outcome for the visits from `first` on that lie past `after`.
    pub(super) fn conclude(&mut self, first: usize, after: usize, best: Option<Match>) {
        for walk in self.visits.drain(first..).filter(|walk| walk.at > after) {
            self.notes.insert((walk.at, walk.state), best.filter(|best| best.end >= walk.at));
        }
    }

    pub(super) fn forget_before(&mut self, offset: usize) {
        while self.notes.first_key_value().is_some_and(|(&(at, _), _)| at < offset) {
            self.notes.pop_first();
        }
    }
}
