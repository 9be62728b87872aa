//! The scanner for long inputs.
//!
//! One look-up must wait for the last, but those of different stretches need not wait for each
//! other. So a block of text is laid out in overlapping *lanes*, which are run in step:
//!
//! ```text
//! lane 0   if (a) {⏎  call("x");⏎  re
//! lane 1                           return b;⏎}⏎int ma
//! lane 2                                        int main() {⏎ …
//! ```
//!
//! Only the first starts in the true state. If a lane has come to the state that the one before
//! ends in, their *seam* is joined and one list runs through both. Otherwise it is broken.

use core::ops::Range;

use super::candidates::{List, UNKNOWN_START};
use super::columns::translate;
use super::seams::{self, Guesses, MIN_STEPS};
use super::{Request, Work};
use crate::tables::{Folded, FoldedState, LOST, column};
use crate::vector::{Job, STRETCH, Vector};

/// More would not keep their states in registers.
const LANES: usize = 8;
/// The most bytes in a lane.
const STEPS: usize = 512;
/// How many bytes a lane is expected to share with the one before.
const OVERLAP: usize = 32;
/// The serial scanner is quicker on less text than this.
const MIN_BLOCK: usize = 128;
/// A lane that might take the list past this is left for the next block.
const CAPACITY: usize = LANES * STEPS;

#[repr(C, align(64))]
pub(crate) struct Lanes {
    columns: [[u8; STEPS]; LANES],
    /// For each lane, the state before its first byte and after each one, then room to read past.
    states: [[FoldedState; STEPS + 2 * STRETCH]; LANES],
    list: List<{ CAPACITY + STRETCH }>,
    guesses: Guesses,
}

/// Where a lane lies in its block.
#[derive(Clone, Copy, Default)]
struct Lane {
    from: usize,
    length: usize,
    /// Whether nothing hinted at the state to start in.
    is_blind: bool,
}

impl Lanes {
    /// Lanes repay being reset on this much text.
    pub const MIN_INPUT: usize = 160;

    pub const EMPTY: Self = Self {
        columns: [[column::STAY; STEPS]; LANES],
        states: [[LOST; STEPS + 2 * STRETCH]; LANES],
        list: List::EMPTY,
        guesses: Guesses::NONE,
    };

    pub fn clear(&mut self) {
        self.list.clear();
    }

    /// Forgets all of the text, and of its language.
    pub fn reset(&mut self) {
        self.clear();
        (self.columns, self.guesses) = ([[column::STAY; STEPS]; LANES], Guesses::NONE);
        self.states.iter_mut().for_each(|states| states[0] = LOST);
        self.list.lasts[0] = LOST;
    }

    /// The last state and the span of the candidate at `index`. That at 0, and that after the last,
    /// are in states that have no tag.
    #[inline(always)]
    pub fn candidate(&self, index: usize) -> (FoldedState, Range<usize>) {
        (self.list.lasts[index % CAPACITY], self.list.span(index % CAPACITY))
    }

    /// Whether the last block has nothing for `offset`.
    #[inline(always)]
    pub fn is_spent(&self, offset: usize) -> bool {
        self.list.is_spent(offset, LANES * STEPS)
    }

    #[inline(always)]
    pub(crate) fn candidates(
        &mut self,
        request: &Request,
        work: &mut Work,
    ) -> Option<&mut List<{ CAPACITY + STRETCH }>> {
        if self.is_spent(request.offset) && request.input.end() - request.offset >= MIN_BLOCK {
            self.scan(request, work);
        }
        self.list.at(request.offset)
    }

    #[inline(never)]
    fn scan(&mut self, request: &Request, work: &mut Work) {
        request.level.run(Scan(self, request, work));
    }

    /// Divides the text among as many lanes as it fills, and gives each its columns and its state.
    #[inline(always)]
    fn lay_out(&mut self, request: &Request, steps: usize, vector: impl Vector) -> [Lane; LANES] {
        let (text, entry) = (request.input.rest(request.offset), self.guesses.entry(request));
        let (mut lanes, mut from, mut state) = ([Lane::default(); LANES], 0, request.entry);
        let mut is_blind = false;
        for (index, lane) in lanes.iter_mut().enumerate() {
            *lane = Lane { from, length: steps.min(text.len() - from), is_blind };
            self.states[index][0] = state;
            translate(request, &text[from..], lane.length, &mut self.columns[index], vector);
            let Some(whole) = text[from..].get(..steps).filter(|_| from + steps < text.len())
            else {
                break;
            };
            let (overlap, starts_token) =
                seams::overlap(whole, &request.tables.folded.breaks, vector);
            (from, is_blind) = (from + steps - overlap, !starts_token);
            let learnt = self.guesses.in_long_line;
            state = if starts_token || learnt == LOST { entry } else { learnt };
        }
        lanes
    }

    /// Runs all lanes in step. One that has no text reads what an earlier block left.
    #[inline(never)]
    fn run(&mut self, folded: &Folded, steps: usize) {
        // If the compiler knew them to be 16 bits wide, it would widen them again at each step.
        let first = |lane: usize| core::hint::black_box(usize::from(self.states[lane][0]));
        let mut states: [usize; LANES] = core::array::from_fn(first);
        for step in 0..steps.min(STEPS) {
            for (lane, state) in states.iter_mut().enumerate() {
                *state = folded.next(*state, self.columns[lane][step]);
                self.states[lane][step + 1] = *state as u16;
            }
        }
    }

    /// Lists the candidates of `lanes`.
    #[inline(always)]
    fn list(&mut self, request: &Request, lanes: &[Lane], work: &mut Work, vector: impl Vector) {
        let (list, bounds) = (&mut self.list, request.bounds());
        let (mut covered, mut state) = (0, request.entry);
        let (text, block) = (request.input.rest(request.offset), lanes[LANES - 1].from + STEPS);
        list.begin(request.offset);
        for (index, (lane, states)) in lanes.iter().zip(&self.states).enumerate() {
            if lane.length == 0 || list.started + lane.length + 3 >= CAPACITY {
                break;
            }
            let mut shared = covered - lane.from;
            if states[shared] == state {
                work.joined_seams = work.joined_seams.wrapping_add(u32::from(index > 0));
            } else {
                work.broken_seams = work.broken_seams.wrapping_add(1);
                if lane.is_blind {
                    let before = &lanes[index - 1];
                    self.guesses.in_long_line = self.states[index - 1][lane.from - before.from];
                }
                list.break_off(!bounds.is_dropped(states[0]));
                shared = 0;
            }
            // The next block comes from memory while this one is listed.
            vector.prefetch(text.get(block + index * STEPS..).unwrap_or_default(), STEPS);
            let stretches = &states[shared..];
            list.extend(stretches, lane.length - shared, lane.from + shared, bounds, vector);
            (covered, state) = (lane.from + lane.length, states[lane.length]);
        }
        list.end(request, covered, state, STEPS);
        list.lasts[list.len] = LOST;
    }
}

impl List<{ CAPACITY + STRETCH }> {
    /// Stops the commit at a broken seam. The next lane may begin inside a match that `is_listed`.
    #[inline(always)]
    fn break_off(&mut self, is_listed: bool) {
        let len = self.len;
        (self.starts[len], self.ends[len], self.lasts[len]) = (UNKNOWN_START, 0, LOST);
        self.starts[len + 1] = UNKNOWN_START;
        (self.len, self.started) = (len + 1, len + 1 + usize::from(is_listed));
    }
}

struct Scan<'a>(&'a mut Lanes, &'a Request<'a>, &'a mut Work);

impl Job for Scan<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, vector: impl Vector) {
        let Self(lanes, request, work) = self;
        let length = request.input.end() - request.offset;
        let steps = (length / LANES + OVERLAP).clamp(MIN_STEPS, STEPS);
        let layout = lanes.lay_out(request, steps, vector);
        lanes.run(&request.tables.folded, steps);
        lanes.list(request, &layout, work, vector);
        work.steps += (LANES * steps) as u64;
    }
}
