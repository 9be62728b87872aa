//! Draws error tokens against the source, on standard error.

use std::collections::VecDeque;
use std::io;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use lexgen::internals::escape::{is_invisible, visible};
use lexgen_runtime::{LexError, LineEnds, Reason};

use super::position::{BOM, Position, Text};
use super::text::characters;
use crate::console;

/// How many bytes of an error's line are shown on each side of its start.
const CONTEXT: usize = 60;

/// The errors of a whole run.
pub struct ErrorReport<'t> {
    /// Those that wait for the rest of their line to be read.
    waiting: VecDeque<(LexError<'t>, Position)>,
    count: u64,
    limit: u64,
    line_ends: LineEnds,
}

impl<'t> ErrorReport<'t> {
    /// Only the first `limit` errors will be drawn.
    pub fn new(limit: u64, line_ends: LineEnds) -> Self {
        Self { waiting: VecDeque::new(), count: 0, limit, line_ends }
    }

    pub fn add(&mut self, error: LexError<'t>, position: impl FnOnce() -> Position) {
        self.count += 1;
        if self.count <= self.limit {
            self.waiting.push_back((error, position()));
        }
    }

    /// Draws the errors of which enough of the line is in `text`, or all if the file `is_over`.
    pub fn draw(&mut self, name: &str, text: Text, is_over: bool) {
        while let Some(&(error, position)) = self.waiting.front() {
            let start = error.span().start;
            let ahead = text.get(start..start + CONTEXT);
            let has_line_end = ahead.iter().any(|&byte| self.line_ends.can_end_with(byte));
            if !is_over && start + CONTEXT >= text.end() && !has_line_end {
                return;
            }
            console::print_error(&(render(name, text, error, position, self.line_ends) + "\n"));
            self.waiting.pop_front();
        }
    }

    /// Says how many errors were not drawn, and tells whether there was any at all.
    pub fn finish(self) -> bool {
        let Self { count, limit, .. } = self;
        if count > limit {
            let note = format!("note: drew {limit} of {count} errors; --max-errors draws more");
            console::print_error(&note);
        }
        count > 0
    }
}

fn render(
    name: &str,
    text: Text,
    error: LexError,
    position: Position,
    line_ends: LineEnds,
) -> String {
    let (line, marked) = excerpt(text, error, line_ends);
    let column_in_excerpt = line[..marked.start].chars().count() + 1;
    let snippet = Snippet::source(line)
        .path(name)
        .line_start(position.line)
        .annotation(AnnotationKind::Primary.span(marked));
    let group = Group::with_title(Level::ERROR.primary_title(visible(&error.to_string())))
        .element(snippet)
        .elements(opening(text, error, position, line_ends).map(|note| Level::NOTE.message(note)));
    let colour = console::has_colour(&io::stderr());
    let drawn = if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group]);
    // The renderer counts the column from the start of the excerpt, and cannot be told another.
    let place = |column| format!("{name}:{}:{column}", position.line);
    drawn.replacen(&place(column_in_excerpt), &place(position.column), 1)
}

/// The line around the start of `error`, safe to show, and the error's place in it.
fn excerpt(text: Text, error: LexError, line_ends: LineEnds) -> (String, std::ops::Range<usize>) {
    let span = error.span();
    let is_line_end = |byte: &u8| line_ends.can_end_with(*byte);
    let (from, to) = (span.start.saturating_sub(CONTEXT), span.start + CONTEXT);
    let behind = text.get(from..span.start);
    let is_at_lf = text.get(span.start..to).starts_with(b"\n");
    let behind = behind.strip_suffix(b"\r").filter(|_| is_at_lf).unwrap_or(behind);
    let behind = behind.rsplit(is_line_end).next().unwrap_or_default();
    let ahead = text.get(span.start..to).split(is_line_end).next().unwrap_or_default();
    let is_cut = |part: &[u8], has_more: bool| part.len() == CONTEXT && has_more;
    let (is_cut_behind, is_cut_ahead) = (is_cut(behind, from > 0), is_cut(ahead, to < text.end()));
    let behind = behind.strip_prefix(BOM).filter(|_| from == 0).unwrap_or(behind);
    let ahead = ahead.strip_suffix(b"\r").filter(|rest| rest.len() >= span.len()).unwrap_or(ahead);

    let (marked, after) = ahead.split_at(span.len().min(ahead.len()));
    let mut line = shown(behind);
    if is_cut_behind {
        line = format!("…{}", line.trim_start_matches(char::REPLACEMENT_CHARACTER));
    }
    let start = line.len();
    line += &shown(marked);
    let end = line.len();
    line += &shown(after);
    if is_cut_ahead {
        let whole = line.trim_end_matches(char::REPLACEMENT_CHARACTER).len();
        line.replace_range(whole.max(end).., "…");
    }
    (line + "\n", start..end)
}

/// The renderer pictures ASCII controls. Other invisible characters and bad bytes become U+FFFD.
fn shown(bytes: &[u8]) -> String {
    let safe = |c: Result<char, _>| c.ok().filter(|&c| c.is_ascii() || !is_invisible(c));
    characters(bytes).map(|c| safe(c).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Where an unclosed mode was opened: its line, unless the text since then is no longer at hand.
fn opening(text: Text, error: LexError, position: Position, line_ends: LineEnds) -> Option<String> {
    let opened = error.opened().filter(|_| matches!(error.reason(), Reason::UnclosedMode(_)))?;
    Some(if opened < text.start {
        format!("it was opened at byte {opened}")
    } else {
        let line = position.line - text.count_lines(opened..error.span().start, line_ends);
        format!("it was opened on line {line}, at byte {opened}")
    })
}
