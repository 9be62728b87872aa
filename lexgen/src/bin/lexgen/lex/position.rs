//! Lines and columns in a text of which only a part is at hand.

use std::ops::Range;
use std::str::FromStr;

use lexgen_runtime::LineEnds;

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

    /// How many line ends `range` adds to the text before it.
    pub fn count_lines(&self, range: Range<usize>, line_ends: LineEnds) -> usize {
        let mut previous = self.byte_before(range.start);
        let adds_one = |&&byte: &&u8| {
            let is_after_cr = previous.replace(byte) == Some(b'\r');
            let is_counted = is_after_cr && byte == b'\n' && line_ends.can_end_with(b'\r');
            line_ends.can_end_with(byte) && !is_counted
        };
        self.get(range).iter().filter(adds_one).count()
    }

    fn byte_before(&self, offset: usize) -> Option<u8> {
        self.get(offset.saturating_sub(1)..offset).first().copied()
    }
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, PartialEq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl FromStr for Position {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |digits: &str| digits.parse().ok().filter(|&number| number > 0);
        let position = text
            .split_once(':')
            .and_then(|(line, column)| Some(Self { line: number(line)?, column: number(column)? }));
        position.ok_or("give a line and a column, both from 1, as in 12:5")
    }
}

/// Counts its way through a text, forwards only.
pub struct Cursor {
    offset: usize,
    position: Position,
    keeps_bom: bool,
    line_ends: LineEnds,
}

impl Cursor {
    pub fn new(keeps_bom: bool, line_ends: LineEnds) -> Self {
        Self { offset: 0, position: Position { line: 1, column: 1 }, keeps_bom, line_ends }
    }

    /// Moves on to `offset`, and tells where that is. Both bytes of a CRLF are in one place.
    pub fn advance(&mut self, text: Text, offset: usize) -> Position {
        if text.get(offset..offset + 1) == b"\n" {
            self.approach(text, offset);
        } else {
            self.move_to(text, offset);
        }
        self.position
    }

    /// The offset of `wanted` in a whole `text`, which may be its end.
    pub fn find(mut self, text: Text, wanted: Position) -> Option<usize> {
        let skipped = if text.bytes.starts_with(BOM) && !self.keeps_bom { BOM.len() } else { 0 };
        let ends = super::text::characters(&text.bytes[skipped..]).scan(skipped, |end, c| {
            *end += c.map_or_else(<[u8]>::len, char::len_utf8);
            Some(*end)
        });
        [skipped].into_iter().chain(ends).find(|&offset| self.advance(text, offset) == wanted)
    }

    /// Moves on to `offset`, but stops before a last CR, which may be half of a CRLF.
    pub fn approach(&mut self, text: Text, offset: usize) {
        let ends_in_cr = text.get(self.offset..offset).ends_with(b"\r");
        self.move_to(text, offset - usize::from(ends_in_cr));
    }

    fn move_to(&mut self, text: Text, offset: usize) {
        let mut passed = text.get(self.offset..offset);
        if self.offset == 0 && !self.keeps_bom {
            passed = passed.strip_prefix(BOM).unwrap_or(passed);
        }
        if let Some(last) = passed.iter().rposition(|&byte| self.line_ends.can_end_with(byte)) {
            let line = self.position.line + text.count_lines(self.offset..offset, self.line_ends);
            self.position = Position { line, column: 1 };
            passed = &passed[last + 1..];
        }
        self.position.column += characters(passed);
        self.offset = offset;
    }
}

/// Bytes that are not UTF-8 count as the U+FFFD that they would be shown as.
fn characters(bytes: &[u8]) -> usize {
    if bytes.is_ascii() { bytes.len() } else { super::text::characters(bytes).count() }
}

#[cfg(test)]
mod tests {
    use lexgen_runtime::{LineIndex, Unit};

    use super::*;

    #[test]
    fn agrees_with_the_line_index_wherever_a_read_ends() {
        let source = b"a\rb\r\n\r\r\nc\n\r";
        for line_ends in [LineEnds::Any, LineEnds::Lf] {
            let index = LineIndex::with_line_ends(source, line_ends);
            for cut in 0..=source.len() {
                let mut cursor = Cursor::new(false, line_ends);
                cursor.approach(Text::from((0, &source[..cut])), cut);
                for offset in cut..=source.len() {
                    let found = cursor.advance(Text::from((0, &source[..])), offset);
                    let expected = index.position(offset, Unit::Chars);
                    assert_eq!((found.line, found.column), (expected.line, expected.column));
                }
            }
        }
    }
}
