//! The fast path for text that windows do not suit: words in other scripts, tables of numbers, or
//! rules whose tokens are not runs of one class.
//!
//! When many short matches in a row have needed the automaton, it is run over a stretch of text
//! without stopping: where it would die, a conditional move notes a token and starts it again. That
//! costs a few cycles a byte, but no mispredicted branch. Only lexers with no context do this.

use core::hint::select_unpredictable;

use super::Raw;
use super::input::decode;
use crate::lazy::{Initial, Lazy};
use crate::tables::{Automaton, CharRange, DEAD, StateId, tag};

/// How many characters a batch is made from.
const CHARACTERS: usize = 64;
/// A match that ends this soon after the last shows that windows are of little use.
const SOON: usize = 12;
/// How many such matches in a row it takes to make a batch.
const HOT: u32 = 8;
/// A batch with fewer matches than this was not worth making: vector searches suit long ones.
const FEW: u32 = 5;
/// How far to go without a batch after such a one.
const REST: usize = 256;
/// After this many batches in a row, the window gets another try.
const STREAK: u32 = 8;

/// For each character, the state before it, and in the low byte its offset.
type Trace = [u32; CHARACTERS];

impl Initial for Trace {
    const INITIAL: Self = [0; CHARACTERS];
    const SHARED: &'static Self = &Self::INITIAL;
}

#[derive(Clone)]
pub(super) struct Batch {
    trace: Lazy<Trace>,
    /// The characters before which the matches end that have not been taken.
    ends: u64,
    /// The same, while they are held back.
    held: u64,
    /// The offset of the first character.
    base: usize,
    /// How many more batches may follow this one at once.
    streak: u32,
    /// How many matches by the automaton in a row have each ended soon after the last.
    heat: u32,
    last_end: usize,
    rests_until: usize,
}

impl Batch {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            trace: Lazy::Initial,
            ends: 0,
            held: 0,
            base: 0,
            streak: 0,
            heat: 0,
            last_end: 0,
            rests_until: 0,
        }
    }

    /// The next token, unless a match comes first that is not plain, or would have to back up.
    /// It moves `offset` past that token, and past skipped matches.
    #[inline(always)]
    pub fn take(
        &mut self,
        automaton: &Automaton,
        offset: &mut usize,
        with_hidden: bool,
    ) -> Option<Raw> {
        while self.ends != 0 {
            let entry = self.trace.own()?[self.ends.trailing_zeros() as usize];
            let (tag, end) =
                (automaton.header(entry >> 8).tag(), self.base + usize::from(entry as u8));
            let is_wanted = if with_hidden { tag::is_kind(tag) } else { tag < tag::FIRST_LISTED };
            if !is_wanted && !tag::is_plain(tag) {
                break;
            }
            self.ends &= self.ends - 1;
            let start = core::mem::replace(offset, end);
            if is_wanted {
                return Some(Raw::new(tag, start, end));
            }
        }
        None
    }

    #[inline]
    pub fn clear(&mut self) {
        (self.ends, self.held, self.streak) = (0, 0, 0);
    }

    pub fn hold(&mut self) {
        self.held |= core::mem::take(&mut self.ends);
    }

    pub fn release(&mut self) {
        self.ends |= core::mem::take(&mut self.held);
    }

    /// Notes a match by the automaton, and tells whether a batch should follow it.
    #[inline(always)]
    pub fn is_due_after(&mut self, end: usize) -> bool {
        self.heat = select_unpredictable(
            end.wrapping_sub(self.last_end) < SOON,
            self.heat.wrapping_add(1),
            0,
        );
        self.last_end = end;
        let is_due = self.heat >= HOT && end >= self.rests_until;
        if is_due {
            self.streak = STREAK;
        }
        is_due
    }

    /// Once `take` has stopped at `offset`, tells whether another batch should follow.
    #[inline(always)]
    pub fn goes_on(&mut self, offset: usize) -> bool {
        let goes_on = self.ends == 0 && self.streak != 0;
        (self.ends, self.last_end) = (0, offset);
        goes_on
    }

    /// Scans the start of `text`, which lies at `base`.
    #[inline(always)]
    pub fn fill(&mut self, automaton: &Automaton, start: StateId, text: &[u8], base: usize) {
        self.ends = match text.first_chunk::<CHARACTERS>() {
            Some(text) if text.is_ascii() => {
                find_ends::<true>(automaton, start, text, &mut self.trace)
            }
            _ => find_ends::<false>(automaton, start, text, &mut self.trace),
        };
        self.base = base;
        self.streak -= 1;
        if self.ends.count_ones() < FEW {
            (self.streak, self.heat, self.rests_until) = (0, 0, base + REST);
        }
    }
}

/// The characters before which the automaton dies, and is started again.
#[inline(always)]
fn find_ends<const IS_ASCII: bool>(
    automaton: &Automaton,
    start: StateId,
    text: &[u8],
    trace: &mut Trace,
) -> u64 {
    let (states, last_full) = (automaton.states, automaton.last_full.min(u32::MAX >> 8));
    let (mut state, mut at, mut ends) = (start, 0, 0);
    let mut range = CharRange::default();
    // A list of ends would be slower: loads wait for a store whose address is not yet known.
    for (index, entry) in trace.iter_mut().enumerate() {
        // The dead state wraps around.
        let Some(&byte) = text.get(at).filter(|_| state.wrapping_sub(1) < last_full) else { break };
        *entry = state << 8 | at as u32;
        let mut column = automaton.byte_columns[usize::from(byte)];
        if IS_ASCII || byte.is_ascii() {
            at += 1;
        } else {
            let Some((code_point, length)) = decode(&text[at..]) else { break };
            at += length;
            column = automaton.unicode_column(code_point, &mut range);
        }
        let row = &states[usize::from(column)..];
        let (next, restarted) = (row[state as usize], row[start as usize]);
        ends |= u64::from(next == DEAD) << index;
        state = select_unpredictable(next == DEAD, restarted, next);
    }
    ends
}
