//! What the text just behind the lexer says of the next token's place.

use crate::tables::{Encoding, Gap, Tables};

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
            let separates = |bytes: &[u8]| {
                !matches!(tables.encoding, Encoding::Bytes)
                    && matches!(bytes, [0xe2, 0x80, 0xa8 | 0xa9])
            };
            let added = match gap {
                [] => Gap::Empty,
                _ if gap.iter().any(ends_line) || gap.windows(3).any(separates) => Gap::Line,
                _ => Gap::Space,
            };
            self.gap = if gap_from.is_some() { added } else { self.gap.max(added) };
        }
        if tables.tracks_column() {
            let start = text.iter().rposition(ends_line).map(|end| end + 1);
            let (first, line) = (start.map_or(self.column, |_| 0), &text[start.unwrap_or(0)..]);
            self.column = match tables.encoding {
                Encoding::Utf8 => advance_by_characters(first, line),
                Encoding::Bytes => line.iter().fold(first, advance),
                Encoding::Lossy => line.utf8_chunks().fold(first, |column, chunk| {
                    let column = advance_by_characters(column, chunk.valid().as_bytes());
                    column + chunk.invalid().len() as u64
                }),
            };
        }
        self
    }
}

/// The column after a character that starts with `byte`.
#[inline(always)]
fn advance(column: u64, byte: &u8) -> u64 {
    if *byte == b'\t' { (column + 1).next_multiple_of(TAB_STOP) } else { column + 1 }
}

#[inline(always)]
fn advance_by_characters(column: u64, utf8: &[u8]) -> u64 {
    utf8.iter().filter(|byte| !matches!(byte, 0x80..0xc0)).fold(column, advance)
}
