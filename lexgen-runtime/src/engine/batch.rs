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
use crate::tables::{Automaton, DEAD, StateId, Tag, tag};

const TOKENS: usize = 64;
/// Offsets in a stretch fit a byte.
const STRETCH: usize = 255;
/// Matches longer than this are better served by a vector search.
const SHORT: usize = 24;
/// The heat at which a batch is made.
const HOT: usize = 8;
/// How far to go without a batch after one whose tokens were long.
const REST: usize = 256;

#[derive(Clone)]
pub(super) struct Batch {
    /// Each token's start, end and tag, from the low byte up.
    tokens: Lazy<[u32; TOKENS]>,
    base: usize,
    taken: usize,
    len: usize,
    /// How many matches by the automaton in a row have each ended soon after the last.
    heat: usize,
    last_end: usize,
    rests_until: usize,
}

impl Initial for [u32; TOKENS] {
    const SHARED: &'static Self = &Self::INITIAL;
    const INITIAL: Self = [0; TOKENS];
}

impl Batch {
    #[inline]
    pub fn new() -> Self {
        Self {
            tokens: Lazy::Initial,
            base: 0,
            taken: 0,
            len: 0,
            heat: 0,
            last_end: 0,
            rests_until: 0,
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<Raw> {
        if self.taken == self.len {
            return None;
        }
        let token = self.tokens[self.taken % TOKENS];
        self.taken += 1;
        let offset = |bits: u32| self.base + usize::from(bits as u8);
        Some(Raw::new((token >> 16) as Tag, offset(token), offset(token >> 8)))
    }

    #[inline]
    pub fn has_tokens(&self) -> bool {
        self.taken != self.len
    }

    #[inline]
    pub fn clear(&mut self) {
        self.taken = self.len;
    }

    /// Notes a match by the automaton, and tells whether a batch should follow it.
    #[inline(always)]
    pub fn is_due_after(&mut self, end: usize) -> bool {
        self.heat = select_unpredictable(end.wrapping_sub(self.last_end) < SHORT, self.heat + 1, 0);
        self.last_end = end;
        self.heat >= HOT && end >= self.rests_until
    }

    /// Scans the start of `text`, which lies at `base`, and returns how many bytes that settles.
    /// It stops before the first match that is not plain, or that would have to back up.
    #[inline(never)]
    pub fn fill(
        &mut self,
        automaton: &Automaton,
        start: StateId,
        text: &[u8],
        base: usize,
        with_hidden: bool,
    ) -> usize {
        let found = self.find_ends(automaton, start, &text[..text.len().min(STRETCH)]);
        let (mut len, mut settled) = (0, 0);
        for index in 0..found {
            let (state, end) =
                (self.tokens[index % TOKENS] >> 8, self.tokens[index % TOKENS] & 0xff);
            let tag = automaton.header(state).tag();
            if !tag::is_plain(tag) {
                break;
            }
            self.tokens[len % TOKENS] = u32::from(tag) << 16 | end << 8 | settled;
            len += usize::from((tag != tag::SKIP) & (with_hidden | (tag & tag::HIDDEN == 0)));
            settled = end;
        }
        // After a good batch, the next comes as soon as the window fails again.
        self.heat = if len >= HOT { HOT - 1 } else { 0 };
        if settled as usize > len * SHORT / 2 {
            self.rests_until = base + settled as usize + REST;
        }
        (self.base, self.taken, self.len, self.last_end) = (base, 0, len, base + settled as usize);
        settled as usize
    }

    /// Lists each place where the automaton dies, with its last state above it.
    #[inline(always)]
    fn find_ends(&mut self, automaton: &Automaton, start: StateId, text: &[u8]) -> usize {
        let (states, last_full) = (automaton.states, automaton.last_full.min(u32::MAX >> 8));
        let (mut state, mut at, mut found) = (start, 0, 0);
        // The dead state wraps around.
        while state.wrapping_sub(1) < last_full && found < TOKENS {
            let Some(&byte) = text.get(at) else { break };
            let (mut column, mut length) = (automaton.byte_columns[usize::from(byte)], 1);
            if column == 0 {
                let Some(character) = decode(&text[at..]) else { break };
                (column, length) = (automaton.unicode_column(character.0), character.1);
            }
            let row = &states[usize::from(column)..];
            let (next, restarted) = (row[state as usize], row[start as usize]);
            self.tokens[found] = state << 8 | at as u32;
            found += usize::from(next == DEAD);
            state = select_unpredictable(next == DEAD, restarted, next);
            at += length;
        }
        found
    }
}
