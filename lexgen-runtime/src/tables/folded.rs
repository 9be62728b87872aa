//! The automaton that scanners run.
//!
//! It has "end this match and start the next" folded in, so a byte costs one look-up and no
//! branch. Its states are ordered so that comparisons tell where matches start and end:
//!
//! ```text
//! text    i     f     ␣     ␣     (     x
//! state   first inner first inner first first
//!         token token blank blank token token
//! ```
//!
//! Where the context changes what matches, the automaton holds a guess at it. Each state's
//! [`Case`]s say in which situations it is right, so a poor guess costs time, never a token.

use super::case::UNUSUAL;
use super::rows::write_rows;
use super::{ByteSet, Case, Row, Tag};

/// The offset of a state's row in [`Folded::table`], over [`ROW_UNIT`].
pub type FoldedState = u16;

/// Rows are a multiple of this long, which lets 16 bits reach a larger table at no cost.
pub const ROW_UNIT: usize = 8;

/// The state inside a match that the automaton cannot follow. Its one case is to redo it.
pub const LOST: FoldedState = 0;

/// The columns that stand for no character.
pub mod column {
    /// For each byte of a character after its first.
    pub const STAY: u8 = 0;
    /// Holds the index of the state's first case. As a byte's column, it asks for the character to
    /// be decoded.
    pub const CASE: u8 = 1;
    /// For bytes that are not UTF-8, and for characters left out of a very large alphabet.
    pub const FOREIGN: u8 = 2;
    /// Holds the tag of a match that ends in the state, if that is all there is to it.
    pub const TAG: u8 = 3;
    /// The first column of characters.
    pub const FIRST: u8 = 4;
}

/// An automaton over bytes that never stops.
#[derive(Debug)]
pub struct Folded<'t> {
    /// The column of each byte of valid UTF-8.
    pub byte_columns: &'t [u8; 256],
    /// The column for each of the [`Automaton`](super::Automaton)'s, outside ASCII.
    pub unicode_columns: &'t [u8],
    /// A row for each state, with its successor in each column.
    pub table: &'t [u16],
    /// The first state of each group but the first, which has the inner bytes of tokens. The groups
    /// are the first bytes of tokens, of hidden blanks and of skipped blanks, then the inner bytes
    /// of skipped blanks and of hidden ones. A *blank* is hidden or skipped whatever follows.
    pub groups: [FoldedState; 5],
    /// The lists of cases, one after another.
    pub cases: &'t [Case],
    /// For each byte, a bit for each test of the next byte that it fails. Empty if there is none.
    pub next_bits: &'t [u16],
    /// A byte of the first set, and then one of the second, are likely to be two tokens.
    pub breaks: [ByteSet; 2],
    /// What any case does, so that the engine can drop the rest.
    pub uses: Uses,
}

/// The features that cases use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    /// Tests of the previous token, or `join`.
    pub previous: bool,
    /// Tests of whether a match starts a line.
    pub line_starts: bool,
    /// Tests of the gap before it.
    pub gaps: bool,
    /// Zero-width rules.
    pub zero_width: bool,
    /// `push`.
    pub pushes: bool,
}

impl Folded<'_> {
    /// The successor of `state` in `column`.
    #[inline(always)]
    pub(crate) fn next(&self, state: usize, column: u8) -> usize {
        self.table[state * ROW_UNIT + usize::from(column)].into()
    }

    /// What `state` holds in [`column::TAG`].
    #[inline(always)]
    pub(crate) fn tag(&self, state: FoldedState) -> Tag {
        self.table.as_chunks::<ROW_UNIT>().0[usize::from(state)][usize::from(column::TAG)]
    }
}

/// Writes `rows` out in `table`, which starts as zeros, and the state of each in `states`.
///
/// A state that is not a match's first keeps to itself on [`column::STAY`], so its row omits that.
pub const fn unfold(
    rows: &[Row],
    cases: &[Case],
    groups: [FoldedState; 5],
    states: &mut [FoldedState],
    table: &mut [u16],
) {
    let (count, mut number) = (rows.len(), 0);
    let width = table.len() / count;
    while number < count {
        states[number] = (number * width / ROW_UNIT) as FoldedState;
        number += 1;
    }
    write_rows(rows, width, states, table);
    while number > 0 {
        number -= 1;
        let (Row(_, case, _), state, start) = (rows[number], states[number], number * width);
        table[start + column::CASE as usize] = case;
        table[start + column::TAG as usize] = cases[case as usize].plain_tag();
        if state < groups[0] || state >= groups[3] {
            table[start + column::STAY as usize] = state;
        }
    }
}

/// The table that `rows` make.
pub const fn table<const ROWS: usize, const N: usize>(
    rows: &[Row; ROWS],
    cases: &[Case],
    groups: [FoldedState; 5],
) -> [u16; N] {
    let mut table = [0; N];
    unfold(rows, cases, groups, &mut [0; ROWS], &mut table);
    table
}

/// [`Folded::next_bits`] for tests that the bytes in `sets` pass.
pub const fn next_bits(sets: &[ByteSet]) -> [u16; 256] {
    let (mut bits, mut index) = ([UNUSUAL; 256], 0);
    while index < 256 * sets.len() {
        let (set, byte) = (index / 256, index % 256);
        bits[byte] |= (!sets[set].contains(byte as u8) as u16) << set;
        index += 1;
    }
    bits
}
