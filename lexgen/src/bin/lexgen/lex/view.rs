//! The forms of `lexgen lex` that take a text whole: a trace, and the highlighted source.

use std::io::Write;

use clap::error::ErrorKind;
use lexgen::Error;
use lexgen::internals::Analysis;
use lexgen::internals::diagnostics::{Diagnostic, Severity};
use lexgen::internals::plan::Plan;
use lexgen_runtime::{Lexer, LineEnds};

use super::format::Format;
use super::highlight::Highlighter;
use super::position::{Cursor, Position, Text};
use super::trace::Trace;
use super::{Args, Number, Run};
use crate::{console, tracing};

pub enum View<'a> {
    /// Of all the text, or of one position.
    Trace(Box<Trace<'a>>, Option<Position>),
    Highlight(Highlighter<'a>),
}

impl<'a> View<'a> {
    /// The one that `args` ask for, if any.
    pub fn new(
        args: &Args,
        Analysis { grammar, sources, .. }: &'a Analysis,
        plan: &Plan,
        colour: bool,
        line_ends: LineEnds,
    ) -> Result<Option<Self>, Error> {
        Ok(match (args.trace || args.at.is_some(), args.format) {
            (true, Format::Table | Format::Json) => {
                let traced = tracing::plan(grammar, &plan.options, sources, args.max_states)?;
                Some(Self::Trace(Box::new(Trace::new(grammar, sources, traced)), args.at))
            }
            (true, _) => {
                let message = "a trace is printed only as `--format table` or `--format json`\n";
                clap::Error::raw(ErrorKind::ArgumentConflict, message).exit()
            }
            (false, Format::Highlight) => {
                Some(Self::Highlight(Highlighter::new(grammar, colour, line_ends)))
            }
            (false, _) => None,
        })
    }
}

impl Run<'_> {
    /// Prints `view` of the `source` that is called `name`, and draws its errors.
    pub(super) fn show(&mut self, view: &View, name: &str, source: &[u8]) -> Result<(), Error> {
        let (tables, line_ends, text) = (self.tables, self.line_ends, Text::from((0, source)));
        let cursor = || Cursor::new(tables.keep_bom, line_ends);
        let tokens = || Lexer::<Number>::over_bytes(tables, source, ()).with_hidden();
        let at = match *view {
            View::Trace(_, Some(at)) => {
                Some(cursor().find(text, at).ok_or_else(|| nothing_at(name, at))?)
            }
            _ => None,
        };
        let printer = &mut self.printer;
        let printed = printer.print_heading().and_then(|()| match view {
            View::Trace(trace, _) => trace.print(printer, source, at, line_ends),
            View::Highlight(it) => it.print(&mut printer.output, source, tokens()),
        });
        let flushed = printed.and_then(|()| printer.output.flush());
        flushed.map_err(console::output_failed)?;
        // Errors elsewhere would bury the answer for one position.
        if at.is_none() {
            let mut cursor = cursor();
            for error in tokens().filter_map(|token| token.error_in(tables)) {
                self.errors.add(error, || cursor.advance(text, error.span().start));
            }
            self.errors.draw(name, text, true);
        }
        Ok(())
    }
}

fn nothing_at(name: &str, Position { line, column }: Position) -> Error {
    let message = format!("{name} has no line {line}, column {column}");
    let diagnostics = vec![Diagnostic::unplaced(Severity::Error, message)];
    Error::Invalid { diagnostics, sources: Default::default() }
}
