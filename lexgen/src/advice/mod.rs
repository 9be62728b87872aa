//! Warnings about a file that is valid, but probably not what its author meant.
//!
//! A warning must be true, so where a question is too hard to settle there is none.

mod after_hidden;
mod captures;
mod classes;
mod hidden_rules;
mod modes;
mod openers;
mod quoted_patterns;
mod ranges;
mod search;
mod shadowed_rules;
mod unused;

pub use modes::ModeGraph;
pub use search::{Node, Search};

use crate::diagnostics::{Diagnostic, Severity};
use crate::escape::quoted;
use crate::grammar::{Grammar, Rule};
use crate::limits;
use crate::plan::Plan;
use crate::spec::Lint;

/// How many characters of an example are shown.
const MAX_EXAMPLE: usize = 60;

/// Every warning, in the order of the files and of their lines.
pub fn warnings(grammar: &Grammar, plan: Option<&Plan>) -> Vec<Diagnostic> {
    let mut advice = Advice { grammar, warnings: Vec::new() };
    advice.add(Lint::UnusedFragment, unused::fragments(grammar));
    advice.add(Lint::UnusedSet, unused::sets(grammar));
    advice.add(Lint::QuotedPattern, quoted_patterns::warnings(grammar));
    advice.add(Lint::RangeCloser, ranges::warnings(grammar));
    advice.add_mixed(classes::warnings(grammar));
    if let (Some(options), Some(plan)) = (&grammar.lexer, plan) {
        let modes = ModeGraph::new(grammar, &options.modes);
        advice.add(Lint::NoWayOut, modes.without_exit());
        advice.add(Lint::UnreachableMode, modes.without_entry());
        advice.add(Lint::UnusedCapture, captures::warnings(grammar, &modes));
        let used = Vec::from_iter((0..modes.count()).filter(|&mode| !modes.is_mixin(mode)));
        let search = Search::new(grammar, &plan.contest, &used);
        advice.add(Lint::AfterHidden, after_hidden::warnings(grammar, options, &search));
        advice.add_lost_contests(&search);
    }
    advice.finish()
}

/// The warnings so far that no `%allow` covers.
struct Advice<'g> {
    grammar: &'g Grammar,
    warnings: Vec<Diagnostic>,
}

impl Advice<'_> {
    fn add(&mut self, lint: Lint, found: impl IntoIterator<Item = Diagnostic>) {
        self.add_mixed(found.into_iter().map(|warning| (lint, warning)));
    }

    /// Takes one more than can be shown, so `found` may be long as long as it is lazy.
    fn add_mixed(&mut self, found: impl Iterator<Item = (Lint, Diagnostic)>) {
        let allowances = &self.grammar.allowances;
        let unmeant = found
            .filter(|(lint, it)| !it.labels.iter().any(|&(span, _)| allowances.cover(*lint, span)));
        for (lint, mut warning) in unmeant.take(limits::WARNINGS + 1) {
            let mend = warning.help.take().unwrap_or_default();
            let joint = if mend.ends_with('?') { " If" } else { "; if" };
            let allow = format!("it is meant, put `%allow {}` above the line", lint.name());
            self.warnings.push(warning.help(format!("{mend}{joint} {allow}")));
        }
    }

    /// A rule that loses texts to another gets one warning: that whose mend goes furthest.
    fn add_lost_contests(&mut self, search: &Search) {
        let grammar = self.grammar;
        let beaten = openers::warnings(grammar, search);
        let mut losers = hidden_rules::losers(grammar, search);
        losers.retain(|pattern, _| !beaten.contains_key(pattern));
        let is_reported = |pattern| beaten.contains_key(&pattern) || losers.contains_key(&pattern);
        self.add(Lint::ShadowedRule, shadowed_rules::warnings(grammar, search, is_reported));
        self.add(Lint::NeverWins, hidden_rules::warnings(grammar, search, &losers));
        self.add(Lint::BeatenOpener, beaten.into_values());
    }

    fn finish(self) -> Vec<Diagnostic> {
        let mut warnings = self.warnings;
        warnings.sort_by_key(|warning| warning.labels[0].0);
        if warnings.len() > limits::WARNINGS {
            warnings.truncate(limits::WARNINGS);
            let message = format!("stopped after {} warnings", limits::WARNINGS);
            warnings.push(Diagnostic::unplaced(Severity::Warning, message));
        }
        warnings
    }
}

/// What to call `rule`: its kind's name, or `%skip`.
pub fn rule_name<'g>(grammar: &'g Grammar, rule: &Rule) -> &'g str {
    rule.kind.map_or("%skip", |kind| &grammar.kinds[kind].name)
}

/// Whether `name` says that the Tokens file does not tell the whole story of its use.
fn is_meant(name: &str) -> bool {
    name.starts_with('_')
}

/// `text` in quotes, cut short if it is long.
pub fn example(text: &str) -> String {
    match text.char_indices().nth(MAX_EXAMPLE) {
        None => quoted(text, '"'),
        Some((cut, _)) => {
            format!("{}… ({} characters)", quoted(&text[..cut], '"'), text.chars().count())
        }
    }
}
