//! Converts between offsets in normalised text and the editor's positions, which count UTF-16.
//!
//! Normalising keeps the lines, since the protocol too ends one at LF, CRLF or CR. It shifts only
//! the first, by dropping a byte order mark.

use gen_lsp_types::{Position, Range};

pub struct Lines {
    starts: Vec<usize>,
    length: usize,
    /// Where each character that is not ASCII ends, in bytes and in UTF-16 units, after `(0, 0)`.
    wide: Vec<(usize, usize)>,
    has_bom: bool,
}

impl Lines {
    /// `has_bom` tells whether the editor counts a byte order mark before `text`.
    pub fn new(text: &str, has_bom: bool) -> Self {
        let (mut starts, mut wide, mut units) = (vec![0], vec![(0, 0)], 0);
        for (offset, c) in text.char_indices() {
            units += c.len_utf16();
            if c == '\n' {
                starts.push(offset + 1);
            } else if !c.is_ascii() {
                wide.push((offset + c.len_utf8(), units));
            }
        }
        Self { starts, length: text.len(), wide, has_bom }
    }

    /// The line that holds `offset`, without its end.
    pub fn around(&self, offset: usize) -> std::ops::Range<usize> {
        self.line(self.number(offset))
    }

    pub fn range(&self, start: usize, end: usize) -> Range {
        Range { start: self.position(start), end: self.position(end) }
    }

    /// A position past the end of its line, or of `text`, stands for that end.
    pub fn offset(&self, text: &str, position: Position) -> usize {
        let line = self.line(position.line as usize);
        let mut offsets = text[line.clone()].char_indices().map(|(at, _)| line.start + at);
        offsets.find(|&at| self.position(at).character >= position.character).unwrap_or(line.end)
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.number(offset);
        let bom = usize::from(self.has_bom && line == 0);
        let character = bom + self.units(offset) - self.units(self.starts[line]);
        Position { line: line as u32, character: character as u32 }
    }

    fn number(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    fn line(&self, number: usize) -> std::ops::Range<usize> {
        let start = self.starts.get(number).copied().unwrap_or(self.length);
        start..self.starts.get(number.saturating_add(1)).map_or(self.length, |next| next - 1)
    }

    fn units(&self, offset: usize) -> usize {
        let (bytes, units) = self.wide[self.wide.partition_point(|&(end, _)| end <= offset) - 1];
        units + offset - bytes
    }
}
