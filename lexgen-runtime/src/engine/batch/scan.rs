//! Two ways to find where many matches end. Each returns the entries of a [`Trace`] that are ends.

use core::hint::select_unpredictable;

use crate::engine::matching::{Walk, read};
use crate::lazy::Initial;
use crate::tables::{Automaton, CharRange, DEAD, StateId};
use crate::vector::Vector;

const OFFSET_BITS: u32 = 12;
const MAX_OFFSET: usize = (1 << OFFSET_BITS) - 1;
const MAX_STATE: StateId = u32::MAX >> OFFSET_BITS;

/// An offset at which a match may end, and the state there.
#[derive(Clone, Copy)]
pub(super) struct End(u32);

pub(super) type Trace = [End; 64];

impl End {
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

impl Initial for Trace {
    const INITIAL: Self = [End(0); 64];
    const SHARED: &'static Self = &Self::INITIAL;
}

/// For short tokens: reads 64 characters, and where the automaton would die, a conditional move
/// starts it again. That costs a few cycles a byte, but no mispredicted branch.
#[inline(always)]
pub(super) fn by_character(
    automaton: &Automaton,
    start: StateId,
    text: &[u8],
    trace: &mut Trace,
) -> u64 {
    match text.first_chunk::<64>() {
        Some(text) if text.is_ascii() => step_through::<true>(automaton, start, text, trace),
        _ => step_through::<false>(automaton, start, text, trace),
    }
}

#[inline(always)]
fn step_through<const IS_ASCII: bool>(
    automaton: &Automaton,
    start: StateId,
    text: &[u8],
    trace: &mut Trace,
) -> u64 {
    let (states, last_full) = (automaton.states, automaton.last_full.min(MAX_STATE));
    let (mut state, mut at, mut ends) = (start, 0, 0);
    let mut range = CharRange::default();
    // A list of ends would be slower: loads wait for a store whose address is not yet known.
    for (index, entry) in trace.iter_mut().enumerate() {
        // The dead state wraps around.
        let Some(&byte) = text.get(at).filter(|_| state.wrapping_sub(1) < last_full) else { break };
        *entry = End::new(state, at);
        let ascii = IS_ASCII.then(|| (automaton.byte_columns[usize::from(byte)], 1));
        let Some((column, length)) = ascii.or_else(|| read(automaton, &text[at..], &mut range))
        else {
            break;
        };
        at += length;
        let row = &states[usize::from(column)..];
        let (next, restarted) = (row[state as usize], row[start as usize]);
        ends |= u64::from(next == DEAD) << index;
        state = select_unpredictable(next == DEAD, restarted, next);
    }
    ends
}

/// For longer ones: makes up to 64 walks, one after another.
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
        let is_whole = walk.dash(automaton, text, is_utf8, vector);
        if !is_whole || walk.at == at || walk.state > MAX_STATE {
            return !(u64::MAX << index);
        }
        (*entry, at) = (End::new(walk.state, walk.at), walk.at);
    }
    u64::MAX
}
