//! Keeps lexing linear.
//!
//! A walk may read far and then fail, as on `/*` with no closer, and the next token may do the
//! same. While such waste is small beside the input, nothing is done. Past that, walks note what
//! came of being in a state at an offset, and a later walk that gets there stops (Reps, 1998).

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{Match, Walk};
use crate::lazy::Initial;
use crate::tables::StateId;

/// Bytes that may be read in vain for each byte of input.
const WASTE_PER_BYTE: usize = 4;
/// What may be wasted before that, so that a stray opener in a small file allocates nothing.
const FREE_WASTE: usize = 1 << 16;

/// The last match that a walk finds from an offset and a state on.
type Notes = BTreeMap<(usize, StateId), Option<Match>>;

/// The furthest ends at which the tests of one token have gone by more than the text.
#[derive(Clone, Copy, Default)]
pub(crate) struct Asked {
    /// By the mode's capture.
    pub capture: usize,
    /// By anything else, such as a hook. That cannot be noted.
    pub other: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Memo {
    wasted: usize,
    /// Tokens that start before this offset are matched with notes.
    careful_until: usize,
    notes: Notes,
    /// The notes that hold only while the mode has `capture`. Keeping them for every capture
    /// would take quadratic memory.
    capture_notes: Notes,
    capture: Vec<u8>,
    /// The places that the walks under way will write notes on.
    pub(super) visits: Vec<Walk>,
    /// How many bytes the automaton has read, counting each reading.
    pub steps: u64,
    /// No walk has looked at this offset or beyond.
    pub reach: usize,
}

impl Initial for Memo {
    const SHARED: &'static Self = &Self::INITIAL;
    const INITIAL: Self = Self {
        wasted: 0,
        careful_until: 0,
        notes: Notes::new(),
        capture_notes: Notes::new(),
        capture: Vec::new(),
        visits: Vec::new(),
        steps: 0,
        reach: 0,
    };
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

    pub(super) fn recall(&self, walk: Walk, asked: &mut Asked) -> Option<Option<Match>> {
        let place = (walk.at, walk.state);
        self.notes.get(&place).copied().or_else(|| {
            let known = *self.capture_notes.get(&place)?;
            asked.capture = asked.capture.max(walk.at);
            Some(known)
        })
    }

    /// Notes that `best` was the outcome for the visits from `first` on.
    pub(super) fn conclude(&mut self, first: usize, asked: Asked, best: Option<Match>) {
        for walk in self.visits.drain(first..).filter(|walk| walk.at > asked.other) {
            let notes =
                if walk.at > asked.capture { &mut self.notes } else { &mut self.capture_notes };
            notes.insert((walk.at, walk.state), best.filter(|best| best.end >= walk.at));
        }
    }

    /// Drops the notes that depend on the capture.
    pub fn forget_capture(&mut self) {
        self.capture_notes.clear();
    }

    /// Drops the notes that are of no use to a token at `offset`, in a mode with `capture`.
    pub(super) fn prepare(&mut self, offset: usize, capture: &[u8]) {
        if self.capture != capture {
            self.capture = capture.into();
            self.forget_capture();
        }
        for notes in [&mut self.notes, &mut self.capture_notes] {
            while notes.first_key_value().is_some_and(|(&(at, _), _)| at < offset) {
                notes.pop_first();
            }
        }
    }
}
