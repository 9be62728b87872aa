//! The automaton's layout.
//!
//! It reads characters, not bytes. Characters that no rule tells apart share a *column*, so a
//! Unicode class costs one shared range table rather than hundreds of states.
//!
//! All states lie in one array, and a state's id is its offset there. A state is a [`Header`]
//! followed either by its successor for each column or, if it is *sparse*, by
//! `like, count, (column, successor) × count`: it behaves as the full state `like`, except in the
//! columns listed. The states inside keywords are sparse, which keeps large sets of them small.
//!
//! Full states that need no vector search come first, and every header is larger than any id. So
//! one comparison tells a walk that a step needs more than a look-up: the successor is dead, sparse
//! or looping, or the byte is not ASCII and its column 0 fetched the header.

use super::{ByteSet, Tag};

/// A state's offset in [`Automaton::states`].
pub type StateId = u32;

/// The state from which nothing matches.
pub const DEAD: StateId = 0;

/// A deterministic automaton over characters.
#[derive(Debug)]
pub struct Automaton<'t> {
    /// The column of each ASCII byte, from 1, and 0 for the other bytes.
    pub byte_columns: &'t [u16; 256],
    /// The first code point of each range of other characters, ascending from 128.
    pub range_starts: &'t [u32],
    /// The column of each range.
    pub range_columns: &'t [u16],
    /// For each block of 64 code points, how many ranges start before it. The last block listed
    /// runs to the end of Unicode, and one more entry closes it.
    pub blocks: &'t [u32],
    /// The states.
    pub states: &'t [u32],
    /// The id of the last plain state: one that is full and needs no vector search.
    pub last_plain: StateId,
    /// The id of the last full state.
    pub last_full: StateId,
    /// Walks that repeat work compare notes every `1 << memo_shift` bytes. With a stride as long
    /// as there are states to be in, the notes take no more room than the input.
    pub memo_shift: u32,
    /// The sets that headers refer to.
    pub loops: &'t [Loop],
}

/// Neighbouring characters that share a column.
#[derive(Clone, Copy, Debug, Default)]
pub struct CharRange {
    start: u32,
    length: u32,
    column: u16,
}

impl CharRange {
    /// Whether it holds `code_point`.
    #[inline(always)]
    pub fn contains(&self, code_point: u32) -> bool {
        code_point.wrapping_sub(self.start) < self.length
    }
}

/// The characters that lead out of a state which loops on all others, like a comment's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(32))]
pub struct Loop {
    /// The ASCII characters that leave.
    pub exits: ByteSet,
    /// Whether every other character stays.
    pub keeps_unicode: bool,
}

/// The first word of a state.
#[derive(Clone, Copy, Debug)]
pub struct Header(pub u32);

impl Header {
    /// How many loops a header can tell apart.
    pub const MAX_LOOPS: usize = 0x1ffe;
    /// No state's id reaches this.
    pub const MARK: u32 = 1 << 31;
    const SPARSE: u32 = 1 << 30;
    const LAST: u32 = 1 << 29;

    /// Packs a header.
    pub(super) const fn new(
        tag: Tag,
        looping: Option<u16>,
        is_sparse: bool,
        is_last: bool,
    ) -> Self {
        let looping = if let Some(index) = looping { index as u32 + 1 } else { 0 };
        let flags = Self::MARK | (Self::SPARSE * is_sparse as u32) | (Self::LAST * is_last as u32);
        Self(flags | looping << 16 | tag as u32)
    }

    /// Whether every character leads to the dead state.
    #[inline]
    pub fn is_last(self) -> bool {
        self.0 & Self::LAST != 0
    }

    /// What a match that ends in this state yields.
    #[inline]
    pub fn tag(self) -> Tag {
        self.0 as Tag
    }

    /// The state's index in [`Automaton::loops`]; past the end if it has none.
    #[inline]
    pub fn loop_index(self) -> usize {
        (self.0 as usize >> 16 & 0x1fff).wrapping_sub(1)
    }

    /// Whether the state lists only where it differs from another.
    #[inline]
    pub fn is_sparse(self) -> bool {
        self.0 & Self::SPARSE != 0
    }
}

impl Automaton<'_> {
    /// The header of `state`.
    #[inline]
    pub fn header(&self, state: StateId) -> Header {
        Header(self.states[state as usize])
    }

    /// The range that holds a character which is not ASCII.
    #[inline(always)]
    fn range(&self, code_point: u32) -> CharRange {
        let block = (code_point as usize >> 6).min(self.blocks.len() - 2);
        let (before, through) = (self.blocks[block] as usize, self.blocks[block + 1] as usize);
        let after =
            before + self.range_starts[before..through].partition_point(|&at| at <= code_point);
        let (start, end) = (self.range_starts[after - 1], self.range_starts.get(after).copied());
        CharRange {
            start,
            length: end.unwrap_or(u32::MAX) - start,
            column: self.range_columns[after - 1],
        }
    }

    /// The column of such a character. Text keeps to one script, so `last` is likely to hold it.
    #[inline(always)]
    pub fn unicode_column(&self, code_point: u32, last: &mut CharRange) -> u16 {
        if !last.contains(code_point) {
            *last = self.range(code_point);
        }
        last.column
    }

    /// Where `state`, whose header is `header`, goes on a character of `column`.
    #[inline(always)]
    pub fn next(&self, state: StateId, header: Header, column: u16) -> StateId {
        let mut row = state as usize;
        if header.is_sparse() {
            let listed = &self.states[row + 3..][..2 * self.states[row + 2] as usize];
            if let Some(pair) = listed.chunks_exact(2).find(|pair| pair[0] == u32::from(column)) {
                return pair[1];
            }
            row = self.states[row + 1] as usize;
        }
        self.states[row + usize::from(column)]
    }
}

/// Fills in [`Automaton::blocks`].
pub const fn index_blocks(range_starts: &[u32], blocks: &mut [u32]) {
    let (ranges, last) = (range_starts.len(), blocks.len() - 1);
    let (mut block, mut before) = (0, 0);
    while block < last {
        while before < ranges && range_starts[before] < (block as u32) << 6 {
            before += 1;
        }
        blocks[block] = before as u32;
        block += 1;
    }
    blocks[last] = ranges as u32;
}

/// [`Automaton::blocks`], with `N` entries.
pub const fn blocks<const N: usize>(range_starts: &[u32]) -> [u32; N] {
    let mut blocks = [0; N];
    index_blocks(range_starts, &mut blocks);
    blocks
}
