//! Lines and columns in a text of which only a part is at hand.

use std::ops::Range;

pub const BOM: &[u8] = "\u{feff}".as_bytes();

/// The part of a stream that is at hand. Offsets count from the stream's start.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub start: usize,
    bytes: &'a [u8],
}

impl<'a> From<(usize, &'a [u8])> for Text<'a> {
    fn from((start, bytes): (usize, &'a [u8])) -> Self {
        Self { start, bytes }
    }
}

impl<'a> Text<'a> {
    pub fn end(&self) -> usize {
        self.start + self.bytes.len()
    }

    /// As much of `range` as is at hand.
    pub fn get(&self, range: Range<usize>) -> &'a [u8] {
        let index = |offset: usize| offset.clamp(self.start, self.end()) - self.start;
        &self.bytes[index(range.start)..index(range.end)]
    }
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Counts its way through a text, forwards only.
pub struct Cursor {
    offset: usize,
    position: Position,
    keeps_bom: bool,
}

impl Cursor {
    pub fn new(keeps_bom: bool) -> Self {
        Self { offset: 0, position: Position { line: 1, column: 1 }, keeps_bom }
    }

    /// Moves on to `offset`, and tells where that is.
    pub fn advance(&mut self, text: Text, offset: usize) -> Position {
        let mut passed = text.get(self.offset..offset);
        if self.offset == 0 && !self.keeps_bom {
            passed = passed.strip_prefix(BOM).unwrap_or(passed);
        }
        if let Some(last) = passed.iter().rposition(|&byte| byte == b'\n') {
            self.position = Position { line: self.position.line + line_ends(passed), column: 1 };
            passed = &passed[last + 1..];
        }
        self.position.column += characters(passed);
        self.offset = offset;
        self.position
    }
}

pub fn line_ends(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

/// Bytes that are not UTF-8 count as the U+FFFD that they would be shown as.
fn characters(bytes: &[u8]) -> usize {
    if bytes.is_ascii() { bytes.len() } else { super::text::characters(bytes).count() }
}
