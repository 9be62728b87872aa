//! What `explain` and `graph` share: loading a lexer, and showing its characters and rules.

use std::path::PathBuf;

use lexgen::Error;
use lexgen::internals::advice::rule_name;
use lexgen::internals::diagnostics::{Diagnostic, Severity, Span, did_you_mean};
use lexgen::internals::escape::{visible, visible_path};
use lexgen::internals::grammar::{Grammar, ModeId, Rule};
use lexgen::internals::plan::Plan;
use lexgen::internals::sources::Sources;
use lexgen::internals::{Analysis, limits};

use crate::console;

/// How many characters of a spelling are shown.
const MAX_SHOWN: usize = 32;

/// The options that say which lexer to look at.
#[derive(clap::Args)]
pub struct Choice {
    /// The Tokens file, or - for standard input
    pub tokens: PathBuf,

    /// The most states that the automaton may have
    #[arg(long, value_name = "N", default_value_t = limits::STATES)]
    pub max_states: usize,
}

/// A Tokens file that gives a whole lexer.
pub struct Subject {
    pub sources: Sources,
    pub grammar: Grammar,
    pub plan: Plan,
}

impl Choice {
    /// Compiles the file, and prints its warnings.
    pub fn load(&self) -> Result<Subject, Error> {
        let (root, Analysis { sources, grammar, plan, .. }) =
            console::analyze(&self.tokens, self.max_states)?;
        Ok(Subject { sources, grammar, plan: plan.ok_or(Error::NoLexer(root.path))? })
    }
}

impl Subject {
    /// The mode that `--mode` names.
    pub fn mode(&self, name: &str) -> Result<ModeId, Error> {
        let names = Vec::from_iter(self.plan.options.modes.iter().map(|mode| mode.name.as_str()));
        names.iter().position(|&known| known == name).ok_or_else(|| {
            let help = did_you_mean(name, names.iter().copied())
                .unwrap_or_else(|| format!("the modes are `{}`", names.join("`, `")));
            let error = Diagnostic::unplaced(Severity::Error, format!("unknown mode `{name}`"));
            Error::Invalid { diagnostics: vec![error.help(help)], sources: Sources::default() }
        })
    }

    /// The name of the kind of `rule`, or `%skip`.
    pub fn name(&self, rule: &Rule) -> &str {
        rule_name(&self.grammar, rule)
    }

    /// Where `rule` is written, and how.
    pub fn as_written(&self, rule: &Rule) -> String {
        let (place, spelling) = (place(&self.sources, rule), excerpt(&self.sources, rule.span));
        format!("{place}: {} {spelling}", self.name(rule))
    }
}

/// Where `rule` is written, as `file:line`.
pub fn place(sources: &Sources, rule: &Rule) -> String {
    let (_, line) = sources.file_name_and_line(rule.span);
    format!("{}:{line}", visible_path(&sources.file(rule.span.file).path))
}

/// The start of the text of `span`, safe to show.
pub fn excerpt(sources: &Sources, span: Span) -> String {
    let text = &sources.file(span.file).text[span.start..span.end];
    let cut = text.char_indices().nth(MAX_SHOWN);
    cut.map_or_else(|| visible(text), |(cut, _)| visible(&text[..cut]) + "…")
}

/// `names` without repeats, and with only a count of those past the first `most`.
pub fn some_of<'a>(names: impl IntoIterator<Item = &'a str>, most: usize) -> String {
    let mut seen = std::collections::HashSet::new();
    let names = Vec::from_iter(names.into_iter().filter(|&name| seen.insert(name)));
    match names.split_at_checked(most) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
