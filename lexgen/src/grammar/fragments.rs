//! The `%let` fragments, and their substitution into patterns.

use std::collections::HashMap;

use regex_syntax::hir::Hir;

use super::pattern::{Expanded, Template, too_deep};
use super::{Written, foreign};
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::limits;
use crate::spec::{Item, Pattern, Spanned, Spec};

/// Every fragment of a file. A faulty one is reported once, and whatever uses it fails silently.
pub struct Fragments<'a> {
    by_name: HashMap<&'a str, Fragment<'a>>,
    /// A pattern that has each named group, for when `{name}` is taken for a way to repeat it.
    groups: HashMap<&'a str, Span>,
    has_gaps: bool,
    /// The parts of every pattern built so far.
    parts: usize,
    /// Likewise, the characters folded.
    folded: usize,
}

struct Fragment<'a> {
    name: &'a Spanned<String>,
    state: State<'a>,
}

enum State<'a> {
    Waiting(&'a Pattern),
    /// The fragments that it uses are being built.
    Open,
    Built(Expanded),
    Faulty,
}

impl<'a> Fragments<'a> {
    /// Builds all the fragments, used or not.
    pub fn define(spec: &'a Spec, written: &'a Written, report: &mut Report) -> Self {
        let groups = |pattern: &'a Pattern| pattern.group_names().map(|name| (name, pattern.span));
        let groups = written.patterns.iter().flat_map(groups).collect();
        let mut fragments =
            Self { by_name: HashMap::new(), groups, has_gaps: spec.has_gaps, parts: 0, folded: 0 };
        let mut names = Vec::new();
        for item in &spec.items {
            let Item::Let { name, pattern } = item else { continue };
            if let Some(first) = fragments.by_name.get(name.value.as_str()) {
                report.push(defined_twice(first.name, name));
            } else {
                let state = pattern.as_ref().map_or(State::Faulty, State::Waiting);
                fragments.by_name.insert(&name.value, Fragment { name, state });
                names.push(name.value.as_str());
            }
        }
        for name in names {
            fragments.build_with_uses(name, report);
        }
        fragments
    }

    /// A rule's pattern with its fragments substituted, or `None` if a fault has been reported.
    pub fn expand(&mut self, pattern: &Pattern, report: &mut Report) -> Option<Hir> {
        self.build(pattern, report).map(|expanded| expanded.hir)
    }

    /// The parts of every pattern built so far.
    pub fn parts(&self) -> usize {
        self.parts
    }

    /// Counts one more copy of `parts` that are built already, for the spelling at `span`.
    pub fn copy(&mut self, parts: usize, span: Span) -> Result<(), Diagnostic> {
        self.parts = self.parts.saturating_add(parts);
        if self.parts > limits::PATTERN_PARTS { Err(too_large(span)) } else { Ok(()) }
    }

    /// Builds a fragment after those that it uses. Chains can be long, so this does not recurse.
    fn build_with_uses(&mut self, name: &'a str, report: &mut Report) {
        let mut stack = Vec::from_iter(self.open(name));
        while let Some((name, pattern, next_use)) = stack.last_mut() {
            if let Some(usage) = pattern.uses.get(*next_use) {
                *next_use += 1;
                stack.extend(self.open(&usage.value));
                continue;
            }
            let state = self.build(pattern, report).map_or(State::Faulty, State::Built);
            self.by_name.entry(name).and_modify(|fragment| fragment.state = state);
            stack.pop();
        }
    }

    /// Starts on a fragment, if it is still waiting, at the first of its uses.
    fn open(&mut self, name: &'a str) -> Option<(&'a str, &'a Pattern, usize)> {
        let fragment = self.by_name.get_mut(name)?;
        let State::Waiting(pattern) = fragment.state else { return None };
        fragment.state = State::Open;
        Some((name, pattern, 0))
    }

    /// Sizes are checked before anything is copied, so a short file cannot fill the memory.
    fn build(&mut self, pattern: &Pattern, report: &mut Report) -> Option<Expanded> {
        let is_spent =
            self.parts > limits::PATTERN_PARTS || self.folded > limits::FOLDED_CHARACTERS;
        if is_spent || report.is_full() {
            return None;
        }
        for usage in &pattern.in_classes {
            if self.by_name.contains_key(usage.value.as_str()) {
                report.push(inside_class(usage));
            }
        }
        let found: Vec<_> = pattern.uses.iter().map(|usage| self.look_up(usage, report)).collect();
        let template = report.check(Template::parse(pattern))?;
        let used: Vec<&Expanded> = found.into_iter().collect::<Option<_>>()?;
        let size = template.size_with(&used);
        let parts = self.parts.saturating_add(size.parts);
        let folded = self.folded.saturating_add(template.folded_characters());
        let hir = if size.depth > limits::PATTERN_DEPTH {
            Err(too_deep(pattern))
        } else if parts > limits::PATTERN_PARTS {
            Err(too_large(pattern.span))
        } else if folded > limits::FOLDED_CHARACTERS {
            Err(too_much_folding(pattern))
        } else {
            template.fill(&used)
        };
        (self.parts, self.folded) = (parts, folded);
        Some(Expanded { hir: report.check(hir)?, size })
    }

    fn look_up(&self, usage: &Spanned<String>, report: &mut Report) -> Option<&Expanded> {
        match self.by_name.get(usage.value.as_str()) {
            Some(Fragment { state: State::Built(expanded), .. }) => return Some(expanded),
            Some(Fragment { state: State::Open, name }) => report.push(cycle(name, usage)),
            None if !self.has_gaps && !report.is_full() => report.push(self.unknown(usage, report)),
            _ => {}
        }
        None
    }

    fn unknown(&self, usage: &Spanned<String>, report: &Report) -> Diagnostic {
        let name = &usage.value;
        if let Some(&group) = self.groups.get(name.as_str()) {
            let message = format!("a pattern cannot repeat the capture `{name}`");
            return Diagnostic::error(message, usage.span, "in a pattern, braces name a fragment")
                .also(group, "captured here")
                .help(foreign::repeat_in_quotes(name));
        }
        let help = report.suggest(name, self.by_name.keys().copied()).unwrap_or_else(|| {
            format!("define it with `%let {name} /…/`, or write `\\{{` for a brace")
        });
        Diagnostic::error(format!("unknown fragment `{name}`"), usage.span, "").help(help)
    }
}

fn defined_twice(first: &Spanned<String>, second: &Spanned<String>) -> Diagnostic {
    let message = format!("the fragment `{}` is defined twice", first.value);
    Diagnostic::error(message, second.span, "defined again here")
        .also(first.span, "first defined here")
        .help("rename or remove one of them, and include each file only once")
}

fn cycle(name: &Spanned<String>, usage: &Spanned<String>) -> Diagnostic {
    let message = format!("the fragment `{}` uses itself", name.value);
    Diagnostic::error(message, usage.span, "closes the cycle")
        .also(name.span, "defined here")
        .help("patterns cannot recurse; repeat with `*` or `+`")
}

fn inside_class(usage: &Spanned<String>) -> Diagnostic {
    let message = format!("the fragment `{}` cannot be used inside a class", usage.value);
    Diagnostic::error(message, usage.span, "here this would be only braces and letters")
        .help(format!("write its characters out, or use `({{{}}}|[…])`", usage.value))
}

fn too_large(span: Span) -> Diagnostic {
    let message = format!(
        "the patterns have more than {} parts once fragments are substituted",
        limits::PATTERN_PARTS
    );
    Diagnostic::error(message, span, "this one passes the limit")
        .help("each use copies a fragment; write a run of them as a repeat, `{name}{8}`")
}

fn too_much_folding(pattern: &Pattern) -> Diagnostic {
    let message =
        format!("the classes under `(?i)` have more than {} characters", limits::FOLDED_CHARACTERS);
    Diagnostic::error(message, pattern.span, "this one passes the limit")
        .help("define each large class once with `%let`, and without `(?i)` if it has both cases")
}
