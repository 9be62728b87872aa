//! Ways to find where many matches end. Each returns the entries of a [`Trace`] that are ends.

use core::hint::select_unpredictable;

use crate::engine::matching::{Walk, read};
use crate::tables::{Automaton, CharRange, DEAD, StateId};
use crate::vector::Vector;

const OFFSET_BITS: u32 = 12;
const MAX_OFFSET: usize = (1 << OFFSET_BITS) - 1;
/// Larger automata have states that an [`End`] cannot hold.
pub(super) const MAX_STATE: StateId = u32::MAX >> OFFSET_BITS;

pub(super) const LANES: usize = 3;
/// How many bytes a lane shares with the one before, in which to fall into step with it.
const OVERLAP: usize = 12;
const STRIDE: usize = 64 - OVERLAP;

/// An offset at which a match may end, and the state there.
#[derive(Clone, Copy)]
pub(super) struct End(u32);

pub(super) type Trace = [End; 64];

impl End {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    fn new(state: StateId, offset: usize) -> Self {
        Self(state << OFFSET_BITS | offset as u32)
    }

    #[inline(always)]
    pub fn state(self) -> StateId {
        self.0 >> OFFSET_BITS
    }

    #[inline(always)]
    pub fn offset(self) -> usize {
        self.0 as usize & MAX_OFFSET
    }
}

/// Reads a character of `column`, and tells whether a match ended before it. Where the automaton
/// would die, a conditional move starts it again, so no branch is mispredicted.
#[inline(always)]
fn step(automaton: &Automaton, start: StateId, state: &mut StateId, column: u16) -> bool {
    let full = |state: StateId| automaton.states[state as usize + usize::from(column)];
    let next = if *state <= automaton.last_full {
        full(*state)
    } else {
        automaton.next(*state, automaton.header(*state), column)
    };
    *state = select_unpredictable(next == DEAD, full(start), next);
    next == DEAD
}

/// For short tokens: steps through 64 characters.
#[inline(always)]
pub(super) fn by_character(
    automaton: &Automaton,
    start: StateId,
    text: &[u8],
    trace: &mut Trace,
) -> u64 {
    let (mut state, mut at, mut ends) = (start, 0, 0);
    let mut range = CharRange::default();
    // A list of ends would be slower: loads wait for a store whose address is not yet known.
    for (index, entry) in trace.iter_mut().enumerate() {
        let Some((column, length)) = read(automaton, &text[at..], &mut range) else { break };
        *entry = End::new(state, at);
        ends |= u64::from(step(automaton, start, &mut state, column)) << index;
        at += length;
    }
    ends
}

/// The same on several stretches at once, so that their loads wait together; `None` unless they are
/// ASCII. Each lane guesses that a token starts where it does, and counts only if it comes to the
/// state that the lane before ended in.
#[inline(always)]
pub(super) fn by_lane(
    automaton: &Automaton,
    start: StateId,
    text: &[u8],
    traces: &mut [Trace; LANES],
) -> Option<[u64; LANES]> {
    let text = text.first_chunk::<{ LANES * STRIDE + OVERLAP }>()?;
    if !text.is_ascii() {
        return None;
    }
    let (mut states, mut ends) = ([start; LANES], [0_u64; LANES]);
    for index in 0..64 {
        for (lane, (state, trace)) in states.iter_mut().zip(&mut *traces).enumerate() {
            let at = lane * STRIDE + index;
            let column = automaton.byte_columns[usize::from(text[at])];
            trace[index] = End::new(*state, at);
            ends[lane] = ends[lane] * 2 + u64::from(step(automaton, start, state, column));
        }
    }
    let mut ends = ends.map(u64::reverse_bits);
    let mut is_in_step = true;
    for lane in 1..LANES {
        is_in_step &= traces[lane][OVERLAP].state() == states[lane - 1];
        ends[lane] &= if is_in_step { !0 << OVERLAP } else { 0 };
    }
    Some(ends)
}

/// For longer tokens: makes up to 64 walks, one after another.
#[inline(always)]
pub(super) fn by_match(
    automaton: &Automaton,
    start: StateId,
    text: &[u8],
    is_utf8: bool,
    trace: &mut Trace,
    vector: impl Vector,
) -> u64 {
    let (text, mut at) = (&text[..text.len().min(MAX_OFFSET)], 0);
    for (index, entry) in trace.iter_mut().enumerate() {
        let mut walk = Walk { state: start, at };
        if !walk.dash(automaton, text, is_utf8, vector) || walk.at == at {
            return !(u64::MAX << index);
        }
        (*entry, at) = (End::new(walk.state, walk.at), walk.at);
    }
    u64::MAX
}
