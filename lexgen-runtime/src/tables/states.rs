//! Lays out the [`Automaton`](super::Automaton)'s states from their short form.

use super::rows::write_rows;
use super::{Header, Row, StateId};

/// The short form of [`Automaton::states`](super::Automaton::states).
#[derive(Clone, Copy, Debug)]
pub struct States<'t> {
    /// How many words a full state takes.
    pub width: usize,
    /// How many states are full. They come first.
    pub full: usize,
    /// The last of those loop. This has the index of each one's loop.
    pub loops: &'t [u16],
    /// Every state.
    pub rows: &'t [Row<'t>],
}

impl States<'_> {
    /// Fills in the id of each row, and returns how many words they all take.
    pub const fn assign_ids(&self, ids: &mut [StateId]) -> usize {
        let (mut words, mut number) = (0_usize, 0);
        while number < self.rows.len() {
            ids[number] = words as StateId;
            let is_full = number < self.full;
            let size = if is_full { self.width } else { 3 + 2 * exceptions(self.rows[number]) };
            (words, number) = (words.saturating_add(size), number + 1);
        }
        words
    }

    /// Writes the states out in `table`, which starts as zeros.
    pub const fn unfold(&self, ids: &[StateId], table: &mut [u32]) {
        write_rows(self.rows.split_at(self.full).0, self.width, ids, table);
        let (plain, mut number) = (self.full - self.loops.len(), 0);
        while number < self.rows.len() {
            let (row @ Row(like, tag, changes), id) = (self.rows[number], ids[number] as usize);
            let is_sparse = number >= self.full;
            let looping =
                if number < plain || is_sparse { None } else { Some(self.loops[number - plain]) };
            table[id] = Header::new(tag, looping, is_sparse, like == 0 && changes.is_empty()).0;
            if is_sparse {
                write_sparse(row, id, ids, table);
            }
            number += 1;
        }
    }

    /// The `WORDS` words that its `ROWS` rows make.
    pub const fn table<const ROWS: usize, const WORDS: usize>(&self) -> [u32; WORDS] {
        let (mut ids, mut table) = ([0; ROWS], [0; WORDS]);
        self.assign_ids(&mut ids);
        self.unfold(&ids, &mut table);
        table
    }
}

/// In how many columns `row` differs from the one that it is like.
pub const fn exceptions(Row(_, _, mut changes): Row) -> usize {
    let mut count = 0;
    while let &[(first, last, _), ref others @ ..] = changes {
        (count, changes) = (count + (last - first) as usize + 1, others);
    }
    count
}

/// Writes what follows the header at `id`.
const fn write_sparse(Row(like, _, mut changes): Row, id: usize, ids: &[u32], table: &mut [u32]) {
    table[id + 1] = ids[like as usize];
    let mut at = id + 3;
    while let &[(first, last, target), ref others @ ..] = changes {
        let mut column = first as u32;
        while column <= last as u32 {
            (table[at], table[at + 1]) = (column, ids[target as usize]);
            table[id + 2] += 1;
            (at, column) = (at + 2, column + 1);
        }
        changes = others;
    }
}
