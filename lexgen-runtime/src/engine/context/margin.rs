//! Measures the indentation of a line.
//!
//! From the end of a logical line to the next token that counts, all text is shown to a [`Margin`],
//! which measures as it goes. So a stream keeps no lines.

use super::trail::TAB_STOP;
use crate::engine::input::decode;
use crate::tables::Tables;

/// Indentation measured twice. If the two disagree on an order, it depends on the width of a tab.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Width {
    pub wide_tabs: u64,
    pub narrow_tabs: u64,
}

impl Width {
    pub const fn spaces(count: u64) -> Self {
        Self { wide_tabs: count, narrow_tabs: count }
    }
}

/// The indentation of the line being read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Margin {
    pub progress: Progress,
    width: Width,
    /// The width on an earlier line that this one continues, or else 0.
    carried: u64,
    /// Where the line starts, as long as all of it so far is white space that was skipped.
    pub start: Option<usize>,
    /// Whether the last byte was a CR that ended a line, so that an LF now ends no other.
    follows_cr: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Progress {
    /// No line has started since the logical line ended.
    Seeking,
    Measuring,
    /// Just after the character that may carry the width over a line end.
    Continued,
    Measured,
    /// The line has this white space, whose width nobody agrees on.
    Unusual(char),
}

impl Margin {
    pub const SEEKING: Self = Self {
        progress: Progress::Seeking,
        width: Width::spaces(0),
        carried: 0,
        start: None,
        follows_cr: false,
    };

    pub fn at(start: usize) -> Self {
        Self { progress: Progress::Measuring, start: Some(start), ..Self::SEEKING }
    }

    /// As in CPython, tabs in a carried width count as the spaces that they fill.
    pub fn width(&self) -> Width {
        if self.carried > 0 { Width::spaces(self.carried) } else { self.width }
    }

    /// Reads `text`, which lies at `offset`.
    pub fn read(&mut self, text: &[u8], offset: usize, tables: &Tables) {
        // Lines of comment need not be read byte by byte.
        let last_line = (0..=text.len()).rfind(|&at| ends_in_fresh_line(&text[..at], tables));
        if let Some(at) = last_line {
            *self = Self::at(offset + at);
        }
        for at in last_line.unwrap_or(0)..text.len() {
            self.read_byte(&text[at..], offset + at, tables);
        }
    }

    /// Reads the first byte of `rest`, which lies at `offset`.
    #[inline]
    fn read_byte(&mut self, rest: &[u8], offset: usize, tables: &Tables) {
        let (Width { wide_tabs, narrow_tabs }, byte) = (self.width, rest[0]);
        let ends_line = byte == b'\n' || byte == b'\r' && tables.cr_ends_line;
        match (self.progress, byte) {
            (_, b'\n') if self.follows_cr => self.start = Some(offset + 1),
            (Progress::Continued, _) if ends_line => {
                let carried = if self.carried > 0 { self.carried } else { wide_tabs };
                *self = Self { carried, ..Self::at(offset + 1) };
            }
            _ if ends_line => *self = Self::at(offset + 1),
            (Progress::Measuring, b' ' | b'\t') => {
                let stop = if byte == b' ' { 1 } else { TAB_STOP };
                let wide_tabs = (wide_tabs + 1).next_multiple_of(stop);
                self.width = Width { wide_tabs, narrow_tabs: narrow_tabs + 1 };
            }
            (Progress::Measuring, b'\x0c') => self.width = Width::default(),
            (Progress::Measuring, _) if is_continuation(byte, tables) => {
                (self.progress, self.start) = (Progress::Continued, None)
            }
            (Progress::Continued, b'\r') => {}
            (Progress::Measuring | Progress::Continued, _) => {
                let character = decode(rest).map_or(byte.into(), |(code_point, _)| code_point);
                let is_measuring = self.progress == Progress::Measuring && byte != b'\r';
                let blank =
                    char::from_u32(character).filter(|it| is_measuring && it.is_whitespace());
                (self.progress, self.start) =
                    (blank.map_or(Progress::Measured, Progress::Unusual), None);
            }
            (Progress::Seeking | Progress::Measured | Progress::Unusual(_), _) => {}
        }
        self.follows_cr = ends_line && byte == b'\r';
    }
}

#[inline(always)]
fn is_continuation(byte: u8, tables: &Tables) -> bool {
    tables.indent.is_some_and(|indent| indent.continued == Some(byte))
}

/// Whether `text` ends in an LF over which nothing is carried, whatever came before `text`.
#[inline(always)]
pub(super) fn ends_in_fresh_line(text: &[u8], tables: &Tables) -> bool {
    match *text {
        [.., last, b'\r', b'\n'] | [.., last, b'\n'] => {
            last != b'\r' && !is_continuation(last, tables)
        }
        _ => false,
    }
}

/// How many spaces end `text`. It may count too few near the start of `text`.
#[inline(always)]
pub(super) fn trailing_spaces(text: &[u8]) -> usize {
    const SPACES: u128 = u128::from_ne_bytes([b' '; 16]);
    let mut count = 0;
    for &chunk in text.as_rchunks().1.iter().rev() {
        let spaces = (u128::from_le_bytes(chunk) ^ SPACES).leading_zeros() as usize / 8;
        count += spaces;
        if spaces < 16 {
            break;
        }
    }
    count
}
