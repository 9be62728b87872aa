//! Lists what the automaton must match, and from which starts.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::rules::has_tests;
use crate::automata::{Pattern, PatternId, Purpose, Source};
use crate::diagnostics::Span;
use crate::grammar::{Grammar, LexerOptions, Rule, Spelling};

/// An index in [`Patterns::starts`], and so in the automaton's starts.
pub type StartId = usize;

/// The input of [`automata::build`](crate::automata::build).
pub struct Patterns<'g> {
    /// The grammar's rules, in the order that breaks ties. A rule's index is its pattern's.
    pub rules: Vec<&'g Rule>,
    /// The index of each in the grammar.
    pub order: Vec<usize>,
    /// Their patterns, then those of look-aheads and captures.
    pub patterns: Vec<Pattern<'g>>,
    /// The patterns that each start state tries.
    pub starts: Vec<Vec<PatternId>>,
    start_ids: HashMap<Vec<PatternId>, StartId>,
}

impl<'g> Patterns<'g> {
    /// The rules' own patterns, with no start yet.
    pub fn new(grammar: &'g Grammar, options: &LexerOptions) -> Self {
        let mut order: Vec<usize> = (0..grammar.rules.len()).collect();
        order.sort_by_key(|&index| precedence(&grammar.rules[index], options));
        let rules: Vec<&Rule> = order.iter().map(|&index| &grammar.rules[index]).collect();
        let pattern = |rule: &&'g Rule| Pattern {
            source: (&rule.spelling).into(),
            exceptions: &rule.exceptions,
            purpose: if has_tests(rule) { Purpose::TestedToken } else { Purpose::Token },
            span: rule.span,
        };
        Self {
            patterns: rules.iter().map(pattern).collect(),
            rules,
            order,
            starts: Vec::new(),
            start_ids: HashMap::new(),
        }
    }

    /// The start that tries `patterns`.
    pub fn start(&mut self, patterns: Vec<PatternId>) -> StartId {
        *self.start_ids.entry(patterns).or_insert_with_key(|patterns| {
            self.starts.push(patterns.clone());
            self.starts.len() - 1
        })
    }

    /// A start for patterns that are no rule's spelling.
    pub fn add(
        &mut self,
        sources: impl IntoIterator<Item = Source<'g>>,
        purpose: Purpose,
        span: Span,
    ) -> StartId {
        let first = self.patterns.len();
        self.patterns.extend(sources.into_iter().map(|source| Pattern {
            source,
            exceptions: &[],
            purpose,
            span,
        }));
        self.start((first..self.patterns.len()).collect())
    }
}

/// A tie goes to the rule for which this is less, and then to the earlier rule.
pub fn precedence(rule: &Rule, options: &LexerOptions) -> (Reverse<usize>, bool, bool) {
    let is_pattern = matches!(rule.spelling, Spelling::Pattern(_));
    (Reverse(options.modes[rule.mode].ancestors.len()), is_pattern, rule.conditions.is_empty())
}
