//! Gathers the rules, within the limits, and sees that each literal has one owner in a mode.

use std::collections::{HashMap, HashSet};

use super::kinds::Kinds;
use super::{Actions, Channel, Literal, MAIN, ModeId, Rule, Spelling};
use crate::diagnostics::{Diagnostic, Span};
use crate::limits;

/// The rules so far.
#[derive(Default)]
pub struct RuleList {
    pub list: Vec<Rule>,
    /// The unconditional rule for each literal. Any-case literals are keyed by their [`fold`].
    by_literal: HashMap<(ModeId, Literal), usize>,
    /// Those for case-sensitive literals, by the any-case literal that covers them.
    covered_by: HashMap<(ModeId, Literal), Vec<usize>>,
    zero_width: usize,
    with_context: usize,
    messages: HashSet<String>,
    /// Set once a limit has been reported.
    pub overflowed: bool,
}

impl RuleList {
    pub fn add(&mut self, new: Rule, kinds: &Kinds) -> Result<(), Diagnostic> {
        self.count(&new)?;
        match &new.spelling {
            Spelling::Literal(literal) if new.conditions.is_empty() => {
                self.add_literal(&literal.clone(), new, kinds)
            }
            _ => {
                self.list.push(new);
                Ok(())
            }
        }
    }

    /// Makes `<>` a second spelling of `!=`, as CPython's generator does, unless it has an owner.
    /// The new rule comes last and has the span of the `!=`.
    pub fn add_diamond_alias(&mut self) {
        let find = |text: &str| {
            let key = |any_case| (MAIN, Literal { text: text.to_owned(), any_case });
            [false, true].iter().find_map(|&any_case| self.by_literal.get(&key(any_case)))
        };
        if let (Some(&not_equal), None) = (find("!="), find("<>")) {
            let spelling = Spelling::Literal(Literal { text: "<>".to_owned(), any_case: false });
            self.list.push(Rule { spelling, ..self.list[not_equal].clone() });
        }
    }

    fn count(&mut self, new: &Rule) -> Result<(), Diagnostic> {
        self.zero_width += usize::from(new.is_zero_width());
        self.with_context += usize::from(new.has_context());
        self.messages.extend(new.actions.error.clone());
        let tallies = [
            (self.zero_width, limits::ZERO_WIDTH_RULES, "zero-width rules"),
            (self.messages.len(), limits::ERROR_MESSAGES, "error messages"),
            (self.with_context, limits::CONTEXT_RULES, "rules with context"),
        ];
        let Some((_, limit, what)) = tallies.iter().find(|(count, limit, _)| count > limit) else {
            return Ok(());
        };
        self.overflowed = true;
        Err(too_many(*limit, what, new.span))
    }

    fn add_literal(
        &mut self,
        literal: &Literal,
        new: Rule,
        kinds: &Kinds,
    ) -> Result<(), Diagnostic> {
        let folded = (new.mode, fold(literal));
        let key = if literal.any_case { folded.clone() } else { (new.mode, literal.clone()) };
        if let Some(&index) = self.by_literal.get(&key) {
            return restate(&mut self.list[index], new, literal, kinds);
        }
        let overlapping = if literal.any_case {
            self.covered_by.get(&folded).map(Vec::as_slice)
        } else {
            self.by_literal.get(&folded).map(std::slice::from_ref)
        };
        let mut others = overlapping.unwrap_or_default().iter().map(|&index| &self.list[index]);
        if let Some(old) = others.find(|old| old.kind != new.kind || !act_alike(old, &new)) {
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

/// The error for the spelling at `span`, which makes more than `limit` of `what`.
pub fn too_many(limit: usize, what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("more than {limit} {what}"), span, "this one passes the limit")
        .help("each spelling is a rule: merge some into a pattern, or share them by `extends`")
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
fn restate(old: &mut Rule, new: Rule, literal: &Literal, kinds: &Kinds) -> Result<(), Diagnostic> {
    if old.kind == new.kind && (is_plain(&new) || act_alike(old, &new)) {
        Ok(())
    } else if old.kind == new.kind && is_plain(old) {
        *old = Rule { spelling: old.spelling.clone(), ..new };
        Ok(())
    } else {
        Err(clash(old, &new, literal, kinds))
    }
}

/// Whether an unconditional rule is only a name and a spelling.
fn is_plain(rule: &Rule) -> bool {
    let is_bare = rule.closer.is_none() && !rule.conditions.first;
    is_bare && rule.channel == Channel::Visible && rule.actions == Actions::default()
}

/// Whether two unconditional rules do the same with a match.
fn act_alike(a: &Rule, b: &Rule) -> bool {
    (a.channel, a.conditions.first, &a.closer, &a.actions)
        == (b.channel, b.conditions.first, &b.closer, &b.actions)
}

fn clash(old: &Rule, new: &Rule, literal: &Literal, kinds: &Kinds) -> Diagnostic {
    let (first, second) = (kinds.owner(old.kind), kinds.owner(new.kind));
    let text = literal.text.escape_debug();
    let (message, help) = if old.kind == new.kind {
        (
            format!("{first} has the literal '{text}' twice, with different actions or closers"),
            "remove one",
        )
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
