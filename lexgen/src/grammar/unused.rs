//! Finds the fragments and sets that no line names.

use std::collections::HashSet;

use crate::diagnostics::Span;
use crate::spec::{Item, Name, Pattern, RuleSyntax, Spec, SpellingSyntax, Test};

/// What is defined and never named again.
#[derive(Clone, Debug)]
pub struct Unused {
    /// The name of each such `%let`, and where it is written.
    pub fragments: Vec<(String, Span)>,
    /// The index of each such set in [`Grammar::sets`](super::Grammar::sets).
    pub sets: Vec<usize>,
}

impl Unused {
    pub(super) fn find(spec: &Spec, sets: &[super::Set]) -> Self {
        let mut named = Named::default();
        spec.items.iter().for_each(|item| named.item(item));
        let fragments = spec.items.iter().filter_map(|item| match item {
            Item::Let { name, .. } if !named.fragments.contains(name.value.as_str()) => {
                Some((name.value.clone(), name.span))
            }
            _ => None,
        });
        let is_unused = |&set: &usize| !named.members.contains(sets[set].name.as_str());
        Self { fragments: fragments.collect(), sets: (0..sets.len()).filter(is_unused).collect() }
    }
}

#[derive(Default)]
struct Named<'a> {
    fragments: HashSet<&'a str>,
    members: HashSet<&'a str>,
}

impl<'a> Named<'a> {
    fn item(&mut self, item: &'a Item) {
        match item {
            Item::Kind { rule: Some(rule), .. } | Item::Skip(rule) => self.rule(rule),
            Item::Let { pattern: Some(pattern), .. } => self.pattern(pattern),
            Item::Set { members, .. } | Item::Trivia(members) => self.members(members),
            Item::Indent(indent) => self.members(&indent.after),
            _ => {}
        }
    }

    fn rule(&mut self, rule: &'a RuleSyntax) {
        self.spellings(&rule.spellings);
        for condition in &rule.conditions {
            match &condition.value.test {
                Test::After(members) | Test::Inside(members) => self.members(members),
                Test::Before(spellings) => self.spellings(spellings),
                _ => {}
            }
        }
    }

    fn spellings(&mut self, spellings: &'a [SpellingSyntax]) {
        for spelling in spellings {
            if let SpellingSyntax::Pattern(pattern) = spelling {
                self.pattern(pattern);
            }
        }
    }

    fn pattern(&mut self, pattern: &'a Pattern) {
        self.fragments.extend(pattern.uses.iter().map(|name| name.value.as_str()));
    }

    fn members(&mut self, members: &'a [Name]) {
        self.members.extend(members.iter().map(|name| name.value.as_str()));
    }
}
