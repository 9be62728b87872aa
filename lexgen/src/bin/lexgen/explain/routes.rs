//! Finds the way that each rule's tokens take, by putting texts that it wins to the fast path.

use std::collections::{BTreeMap, BTreeSet};

use lexgen::internals::advice::Search;
use lexgen::internals::automata::{DEAD, StateId};
use lexgen::internals::grammar::{ModeId, Rule};
use lexgen::internals::plan::{FastPath, Probe};
use lexgen_runtime::tables::{Role, Tables, Verdict, tag};

use super::cause::{Cause, is_situational, yielded_kind};
use crate::inspect::{Subject, some_of};

/// How many of a rule's accepting states give samples.
const MAX_STATES: usize = 2_000;
/// A sample is a shortest text, or one that goes this often round each loop.
const LAPS: [usize; 2] = [0, 3];
/// How many of the rules that contest a character are named.
const MAX_NAMED: usize = 3;

/// The way that a rule's tokens take.
pub struct Route<'s> {
    pub rule: &'s Rule,
    /// Why some leave the fast path, and a text that does.
    pub exit: Option<(Cause, String)>,
    /// Whether others stay on it.
    pub is_partly_fast: bool,
}

/// A route for each rule that can win in `mode`, in file order.
pub fn of_mode(subject: &Subject, mode: ModeId) -> Vec<Route<'_>> {
    let samples = samples(subject, mode);
    let situational = samples.iter().filter(|(rule, _)| is_situational(rule));
    let situational = Vec::from_iter(situational.map(|(rule, texts)| (*rule, texts.as_slice())));
    let contestants = Vec::from_iter((0..128).map(|byte| contestants(subject, &situational, byte)));
    subject.plan.with_tables(|tables| {
        let judge = subject.plan.modes[mode].fast_path.map(|index| Judge {
            subject,
            tables,
            starts: subject.plan.modes[mode].starts.iter().map(|([_, rest], _)| *rest).collect(),
            asks_line: samples.iter().any(|(rule, _)| rule.conditions.at_line_start.is_some()),
            path: &subject.plan.fast_paths[index],
            steady: &tables.fast_paths[index].steady,
            contestants: &contestants,
        });
        samples.iter().map(|(rule, texts)| route(judge.as_ref(), rule, texts)).collect()
    })
}

/// Texts that each rule wins, shortest first. Only a rule that has none in ASCII keeps others.
fn samples(subject: &Subject, mode: ModeId) -> Vec<(&Rule, Vec<String>)> {
    let contest = &subject.plan.contest;
    let search = Search::new(&subject.grammar, contest, &[mode]);
    let mut samples: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for &node in &search.nodes {
        for &pattern in search.matches(node).iter().filter(|&&it| search.hider(node, it).is_none())
        {
            let texts = samples.entry(contest.rules[pattern]).or_default();
            if texts.len() < MAX_STATES * LAPS.len() {
                texts.extend(LAPS.map(|laps| search.text(node, laps)));
            }
        }
    }
    let prefer_ascii = |(rule, mut texts): (usize, Vec<String>)| {
        if texts.iter().any(|text| text.is_ascii()) {
            texts.retain(|text| text.is_ascii());
        }
        (&subject.grammar.rules[rule], texts)
    };
    samples.into_iter().map(prefer_ascii).collect()
}

/// The names of the `situational` rules with a sample that starts with `byte`, or else is empty.
fn contestants(subject: &Subject, situational: &[(&Rule, &[String])], byte: u8) -> String {
    let starting_with = |first: Option<u8>| {
        let starts = |text: &String| text.bytes().next() == first;
        let rules = situational.iter().filter(|(_, texts)| texts.iter().any(starts));
        Some(some_of(rules.map(|(rule, _)| subject.name(rule)), MAX_NAMED))
            .filter(|it| !it.is_empty())
    };
    let all = || some_of(situational.iter().map(|(rule, _)| subject.name(rule)), MAX_NAMED);
    starting_with(Some(byte))
        .or_else(|| starting_with(None))
        .unwrap_or_else(|| format!("one of {}", all()))
}

fn route<'s>(judge: Option<&Judge>, rule: &'s Rule, texts: &[String]) -> Route<'s> {
    let mut route = Route { rule, exit: None, is_partly_fast: false };
    for text in texts {
        let exit = Cause::in_rule(rule)
            .or_else(|| judge.map_or(Some(Cause::NoFastPath), |judge| judge.exit(rule, text)));
        match exit {
            None => route.is_partly_fast = true,
            Some(cause) if route.exit.as_ref().is_none_or(|(worst, _)| cause < *worst) => {
                route.exit = Some((cause, text.clone()));
            }
            Some(_) => {}
        }
    }
    route
}

/// A mode that has a fast path.
struct Judge<'a> {
    subject: &'a Subject,
    tables: &'a Tables<'a>,
    /// Its start states for the rules that do not go `first`.
    starts: BTreeSet<StateId>,
    asks_line: bool,
    path: &'a FastPath,
    /// The first bytes at which the context makes no difference.
    steady: &'a [bool; 256],
    /// For each ASCII byte, the rules to blame if it is not steady.
    contestants: &'a [String],
}

impl Judge<'_> {
    /// Why `text`, which a plain `rule` wins, leaves the fast path. The fast path says whether.
    fn exit(&self, rule: &Rule, text: &str) -> Option<Cause> {
        let kind = yielded_kind(rule).map(|kind| kind as u16);
        let slowly = match text.is_ascii().then(|| self.path.probe(text.as_bytes())) {
            Some(Probe::Dropped) => return None,
            Some(Probe::Candidate(verdict @ Verdict(tag, _)))
                if verdict != Verdict::UNKNOWN
                    && tag & !tag::HIDDEN == kind.unwrap_or(tag::SKIP) =>
            {
                return None;
            }
            Some(Probe::Candidate(_)) => Cause::Unlisted,
            // If its first character has a verdict, the context is not what keeps the text off.
            Some(Probe::Miscut) if self.has_verdict(&text.as_bytes()[..1]) => {
                return Some(Cause::Miscut);
            }
            Some(Probe::Miscut) => Cause::Miscut,
            None => Cause::NotAscii,
        };
        Some(self.in_context(rule, kind, text).unwrap_or(slowly))
    }

    fn has_verdict(&self, text: &[u8]) -> bool {
        matches!(self.path.probe(text), Probe::Candidate(verdict) if verdict != Verdict::UNKNOWN)
    }

    /// What in the context keeps `text` off the fast path, if anything does.
    fn in_context(&self, rule: &Rule, kind: Option<u16>, text: &str) -> Option<Cause> {
        let role = kind
            .filter(|_| !self.tables.roles.is_empty())
            .map(|kind| Role::of(self.tables.roles, kind));
        let first = usize::from(text.as_bytes()[0]);
        if role.is_some_and(|role| role.ends_line) {
            Some(Cause::EndsLine)
        } else if is_situational(rule) || rule.conditions.at_start == Some(true) {
            Some(Cause::Situational)
        } else if role.is_some_and(|role| !role.is_quiet) {
            Some(Cause::Unsettling)
        } else if self.is_tied(text) {
            Some(Cause::Tied)
        } else if self.asks_line && text.contains('\n') {
            Some(Cause::AsksLine)
        } else if self.steady[first] {
            None
        } else {
            self.contestants.get(first).cloned().map(Cause::Contested)
        }
    }

    fn is_tied(&self, text: &str) -> bool {
        let plan = &self.subject.plan;
        let lists_rules = |start: StateId| {
            let end = text.bytes().fold(start, |state, byte| {
                if byte.is_ascii() { plan.machine.next(state, byte) } else { DEAD }
            });
            (tag::FIRST_LISTED..tag::FIRST_BUILT_IN).contains(&plan.machine.states[end].label)
        };
        self.starts.iter().copied().any(lists_rules)
    }
}
