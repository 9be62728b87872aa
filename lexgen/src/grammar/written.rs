//! What resolving forgets and advice needs: how patterns, quoted text and members were written.

use std::collections::{BTreeMap, HashSet};

use crate::diagnostics::Span;
use crate::spec::{Action, Item, Name, Pattern, Quoted, RuleSyntax, Spec, SpellingSyntax, Test};

/// The parts of a file's lines, gathered by sort.
#[derive(Clone, Debug, Default)]
pub struct Written {
    /// The patterns of rules, of `before` and of fragments.
    pub patterns: Vec<Pattern>,
    /// The quoted spellings of rules and of `before`.
    pub literals: BTreeMap<Span, Quoted>,
    /// The text after each `..`.
    pub closers: BTreeMap<Span, Quoted>,
    /// The name of each `%let`.
    pub fragments: HashSet<String>,
    /// The members of each `after` condition.
    pub after: Vec<Name>,
    /// The members after `%indent … after`.
    pub line_enders: Vec<Name>,
    /// The members of `inside`, `%set`, `%trivia` and `%value`.
    pub other_members: Vec<Name>,
}

impl Written {
    pub(super) fn gather(spec: &Spec) -> Self {
        let mut written = Self::default();
        spec.items.iter().for_each(|item| written.item(item));
        written
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Kind { rule: Some(rule), .. } | Item::Skip(rule) => self.rule(rule),
            Item::Let { name, pattern } => {
                self.fragments.insert(name.value.clone());
                self.patterns.extend(pattern.clone());
            }
            Item::Set { members, .. } | Item::Trivia(members) => {
                self.other_members.extend_from_slice(members);
            }
            Item::Value { member, .. } => self.other_members.push(member.clone()),
            Item::Indent(indent) => self.line_enders.extend_from_slice(&indent.after),
            _ => {}
        }
    }

    fn rule(&mut self, rule: &RuleSyntax) {
        self.spellings(&rule.spellings);
        self.spellings(&rule.exceptions);
        match rule.closer.as_ref().map(|closer| &closer.text) {
            Some(SpellingSyntax::Literal(it)) => {
                drop(self.closers.insert(it.span, it.value.clone()))
            }
            Some(SpellingSyntax::Pattern(pattern)) => self.patterns.push(pattern.clone()),
            None => {}
        }
        for action in &rule.actions {
            if let Action::PushAfter(_, members) = &action.value {
                self.other_members.extend_from_slice(members);
            }
        }
        for condition in &rule.conditions {
            match &condition.value.test {
                Test::After(members) => self.after.extend_from_slice(members),
                Test::Inside(members) => self.other_members.extend_from_slice(members),
                Test::Before(spellings) => self.spellings(spellings),
                _ => {}
            }
        }
    }

    fn spellings(&mut self, spellings: &[SpellingSyntax]) {
        for spelling in spellings {
            match spelling {
                SpellingSyntax::Pattern(pattern) => self.patterns.push(pattern.clone()),
                SpellingSyntax::Literal(quoted) => {
                    self.literals.insert(quoted.span, quoted.value.clone());
                }
            }
        }
    }
}
