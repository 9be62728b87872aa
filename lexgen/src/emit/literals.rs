//! Which literal belongs to which kind, in the form that the look-ups search.
//!
//! A literal with `i` is stored once, *folded*: each letter is replaced by one chosen member of its
//! cases. Generated code folds its input the same way, so nothing is expanded case by case.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::grammar::{Grammar, KindId, Literal, MAIN, Rule, Spelling};

/// Literals and their kinds, sorted by text.
pub type Table = BTreeMap<String, KindId>;

/// The literal that is the whole of a rule's token, and its kind.
pub fn whole_literal(rule: &Rule) -> Option<(&Literal, KindId)> {
    match &rule.spelling {
        Spelling::Literal(literal) if !rule.is_zero_width() && rule.closer.is_none() => {
            Some((literal, rule.kind?))
        }
        _ => None,
    }
}

/// The rules of the start mode, in the order that breaks a tie in the look-ups: unconditional ones
/// first, then its own before those that it inherits.
fn start_rules(grammar: &Grammar) -> Vec<&Rule> {
    let mut rules: Vec<&Rule> = grammar.rules.iter().collect();
    if let Some(lexer) = &grammar.lexer {
        let ancestors = |mode: usize| &lexer.modes[mode].ancestors;
        rules.retain(|rule| rule.mode == MAIN || ancestors(MAIN).contains(&rule.mode));
        rules
            .sort_by_key(|rule| (!rule.conditions.is_empty(), Reverse(ancestors(rule.mode).len())));
    }
    rules
}

/// The literals that can win. A text that is in both tables belongs to its kind in `exact`.
#[derive(Default)]
pub struct Literals {
    /// Those without `i`.
    pub exact: Table,
    /// Those with `i`, folded.
    pub any_case: Table,
    /// What each letter of `any_case`, in its other cases, folds to.
    pub folds: BTreeMap<char, char>,
}

impl Literals {
    pub fn new(grammar: &Grammar) -> Self {
        let mut literals = Self::default();
        for (literal, kind) in start_rules(grammar).into_iter().filter_map(whole_literal) {
            if literal.any_case {
                literals.learn_cases(literal);
            }
            let folded = literals.fold(&literal.text);
            if literals.any_case.contains_key(&folded) {
                continue;
            }
            if literal.any_case {
                literals.any_case.insert(folded, kind);
            } else {
                literals.exact.entry(literal.text.clone()).or_insert(kind);
            }
        }
        literals
    }

    /// Folds to the last case in code point order, which for ASCII is `to_ascii_lowercase`.
    fn learn_cases(&mut self, literal: &Literal) {
        for cases in literal.letters() {
            if let [others @ .., chosen] = cases.as_slice() {
                self.folds.extend(others.iter().map(|&other| (other, *chosen)));
            }
        }
    }

    fn fold(&self, text: &str) -> String {
        text.chars().map(|c| self.folds.get(&c).copied().unwrap_or(c)).collect()
    }
}
