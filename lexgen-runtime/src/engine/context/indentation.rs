//! The off-side rule.
//!
//! From the end of a logical line to the next token that counts, every match is shown to a
//! [`Margin`], which measures as it goes. So nothing is read twice, and a stream keeps no lines.

use core::cmp::Ordering;

use super::stack::Stack;
use crate::engine::Raw;
use crate::engine::input::decode;
use crate::reason::{MAX_DEPTH, Reason};
use crate::tables::{Indent, Tables};

const TAB_STOP: u64 = 8;

/// Indentation measured twice. If the two disagree on an order, it depends on the width of a tab.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Width {
    wide_tabs: u64,
    narrow_tabs: u64,
}

/// The indentation of the line being read.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Margin {
    progress: Progress,
    width: Width,
    /// The width on an earlier line that this one continues.
    carried: Option<Width>,
    /// Where the line starts, as long as all of it so far is white space that was skipped.
    start: Option<usize>,
    /// Whether the last byte was a CR that ended a line, so that an LF now ends no other.
    follows_cr: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Progress {
    /// No line has started since the logical line ended.
    Seeking,
    Measuring,
    /// Just after the character that may carry the width over a line end.
    Continued,
    Measured,
    /// The line has this white space, whose width nobody agrees on.
    Unusual(char),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Indentation {
    levels: Stack<Width, 8>,
    /// Present between logical lines.
    margin: Option<Margin>,
    /// The tokens to yield before the next match, in this order.
    mixed_tabs: bool,
    dedents: usize,
    indent_from: Option<usize>,
    /// With its [`Raw::detail`].
    error: Option<(Reason<'static>, u32)>,
    /// Whether any of them is left.
    is_due: bool,
}

impl Margin {
    const SEEKING: Self = Self {
        progress: Progress::Seeking,
        width: Width { wide_tabs: 0, narrow_tabs: 0 },
        carried: None,
        start: None,
        follows_cr: false,
    };

    fn at(start: usize) -> Self {
        Self { progress: Progress::Measuring, start: Some(start), ..Self::SEEKING }
    }

    /// Reads the first byte of `rest`, which lies at `offset`.
    fn read(&mut self, rest: &[u8], offset: usize, tables: &Tables) {
        let (Width { wide_tabs, narrow_tabs }, byte) = (self.width, rest[0]);
        let continued = tables.indent.and_then(|indent| indent.continued);
        let ends_line = is_line_end(byte, tables);
        match (self.progress, byte) {
            (_, b'\n') if self.follows_cr => self.start = Some(offset + 1),
            (Progress::Continued, _) if ends_line => {
                // As in CPython, tabs in a carried width count as the spaces that they fill.
                let expanded = Width { wide_tabs, narrow_tabs: wide_tabs };
                *self = Self {
                    carried: self.carried.or((wide_tabs > 0).then_some(expanded)),
                    ..Self::at(offset + 1)
                };
            }
            _ if ends_line => *self = Self::at(offset + 1),
            (Progress::Measuring, b' ') => self.add_spaces(1),
            (Progress::Measuring, b'\t') => {
                self.width = Width {
                    wide_tabs: (wide_tabs + 1).next_multiple_of(TAB_STOP),
                    narrow_tabs: narrow_tabs + 1,
                };
            }
            (Progress::Measuring, b'\x0c') => self.width = Width::default(),
            (Progress::Measuring, _) if Some(byte) == continued => {
                (self.progress, self.start) = (Progress::Continued, None)
            }
            (Progress::Continued, b'\r') | (Progress::Seeking | Progress::Unusual(_), _) => {}
            (progress, _) => {
                let character = decode(rest).map_or(byte.into(), |(code_point, _)| code_point);
                let blank = char::from_u32(character).filter(|character| {
                    progress == Progress::Measuring && character.is_whitespace() && byte != b'\r'
                });
                self.progress = blank.map_or(Progress::Measured, Progress::Unusual);
                self.start = None;
            }
        }
        self.follows_cr = ends_line && byte == b'\r';
    }

    fn add_spaces(&mut self, count: usize) {
        self.width.wide_tabs += count as u64;
        self.width.narrow_tabs += count as u64;
        self.follows_cr &= count == 0;
    }
}

fn is_line_end(byte: u8, tables: &Tables) -> bool {
    byte == b'\n' || byte == b'\r' && tables.cr_ends_line
}

impl Indentation {
    pub const fn new() -> Self {
        Self {
            levels: Stack::new(Margin::SEEKING.width),
            margin: None,
            mixed_tabs: false,
            dedents: 0,
            indent_from: None,
            error: None,
            is_due: false,
        }
    }

    /// Starts measuring the first line.
    pub fn begin(&mut self, offset: usize) {
        self.margin = Some(Margin::at(offset));
    }

    /// Whether nothing is being measured or waits to be yielded.
    #[inline]
    pub fn is_settled(&self) -> bool {
        self.margin.is_none() && !self.is_due
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        self.is_due
    }

    /// Whether an error is among the tokens that are due.
    #[inline]
    pub fn has_error(&self) -> bool {
        self.is_due && (self.mixed_tabs || self.error.is_some())
    }

    pub fn has_open_block(&self) -> bool {
        self.levels.len > 0
    }

    /// Ends a logical line, if one is open.
    #[inline]
    pub fn end_line(&mut self) {
        self.margin.get_or_insert(Margin::SEEKING);
    }

    /// Reads a match that lies at `offset`, if it is between logical lines.
    #[inline(always)]
    pub fn read(&mut self, text: &[u8], offset: usize, is_skipped: bool, tables: &Tables) {
        match (&mut self.margin, text) {
            (None, _) => {}
            (Some(margin), b"\n" | b"\r\n")
                if margin.progress != Progress::Continued && !margin.follows_cr =>
            {
                *margin = Margin::at(offset + text.len())
            }
            (Some(margin), _) => Self::read_each(margin, text, offset, is_skipped, tables),
        }
    }

    fn read_each(
        margin: &mut Margin,
        text: &[u8],
        offset: usize,
        is_skipped: bool,
        tables: &Tables,
    ) {
        for index in 0..text.len() {
            margin.read(&text[index..], offset + index, tables);
            // The rest of a comment need not be read byte by byte.
            if index == 0
                && matches!(margin.progress, Progress::Seeking | Progress::Measured)
                && !text.iter().any(|&byte| is_line_end(byte, tables))
            {
                break;
            }
        }
        // An INDENT cannot cover what another token does, or start before one.
        margin.start = margin.start.filter(|&start| is_skipped || start == offset + text.len());
    }

    /// Whether the next bytes could add to the line's indentation.
    #[inline]
    pub fn is_measuring(&self) -> bool {
        self.margin.is_some_and(|margin| margin.progress == Progress::Measuring)
    }

    /// As `read` on `count` skipped spaces while measuring.
    #[inline]
    pub fn skip_spaces(&mut self, count: usize) {
        self.margin.iter_mut().for_each(|margin| margin.add_spaces(count));
    }

    /// Starts a logical line with a token at `offset`, if none is open.
    #[inline(always)]
    pub fn open_line(&mut self, offset: usize) {
        let Some(margin) = self.margin.take().filter(|margin| margin.progress != Progress::Seeking)
        else {
            return;
        };
        let width = margin.carried.unwrap_or(margin.width);
        if let Progress::Unusual(blank) = margin.progress {
            (self.error, self.is_due) = (Some((Reason::UnusualIndentation, blank.into())), true);
        } else if width != self.level() {
            self.change_level(width, margin.start, offset);
        }
    }

    #[inline]
    fn change_level(&mut self, width: Width, start: Option<usize>, offset: usize) {
        let level = self.level();
        self.is_due = true;
        if width.wide_tabs > level.wide_tabs {
            self.mixed_tabs = width.narrow_tabs <= level.narrow_tabs;
            if self.levels.len == MAX_DEPTH {
                self.error = Some((Reason::IndentationTooDeep, 0));
            } else {
                self.levels.push(width);
                self.indent_from = start.filter(|_| !self.mixed_tabs).or(Some(offset));
            }
            return;
        }
        self.close_blocks_wider_than(width.wide_tabs);
        match width.wide_tabs.cmp(&self.level().wide_tabs) {
            Ordering::Equal => self.mixed_tabs = width != self.level(),
            _ => self.error = Some((Reason::UnmatchedDedent, 0)),
        }
    }

    /// Closes every block, at the end of the input.
    pub fn close_all(&mut self) {
        self.margin = None;
        self.close_blocks_wider_than(0);
    }

    #[inline]
    fn close_blocks_wider_than(&mut self, width: u64) {
        while self.level().wide_tabs > width {
            self.levels.pop();
            self.dedents += 1;
            self.is_due = true;
        }
    }

    #[inline(always)]
    fn level(&self) -> Width {
        self.levels.last().unwrap_or_default()
    }

    /// The next of the tokens that go before the match at `offset`.
    #[inline(always)]
    pub fn take_due(&mut self, offset: usize, indent: &Indent) -> Option<Raw> {
        if !self.is_due {
            return None;
        }
        let token = if core::mem::take(&mut self.mixed_tabs) {
            Raw::new(Reason::MixedTabs.tag(), offset, offset)
        } else if self.dedents > 0 {
            self.dedents -= 1;
            Raw::new(indent.dedent, offset, offset)
        } else if let Some(start) = self.indent_from.take() {
            Raw::new(indent.indent, start, offset)
        } else {
            let (reason, detail) = self.error.take()?;
            Raw { detail, ..Raw::new(reason.tag(), offset, offset) }
        };
        self.is_due = self.dedents > 0 || self.indent_from.is_some() || self.error.is_some();
        Some(token)
    }

    /// Where an INDENT that is still to come may start.
    pub fn earliest(&self) -> Option<usize> {
        self.margin.and_then(|margin| margin.start).or(self.indent_from)
    }

    /// What a copy would allocate.
    pub fn heap_bytes(&self) -> usize {
        self.levels.heap_bytes()
    }

    pub fn offsets(&mut self) -> impl Iterator<Item = &mut usize> {
        self.margin.iter_mut().flat_map(|margin| &mut margin.start).chain(&mut self.indent_from)
    }
}
