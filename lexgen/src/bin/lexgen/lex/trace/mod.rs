//! `lexgen lex --trace`: each match with its rule and its context.

mod json;
mod rivals;
mod table;

use std::io::{self, Write};
use std::ops::Range;

use lexgen::internals::grammar::Grammar;
use lexgen::internals::plan::Traced;
use lexgen::internals::sources::Sources;
use lexgen_runtime::trace::Tracer;
use lexgen_runtime::{LexError, LineEnds};

use super::format::{Format, Printer};
use super::position::{Cursor, Position, Text};
use crate::tracing::{Event, Events};
use rivals::Rival;

/// What a run needs to print traces.
pub struct Trace<'a> {
    grammar: &'a Grammar,
    sources: &'a Sources,
    traced: Traced,
    /// `file:line` for each rule.
    places: Vec<String>,
    /// The widths of the table's columns of kinds and of rules.
    widths: [usize; 2],
}

/// One line of a trace.
struct Row<'a> {
    event: &'a Event,
    /// The name of the kind, or `%skip`.
    kind: &'a str,
    span: Range<usize>,
    position: Position,
    source: &'a [u8],
    error: Option<LexError<'a>>,
    /// `hidden`, `skipped` or `piece`.
    note: Option<&'static str>,
    rivals: Option<Vec<Rival>>,
}

impl<'a> Trace<'a> {
    pub fn new(grammar: &'a Grammar, sources: &'a Sources, traced: Traced) -> Self {
        let places = grammar.rules.iter().map(|rule| crate::inspect::place(sources, rule));
        let places = Vec::from_iter(places);
        let names = grammar.kinds.iter().map(|kind| kind.name.as_str()).chain(["%skip"]);
        let widths = [table::widest(names), table::widest(places.iter().map(String::as_str))];
        Self { grammar, sources, traced, places, widths }
    }

    /// Prints every row of `source` or, with rivals, the matches `at` one offset.
    pub fn print(
        &self,
        printer: &mut Printer<impl Write>,
        source: &[u8],
        at: Option<usize>,
        line_ends: LineEnds,
    ) -> io::Result<()> {
        self.traced.plan.with_tables(|tables| {
            let mut events = Events::new(Tracer::new(tables, source), &self.traced);
            // A token starts before the pieces that are printed above it, so each has a cursor.
            let mut cursors = [(); 2].map(|()| Cursor::new(tables.keep_bom, line_ends));
            while let Some(event) = events.next() {
                let rivals = match (at, &event.found) {
                    (None, _) => None,
                    (Some(at), Some(found)) if found.span.start > at => break,
                    (Some(at), Some(found)) if found.span.start == at || at < found.span.end => {
                        Some(self.rivals(&events.tracer, &event, found))
                    }
                    _ => continue,
                };
                let (kind, span, note) = self.describe(&event);
                let cursor = &mut cursors[usize::from(event.token.is_some())];
                let position = cursor.advance(Text::from((0, source)), span.start);
                let error = event.token.and_then(|token| token.error_in(tables));
                let row = Row { event: &event, kind, span, position, source, error, note, rivals };
                match printer.format {
                    Format::Json => self.print_json(printer, &row)?,
                    _ => self.print_row(printer, &row)?,
                }
            }
            Ok(())
        })
    }

    /// The kind, the span and the note of a row.
    fn describe(&self, event: &Event) -> (&str, Range<usize>, Option<&'static str>) {
        let kind_name = |kind: usize| self.grammar.kinds[kind].name.as_str();
        match (event.token, &event.found) {
            (Some(token), _) => (
                kind_name(token.kind.0.into()),
                token.span(),
                token.is_hidden().then_some("hidden"),
            ),
            (None, Some(found)) => {
                let unmatched = kind_name(self.traced.plan.options.error_kind);
                let kind = event.rule.map_or(unmatched, |rule| self.rule_name(rule));
                (kind, found.span.clone(), Some(if found.is_piece { "piece" } else { "skipped" }))
            }
            (None, None) => unreachable!("an event has a match or a token"),
        }
    }

    fn rule_name(&self, rule: usize) -> &str {
        lexgen::internals::advice::rule_name(self.grammar, &self.grammar.rules[rule])
    }

    /// The names of the stack of modes, from the bottom.
    fn modes(&self, event: &Event) -> Vec<&str> {
        let modes = &self.traced.plan.options.modes;
        event.setting.modes.iter().map(|&mode| modes[usize::from(mode)].name.as_str()).collect()
    }

    /// The names of the previous token and of the open bracket.
    fn behind(&self, event: &Event) -> [Option<&str>; 2] {
        [event.previous, event.setting.bracket.map(usize::from)]
            .map(|kind| Some(self.grammar.kind(kind?).name.as_str()))
    }
}

impl Row<'_> {
    fn text(&self) -> &[u8] {
        &self.source[self.span.clone()]
    }

    fn text_of(&self, rival: &Rival) -> &[u8] {
        let start = self.event.found.as_ref().map_or(rival.end, |found| found.span.start);
        &self.source[start..rival.end]
    }
}
