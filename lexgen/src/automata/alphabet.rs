//! Groups the characters that no pattern tells apart.

use std::ops::Range;

use crate::groups::groups;

/// A group of characters, numbered from 0 in order of its first code point.
pub type Column = usize;

/// Sorted, disjoint ranges of code points.
pub(super) type CharSet = Vec<Range<u32>>;

/// Sorted, disjoint ranges of columns.
pub(super) type ColumnSet = Vec<Range<Column>>;

const END_OF_UNICODE: u32 = 0x11_0000;
const SURROGATES: Range<u32> = 0xd800..0xe000;

/// Maps characters to columns.
#[derive(Clone, Debug)]
pub struct Alphabet {
    /// How many columns there are.
    pub columns: usize,
    /// The column of each ASCII character.
    pub ascii: Vec<Column>,
    /// The first code point and the column of each range of other characters, from 128 on.
    pub unicode: Vec<(u32, Column)>,
    /// For each column, the ASCII characters in the columns before it, and one last entry.
    ascii_before: Vec<u128>,
    /// Likewise, how many of those columns hold other characters.
    unicode_before: Vec<usize>,
}

impl Alphabet {
    /// The coarsest alphabet that can state each of `sets`, and the columns of each.
    ///
    /// Fails with the largest set if they are cut into more than `max_pieces` in all.
    pub(super) fn new(
        sets: &[CharSet],
        max_pieces: usize,
    ) -> Result<(Self, Vec<ColumnSet>), usize> {
        let edges = sets.iter().flatten().flat_map(|range| [range.start, range.end]);
        let mut cuts: Vec<u32> = edges.chain(0..=128).collect();
        // Surrogates are no characters: they ride with the piece before them.
        cuts.retain(|cut| *cut < END_OF_UNICODE);
        cuts.iter_mut()
            .filter(|cut| SURROGATES.contains(cut))
            .for_each(|cut| *cut = SURROGATES.end);
        cuts.sort_unstable();
        cuts.dedup();
        let piece = |at: u32| cuts.partition_point(|&cut| cut < at);
        let cut_up = |set: &CharSet| set.iter().map(|it| piece(it.start)..piece(it.end)).collect();
        let sets: Vec<Vec<Range<usize>>> = sets.iter().map(cut_up).collect();
        let size = |set: usize| sets[set].iter().map(Range::len).sum::<usize>();
        if (0..sets.len()).map(size).sum::<usize>() > max_pieces {
            return Err((0..sets.len()).max_by_key(|&set| size(set)).unwrap_or(0));
        }

        let pieces = || sets.iter().map(|set| set.iter().cloned().flatten());
        let (column_of, columns) = groups(cuts.len(), pieces());
        let columns_of_sets = pieces().map(|set| ranges(set.map(|it| column_of[it]).collect()));
        Ok((Self::from_pieces(&cuts, &column_of, columns), columns_of_sets.collect()))
    }

    fn from_pieces(cuts: &[u32], column_of: &[Column], columns: usize) -> Self {
        let ascii = column_of[..128].to_vec();
        let mut unicode: Vec<_> =
            cuts.iter().copied().zip(column_of.iter().copied()).skip(128).collect();
        unicode.dedup_by_key(|&mut (_, column)| column);

        let (mut ascii_before, mut unicode_before) = (vec![0; columns + 1], vec![0; columns + 1]);
        for (byte, &column) in ascii.iter().enumerate() {
            ascii_before[column + 1] |= 1 << byte;
        }
        for &(_, column) in &unicode {
            unicode_before[column + 1] = 1;
        }
        for column in 0..columns {
            ascii_before[column + 1] |= ascii_before[column];
            unicode_before[column + 1] += unicode_before[column];
        }
        Self { columns, ascii, unicode, ascii_before, unicode_before }
    }

    /// The ASCII characters in `columns`, a bit for each.
    pub fn ascii_in(&self, columns: &Range<Column>) -> u128 {
        self.ascii_before[columns.end] ^ self.ascii_before[columns.start]
    }

    /// The columns that hold a character that is not ASCII.
    pub fn unicode_columns(&self) -> impl Iterator<Item = Column> + '_ {
        (0..self.columns).filter(|&column| self.has_unicode(&(column..column + 1)))
    }

    /// Whether `columns` hold a character that is not ASCII.
    pub fn has_unicode(&self, columns: &Range<Column>) -> bool {
        self.unicode_before[columns.end] > self.unicode_before[columns.start]
    }
}

fn ranges(mut columns: Vec<Column>) -> ColumnSet {
    columns.sort_unstable();
    columns.dedup();
    columns.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect()
}
