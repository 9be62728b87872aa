//! Turns spellings into rules, and sees that each literal has one owner.

use std::collections::HashMap;

use regex_syntax::hir::Hir;

use super::fragments::Fragments;
use super::kinds::Kinds;
use super::pattern::{matches_anything, matches_empty};
use super::{Channel, KindId, Literal, Rule, Spelling};
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::spec::{Action, RuleSyntax, Spanned, SpellingSyntax};

/// The rules so far.
#[derive(Default)]
pub struct Rules {
    pub list: Vec<Rule>,
    /// The rule for each literal. Any-case literals are keyed by their [`fold`].
    by_literal: HashMap<Literal, usize>,
    /// The rules for case-sensitive literals, by the any-case literal that covers them.
    covered_by: HashMap<Literal, Vec<usize>>,
}

impl Rules {
    /// Adds a rule for each spelling on a line. `kind` is `None` for `%skip`.
    pub fn add_line(
        &mut self,
        kind: Option<KindId>,
        line: &RuleSyntax,
        kinds: &Kinds,
        fragments: &mut Fragments,
        report: &mut Report,
    ) {
        let channel = report.check(channel(kind, &line.actions)).unwrap_or(Channel::Visible);
        let rule = |spelling, span| Rule { kind, spelling, channel, span };
        for spelling in &line.spellings {
            let added = match spelling {
                _ if report.is_full() => return,
                SpellingSyntax::Literal(Spanned { value, span }) => {
                    self.add_literal(value, rule(Spelling::Literal(value.clone()), *span), kinds)
                }
                SpellingSyntax::Pattern(pattern) => {
                    let Some(hir) = fragments.expand(pattern, report) else { continue };
                    check_matches(&hir, pattern.span, &owner(kind, kinds))
                        .map(|()| self.list.push(rule(Spelling::Pattern(hir), pattern.span)))
                }
            };
            report.check(added);
        }
    }

    /// Makes `<>` a second spelling of `!=`, as CPython's generator does, unless it has an owner.
    /// The new rule comes last and has the span of the `!=`.
    pub fn add_diamond_alias(&mut self) {
        let find = |text: &str| {
            let literal = |any_case| Literal { text: text.to_owned(), any_case };
            [false, true].iter().find_map(|&any_case| self.by_literal.get(&literal(any_case)))
        };
        if let (Some(&not_equal), None) = (find("!="), find("<>")) {
            let spelling = Spelling::Literal(Literal { text: "<>".to_owned(), any_case: false });
            self.list.push(Rule { spelling, ..self.list[not_equal] });
        }
    }

    fn add_literal(
        &mut self,
        literal: &Literal,
        new: Rule,
        kinds: &Kinds,
    ) -> Result<(), Diagnostic> {
        if literal.text.is_empty() {
            let message = format!("the literal of {} is empty", owner(new.kind, kinds));
            return Err(Diagnostic::error(message, new.span, "matches the empty string")
                .help("for a kind with no spelling, write its name alone"));
        }
        let folded = fold(literal);
        let key = if literal.any_case { folded.clone() } else { literal.clone() };
        if let Some(&index) = self.by_literal.get(&key) {
            return restate(&mut self.list[index], &new, literal, kinds);
        }
        let overlapping = if literal.any_case {
            self.covered_by.get(&folded).map(Vec::as_slice)
        } else {
            self.by_literal.get(&folded).map(std::slice::from_ref)
        };
        let mut others = overlapping.unwrap_or_default().iter().map(|&index| &self.list[index]);
        if let Some(old) = others.find(|old| (old.kind, old.channel) != (new.kind, new.channel)) {
            return Err(clash(old, &new, literal, kinds));
        }
        if !literal.any_case {
            self.covered_by.entry(folded).or_default().push(self.list.len());
        }
        self.by_literal.insert(key, self.list.len());
        self.list.push(new);
        Ok(())
    }
}

/// The any-case literal that covers `literal`, spelt one way however `literal` is.
fn fold(literal: &Literal) -> Literal {
    let text = if literal.text.is_ascii() {
        literal.text.to_ascii_uppercase()
    } else {
        Literal { any_case: true, ..literal.clone() }.letters().map(|cases| cases[0]).collect()
    };
    Literal { text, any_case: true }
}

/// Merges two rules for one literal. Of a kind's own, the one with actions replaces the plain one.
fn restate(old: &mut Rule, new: &Rule, literal: &Literal, kinds: &Kinds) -> Result<(), Diagnostic> {
    match (old.channel, new.channel) {
        _ if old.kind != new.kind => return Err(clash(old, new, literal, kinds)),
        (_, Channel::Visible) => {}
        (Channel::Visible, _) => (old.channel, old.span) = (new.channel, new.span),
        (before, now) if before == now => {}
        _ => return Err(clash(old, new, literal, kinds)),
    }
    Ok(())
}

fn clash(old: &Rule, new: &Rule, literal: &Literal, kinds: &Kinds) -> Diagnostic {
    let (first, second) = (owner(old.kind, kinds), owner(new.kind, kinds));
    let text = literal.text.escape_debug();
    let (message, help) = if old.kind == new.kind {
        (format!("{first} has the literal '{text}' twice, with different actions"), "remove one")
    } else {
        let help = "text can have only one kind: remove one spelling, or merge the kinds";
        (format!("{first} and {second} have the same literal '{text}'"), help)
    };
    let any_case = literal.any_case || matches!(&old.spelling, Spelling::Literal(l) if l.any_case);
    let note = if any_case { " (`i` matches any letter case)" } else { "" };
    Diagnostic::error(message, new.span, format!("given again here{note}"))
        .also(old.span, format!("first given to {first} here"))
        .help(help)
}

/// Who sees the matches of a line with these actions.
fn channel(kind: Option<KindId>, actions: &[Spanned<Action>]) -> Result<Channel, Diagnostic> {
    let mut chosen = actions.iter().map(|action| match action.value {
        Action::Skip => (Channel::Skipped, action.span),
        Action::Hidden => (Channel::Hidden, action.span),
    });
    match (chosen.next(), chosen.next()) {
        (Some((_, first)), Some((_, second))) => {
            Err(Diagnostic::error("a rule takes only one of `skip` and `hidden`", second, "")
                .also(first, "already chosen here")
                .help("keep `hidden` to yield the token on request, or `skip` to drop it"))
        }
        (Some((Channel::Hidden, span)), _) if kind.is_none() => {
            Err(Diagnostic::error("`%skip` cannot be hidden", span, "a hidden token needs a kind")
                .help("write a name in place of `%skip`"))
        }
        (Some((channel, _)), _) => Ok(channel),
        (None, _) => Ok(if kind.is_some() { Channel::Visible } else { Channel::Skipped }),
    }
}

/// Refuses a pattern that would never move the lexer on.
fn check_matches(hir: &Hir, span: Span, owner: &str) -> Result<(), Diagnostic> {
    let (fault, help) = if matches_empty(hir) {
        ("can match the empty string", "make it take a character: `+` in place of `*`, say")
    } else if !matches_anything(hir) {
        ("can never match", "look for a class that leaves out every character")
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(format!("the pattern of {owner} {fault}"), span, "").help(help))
}

/// What messages call a rule.
fn owner(kind: Option<KindId>, kinds: &Kinds) -> String {
    format!("`{}`", kind.map_or("%skip", |kind| &kinds.list[kind].name))
}
