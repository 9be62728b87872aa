//! Draws diagnostics the way rustc does.

use std::collections::BTreeMap;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Severity, Span};
use crate::escape::{visible, visible_path};
use crate::sources::Sources;

/// Places further apart than this many bytes get an excerpt each, so that drawing an error never
/// reads the whole of a long file.
const NEARBY: usize = 2_000;
/// Longer lines are named and not drawn, since each of a thousand errors could be on the same one.
const MAX_EXCERPT: usize = 4 * NEARBY;

/// Draws each diagnostic with its source lines. The text ends with a newline, and has terminal
/// escapes only if `colour` is set.
pub fn render(diagnostics: &[Diagnostic], sources: &Sources, colour: bool) -> String {
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let mut excerpts = Excerpts { sources, newlines: BTreeMap::new() };
    let draw = |diagnostic| renderer.render(&[excerpts.group(diagnostic)]) + "\n";
    diagnostics.iter().map(draw).collect::<Vec<_>>().join("\n")
}

/// Cuts the lines around a span out of the sources.
struct Excerpts<'a> {
    sources: &'a Sources,
    /// For each file met so far, the offsets of its line ends.
    newlines: BTreeMap<usize, Vec<usize>>,
}

/// An underline: where, its words, and whether it is the one to blame.
type Mark<'a> = (Span, &'a str, AnnotationKind);

impl Excerpts<'_> {
    fn group(&mut self, diagnostic: &Diagnostic) -> Group<'static> {
        let marks = diagnostic.labels.iter().enumerate().map(|(index, (span, label))| {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            (*span, label.as_str(), kind)
        });
        let marks: Vec<Mark> = marks.collect();
        let together =
            |(a, ..): &Mark, (b, ..): &Mark| a.file == b.file && a.start.abs_diff(b.start) < NEARBY;
        let help = diagnostic.help.as_deref().map(|help| Level::HELP.message(visible(help)));
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        Group::with_title(level.primary_title(visible(&diagnostic.message)))
            .elements(marks.chunk_by(together).map(|marks| self.snippet(marks)))
            .elements(help)
    }

    /// The whole lines under `marks`, which lie in one file.
    fn snippet(&mut self, marks: &[Mark]) -> Element<'static> {
        let index = marks[0].0.file;
        let file = self.sources.file(index);
        let newlines = (self.newlines.entry(index))
            .or_insert_with(|| file.text.match_indices('\n').map(|(at, _)| at).collect());
        let line_of = |offset| newlines.partition_point(|&newline| newline < offset);
        let (first, last) = marks.iter().fold((usize::MAX, 0), |(first, last), (span, ..)| {
            (first.min(line_of(span.start)), last.max(line_of(span.end)))
        });
        let start_of = |line: usize| line.checked_sub(1).map_or(0, |above| newlines[above] + 1);
        let start = start_of(first);
        let end = newlines.get(last).map_or(file.text.len(), |newline| newline + 1);
        if end - start > MAX_EXCERPT {
            let blamed = marks[0].0.start;
            let column = file.text[start_of(line_of(blamed))..blamed].chars().count();
            let origin = Origin::path(visible_path(&file.path));
            return origin.line(line_of(blamed) + 1).char_column(column + 1).into();
        }
        // The renderer pictures ASCII controls but not these. `¿` is as long, so spans hold.
        let text = file.text[start..end].replace(|c| ('\u{80}'..='\u{9f}').contains(&c), "¿");
        let annotations = marks.iter().map(|&(span, label, kind)| {
            let label = (!label.is_empty()).then(|| visible(label));
            kind.span(span.start - start..span.end - start).label(label)
        });
        Snippet::source(text)
            .line_start(first + 1)
            .path(visible_path(&file.path))
            .annotations(annotations)
            .into()
    }
}
