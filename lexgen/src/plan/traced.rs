//! A plan that gives the same tokens, but whose matches tell which rule made them.
//!
//! Rules that share a tag are listed, so each has an outcome of its own. Each also gets a start of
//! its own, from which the engine can try it alone.

use std::collections::{HashMap, HashSet};

use lexgen_runtime::tables::Tag;
use lexgen_runtime::trace::Probe;

use super::rules::{Listed, Outcome, has_tests, listed_tag};
use super::{Plan, Request};
use crate::automata::{self, Purpose};
use crate::diagnostics::Diagnostic;
use crate::grammar::{Grammar, LexerOptions, Rule};

/// Beside the rules together, the automaton holds each one alone, and each spelling alone.
const GROWTH: usize = 3;

/// A plan to trace with.
#[derive(Debug)]
pub struct Traced {
    /// The plan.
    pub plan: Plan,
    /// Each rule's index in the grammar and its probe, in the order that breaks ties.
    pub probes: Vec<(usize, Probe)>,
    rules: HashMap<Tag, usize>,
}

impl Traced {
    /// That of a `grammar` whose plain plan is within `max_states`.
    ///
    /// # Errors
    ///
    /// If telling the rules apart passes a limit.
    pub fn new(
        grammar: &Grammar,
        options: &LexerOptions,
        max_states: usize,
    ) -> Result<Self, Diagnostic> {
        let mut request = Request::new(grammar, options)?;
        let outcomes = request.tell_rules_apart();
        let starts = request.add_lone_starts();
        let max_states = max_states.saturating_mul(GROWTH);
        let patterns = &request.patterns;
        let automaton = automata::build(&patterns.patterns, &patterns.starts, max_states)?;
        let plan = Plan::new(request, automaton, max_states)?;

        let probe = |((&rule, outcome), starts): ((_, _), [usize; 2])| {
            let [alone, bare] = starts.map(|start| plan.layout.ids[plan.machine.starts[start]]);
            (rule, Probe { alone, bare, outcome })
        };
        let probes: Vec<_> =
            plan.contest.rules.iter().zip(outcomes).zip(starts).map(probe).collect();
        let mut rules: HashMap<_, _> =
            probes.iter().map(|&(rule, probe)| (probe.outcome, rule)).collect();
        // A plain rule is also listed where it stands behind one that has tests.
        for (index, listed) in plan.rules.listed.iter().enumerate() {
            if listed.written.is_none() {
                rules.insert(listed_tag(index), rules[&listed.tag]);
            }
        }
        Ok(Self { plan, probes, rules })
    }

    /// The index in the grammar of the rule whose matches have this outcome.
    pub fn rule(&self, outcome: Tag) -> Option<usize> {
        self.rules.get(&outcome).copied()
    }
}

impl Request<'_> {
    /// Lists each plain rule but the first with its tag, and returns the outcome of every rule.
    fn tell_rules_apart(&mut self) -> Vec<Tag> {
        let (listed, mut taken) = (&mut self.rules.listed, HashSet::new());
        let own = |(outcome, &rule): (&mut Outcome, &&Rule)| match *outcome {
            Outcome::Plain(tag) if taken.insert(tag) => tag,
            Outcome::Plain(tag) => {
                *outcome = Outcome::Listed(listed.len() as u16);
                listed.push(Listed::plain(tag, rule));
                listed_tag(listed.len() - 1)
            }
            Outcome::Listed(index) => listed_tag(index.into()),
        };
        self.rules.outcomes.iter_mut().zip(&self.patterns.rules).map(own).collect()
    }

    /// For each rule, a start for it alone and one for its bare spelling.
    fn add_lone_starts(&mut self) -> Vec<[usize; 2]> {
        let patterns = &mut self.patterns;
        let starts = (0..patterns.rules.len()).map(|id| {
            let (rule, alone) = (patterns.rules[id], patterns.start(vec![id]));
            if has_tests(rule) || !rule.exceptions.is_empty() {
                [alone, patterns.add([(&rule.spelling).into()], Purpose::Token, rule.span)]
            } else {
                [alone, alone]
            }
        });
        starts.collect()
    }
}
