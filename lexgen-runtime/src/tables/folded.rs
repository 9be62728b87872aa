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
use super::{ByteSet, Case};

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
}

/// A row in the short form that generated code lists.
#[derive(Clone, Copy, Debug)]
pub struct Row<'t>(
    /// The number of an earlier row that it starts as a copy of. The first starts as zeros.
    pub u16,
    /// The index of its first case.
    pub u16,
    /// Where it differs: a first and a last column, and the number of the row that they lead to.
    pub &'t [(u8, u8, u16)],
);

/// Writes `rows` out in `table`, which starts as zeros.
pub const fn unfold(rows: &[Row<'_>], cases: &[Case], table: &mut [u16]) {
    let (width, mut number) = (table.len() / rows.len(), 0);
    while number < rows.len() {
        let Row(like, case, mut changes) = rows[number];
        let (earlier, rest) = table.split_at_mut(number * width);
        let row = rest.split_at_mut(width).0;
        if number > 0 {
            row.copy_from_slice(earlier.split_at(like as usize * width).1.split_at(width).0);
        }
        while let &[(mut column, last, target), ref others @ ..] = changes {
            while column <= last {
                row[column as usize] = target * (width / ROW_UNIT) as u16;
                column += 1;
            }
            changes = others;
        }
        row[column::CASE as usize] = case;
        row[column::TAG as usize] = cases[case as usize].plain_tag();
        number += 1;
    }
}

/// The table that `rows` make.
pub const fn table<const N: usize>(rows: &[Row<'_>], cases: &[Case]) -> [u16; N] {
    let mut table = [0; N];
    unfold(rows, cases, &mut table);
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
