//! The groups of characters that the folded automaton may tell apart.

use std::cmp::Reverse;

use super::Source;
use super::body::Delimiters;
use crate::automata::{Alphabet, Column};
use crate::plan::bytes::{Bytes, members};

/// Each makes every row wider, so the smallest groups outside ASCII are left to the matcher.
const MAX_UNICODE: usize = 64;

/// Characters that no rule or closer tells apart, all ASCII or none.
#[derive(Clone, Copy, Debug)]
pub struct Symbol {
    pub column: Column,
    /// Empty if they are not ASCII.
    pub bytes: Bytes,
}

impl Symbol {
    /// One of its bytes, or one that is not ASCII.
    pub fn byte(self) -> u8 {
        members(self.bytes).next().unwrap_or(0x80)
    }
}

pub struct Symbols<'p> {
    pub list: Vec<Symbol>,
    pub alphabet: &'p Alphabet,
}

impl<'p> Symbols<'p> {
    pub fn new(source: &Source<'p>) -> Self {
        let alphabet = &source.dfa.alphabet;
        let closers = source.rules.listed.iter().filter_map(Delimiters::of);
        let own =
            closers.flat_map(|it| it.bytes()).chain([b'\n']).fold(0, |own, byte| own | 1 << byte);
        let mut list = Vec::new();
        for column in 0..alphabet.columns {
            let all = alphabet.ascii_in(&(column..column + 1));
            let parts = members(all & own).map(|byte| 1 << byte).chain([all & !own]);
            list.extend(parts.filter(|&bytes| bytes != 0).map(|bytes| Symbol { column, bytes }));
        }
        let mut sizes = vec![0; alphabet.columns];
        let ends = alphabet.unicode.iter().skip(1).map(|&(start, _)| start).chain([u32::MAX]);
        for (&(start, column), end) in alphabet.unicode.iter().zip(ends) {
            sizes[column] += end - start;
        }
        let mut unicode: Vec<_> = alphabet.unicode_columns().collect();
        unicode.sort_by_key(|&column| Reverse(sizes[column]));
        list.extend(
            unicode.into_iter().take(MAX_UNICODE).map(|column| Symbol { column, bytes: 0 }),
        );
        Self { list, alphabet }
    }

    /// The one column of all the characters whose UTF-8 starts with `lead`, if they share one.
    pub fn column_by_lead(&self, lead: u8) -> Option<Column> {
        let (shift, lowest) = match lead {
            0xc2..0xe0 => (6, 0x80),
            0xe0..0xf0 => (12, 0x800),
            0xf0..0xf5 => (18, 0x1_0000),
            _ => return None,
        };
        let first = u32::from(lead & 0x7f >> lead.leading_ones()) << shift;
        let range_at =
            |at: u32| self.alphabet.unicode.partition_point(|&(start, _)| start <= at) - 1;
        let range = range_at(first.max(lowest));
        (range == range_at(first + (1 << shift) - 1)).then(|| self.alphabet.unicode[range].1)
    }
}
