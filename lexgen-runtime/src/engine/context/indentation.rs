//! The off-side rule.

use core::cmp::Ordering;
use core::ops::Range;

use super::blocks::Alignment;
use super::margin::{Margin, Progress, Width, ends_in_fresh_line, trailing_spaces};
use super::stack::Stack;
use crate::engine::{Input, Raw};
use crate::reason::{MAX_DEPTH, Reason};
use crate::tables::Tables;

/// An open block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Level {
    pub width: Width,
    /// Under `%layout`, how many modes and brackets were open around it.
    pub depth: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Indentation {
    levels: Stack<Level, 8>,
    pub alignment: Alignment,
    /// Present between logical lines.
    margin: Option<Margin>,
    /// The tokens to yield before the next match, in this order.
    mixed_tabs: bool,
    indent_from: Option<usize>,
    dedents: usize,
    separator: bool,
    /// With its [`Raw::detail`].
    error: Option<(Reason<'static>, u32)>,
    /// Whether any of them is left.
    is_due: bool,
}

impl Indentation {
    pub const fn new() -> Self {
        Self {
            levels: Stack::new(Level { width: Width::spaces(0), depth: 0 }, 0),
            alignment: Alignment::Usual,
            separator: false,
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

    /// Goes on at `offset`. In the middle of a line, there is nothing to measure.
    pub fn jump(&mut self, offset: usize, starts_line: bool) {
        let margin = if starts_line { Margin::at(offset) } else { Margin::SEEKING };
        self.margin = self.margin.map(|_| margin);
        self.indent_from = self.indent_from.map(|_| offset);
    }

    /// Whether no token has counted since the last logical line ended.
    #[inline(always)]
    pub fn is_between_lines(&self) -> bool {
        self.margin.is_some()
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        self.is_due
    }

    pub fn has_open_block(&self) -> bool {
        self.levels.len > 0
    }

    /// Ends a logical line, if one is open.
    #[inline]
    pub fn end_line(&mut self) {
        self.margin.get_or_insert(Margin::SEEKING);
    }

    /// Reads `span`, if it is between logical lines. All from `unskipped_to` on was skipped.
    pub fn read(
        &mut self,
        input: &Input,
        span: Range<usize>,
        unskipped_to: usize,
        tables: &Tables,
    ) {
        if let Some(margin) = &mut self.margin {
            margin.read(input.slice(span.start, span.end), span.start, tables);
            // An INDENT cannot cover what another token does, or start before one.
            margin.start = margin.start.filter(|&start| start >= unskipped_to);
        }
    }

    /// As `end_line`, `read` and `open_line` in turn, but quick for a line indented by spaces.
    #[inline(always)]
    pub fn open_line_after(
        &mut self,
        input: &Input,
        span: Range<usize>,
        unskipped_to: usize,
        tables: &Tables,
    ) {
        let before = input.slice(input.base, span.end);
        let spaces = trailing_spaces(before);
        if spaces < span.len() && ends_in_fresh_line(&before[..before.len() - spaces], tables) {
            self.margin = None;
            let start = Some(span.end - spaces).filter(|&start| start >= unskipped_to);
            self.compare(Width::spaces(spaces as u64), start, span.end);
        } else {
            self.end_line();
            self.read(input, span.clone(), unskipped_to, tables);
            self.open_line(span.end);
        }
    }

    /// Starts a logical line with a token at `offset`, if none is open.
    pub fn open_line(&mut self, offset: usize) {
        let Some(margin) = self.margin.take() else { return };
        match margin.progress {
            Progress::Seeking => {}
            Progress::Unusual(blank) => {
                (self.error, self.is_due) = (Some((Reason::UnusualIndentation, blank.into())), true)
            }
            _ => self.compare(margin.width(), margin.start, offset),
        }
    }

    /// Opens or closes blocks for a token at `offset`. An INDENT may cover its line from `start`.
    #[inline(always)]
    fn compare(&mut self, width: Width, start: Option<usize>, offset: usize) {
        let level = self.level();
        if width == level {
            return;
        }
        self.is_due = true;
        if width.wide_tabs > level.wide_tabs {
            self.mixed_tabs = width.narrow_tabs <= level.narrow_tabs;
            let start = start.filter(|_| !self.mixed_tabs).unwrap_or(offset);
            return self.open(Level { width, depth: 0 }, start);
        }
        self.close_while(|level| level.width.wide_tabs > width.wide_tabs);
        match width.wide_tabs.cmp(&self.level().wide_tabs) {
            Ordering::Equal => self.mixed_tabs = width != self.level(),
            _ => self.error = Some((Reason::UnmatchedDedent, 0)),
        }
    }

    /// Opens a block, whose INDENT starts at `start`.
    #[inline(always)]
    pub(super) fn open(&mut self, level: Level, start: usize) {
        self.is_due = true;
        if self.levels.len == MAX_DEPTH {
            self.error = Some((Reason::IndentationTooDeep, 0));
        } else {
            self.levels.push(level);
            self.indent_from = Some(start);
        }
    }

    pub(super) fn open_empty(&mut self, offset: usize) {
        (self.indent_from, self.dedents, self.is_due) = (Some(offset), self.dedents + 1, true);
    }

    pub(super) fn separate(&mut self) {
        (self.separator, self.is_due) = (true, true);
    }

    /// Closes every block, at the end of the input.
    pub fn close_all(&mut self, offset: usize, tables: &Tables) {
        let alignment = core::mem::replace(&mut self.alignment, Alignment::Usual);
        if alignment == Alignment::Opening && tables.has_layout() {
            self.open_empty(offset);
        }
        self.margin = None;
        self.close_while(|_| true);
    }

    /// Closes the innermost block with no DEDENT, and tells whether there was one.
    pub fn close_silently(&mut self) -> bool {
        let count = if self.dedents > 0 { &mut self.dedents } else { &mut self.levels.len };
        let was_open = count.checked_sub(1).map(|fewer| *count = fewer).is_some();
        self.is_due = self.has_due();
        was_open
    }

    #[inline]
    pub(super) fn close_while(&mut self, is_over: impl Fn(Level) -> bool) {
        while self.innermost().is_some_and(&is_over) {
            self.levels.len -= 1;
            self.dedents += 1;
            self.is_due = true;
        }
    }

    #[inline(always)]
    pub(super) fn innermost(&self) -> Option<Level> {
        self.levels.last()
    }

    #[inline(always)]
    pub(super) fn level(&self) -> Width {
        self.innermost().map(|level| level.width).unwrap_or_default()
    }

    #[inline(always)]
    fn has_due(&self) -> bool {
        self.dedents > 0 || self.indent_from.is_some() || self.separator || self.error.is_some()
    }

    /// The next of the tokens that go before the match at `offset`.
    #[inline(always)]
    pub fn take_due(&mut self, offset: usize, tables: &Tables) -> Option<Raw> {
        let indent = tables.indent.filter(|_| self.is_due)?;
        let error = |reason: Reason| Raw::new(reason.tag(), tables.error_kind, offset..offset);
        let token = if core::mem::take(&mut self.mixed_tabs) {
            error(Reason::MixedTabs)
        } else if let Some(start) = self.indent_from.take() {
            Raw::new(indent.indent, indent.indent, start..offset)
        } else if self.dedents > 0 {
            self.dedents -= 1;
            Raw::new(indent.dedent, indent.dedent, offset..offset)
        } else if let Some(kind) = indent.separator.filter(|_| core::mem::take(&mut self.separator))
        {
            Raw::new(kind, kind, offset..offset)
        } else {
            let (reason, detail) = self.error.take()?;
            Raw { detail, ..error(reason) }
        };
        self.is_due = self.has_due();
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
