//! What the text just behind the lexer says of the next token's place.

use crate::tables::{Gap, Tables};

pub(super) const TAB_STOP: u64 = 8;

/// Each part is kept up only if the tables track it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trail {
    pub gap: Gap,
    /// In characters, from 0.
    pub column: u64,
}

impl Trail {
    pub const EMPTY: Self = Self { gap: Gap::Empty, column: 0 };

    /// The trail after `text`. If a token that counts ends in it, `gap_from` tells where.
    #[inline(always)]
    pub fn after(mut self, text: &[u8], gap_from: Option<usize>, tables: &Tables) -> Self {
        let ends_line = |&byte: &u8| byte == b'\n' || byte == b'\r' && tables.cr_ends_line;
        if tables.tracks_gap() {
            let gap = &text[gap_from.unwrap_or(0)..];
            let separates = |bytes: &[u8]| matches!(bytes, [0xe2, 0x80, 0xa8 | 0xa9]);
            let added = match gap {
                [] => Gap::Empty,
                _ if gap.iter().any(ends_line) || gap.windows(3).any(separates) => Gap::Line,
                _ => Gap::Space,
            };
            self.gap = if gap_from.is_some() { added } else { self.gap.max(added) };
        }
        if tables.tracks_column() {
            let start = text.iter().rposition(ends_line).map(|end| end + 1);
            let advance = |column: u64, &byte: &u8| match byte {
                b'\t' => (column + 1).next_multiple_of(TAB_STOP),
                0x80..0xc0 => column,
                _ => column + 1,
            };
            let first = start.map_or(self.column, |_| 0);
            self.column = text[start.unwrap_or(0)..].iter().fold(first, advance);
        }
        self
    }
}
