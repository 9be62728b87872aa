//! The nodes and arrows of a mode's automaton, with their labels as plain text.

use std::collections::{BTreeMap, HashMap, HashSet};

use lexgen::internals::automata::{DEAD, StateId};
use lexgen::internals::grammar::ModeId;
use lexgen::internals::plan::Machine;
use lexgen_runtime::tables::{Tables, Tag, tag};

use crate::class::{self, Span};
use crate::inspect::{Subject, some_of};

/// How many conditional rules a start's label names.
const MAX_NAMED: usize = 3;

/// Opens the label of an entry for the rules that do not go `first`.
const START: &str = "start";

/// What a node stands for.
pub enum Node {
    /// A way in, with the rules that set it apart.
    Entry(String),
    /// A state in which nothing has matched.
    Passing,
    /// A state, with what matches there.
    Accepting(String),
}

pub struct Drawing {
    pub nodes: Vec<Node>,
    /// From a node, to a node, on these characters. An entry's arrow has none.
    pub arrows: Vec<(usize, usize, String)>,
}

impl Drawing {
    pub fn new(subject: &Subject, mode: ModeId) -> Self {
        let machine = &subject.plan.machine;
        let entries = entries(subject, mode);
        let states = machine.reachable(&Vec::from_iter(entries.iter().map(|entry| entry.0)));
        let states = Vec::from_iter(states.into_iter().map(|(state, _)| state));
        let numbers: HashMap<StateId, usize> = states.iter().copied().zip(0..).collect();
        let mut nodes: Vec<Node> = subject.plan.with_tables(|tables| {
            states.iter().map(|&state| node(subject, tables, machine.states[state].label)).collect()
        });
        let mut arrows = Vec::new();
        let starts = Vec::from_iter(
            entries
                .iter()
                .filter(|entry| entry.1.starts_with(START))
                .map(|entry| numbers[&entry.0]),
        );
        for (state, label) in entries {
            arrows.push((nodes.len(), numbers[&state], String::new()));
            nodes.push(Node::Entry(label));
        }
        let characters = characters(machine);
        for (from, &state) in states.iter().enumerate() {
            let moves = moves(machine, state, &characters).into_iter();
            arrows.extend(moves.map(|(target, label)| (from, numbers[&target], label)));
        }
        let mut drawing = Self { nodes, arrows };
        drawing.share_arrows(&starts);
        drawing
    }

    /// Starts mostly differ in a few characters, so the arrows that all have are drawn once.
    fn share_arrows(&mut self, starts: &[usize]) {
        let is_start: HashSet<usize> = starts.iter().copied().collect();
        let mut counts: BTreeMap<(usize, String), usize> = BTreeMap::new();
        for (_, to, label) in self.arrows.iter().filter(|arrow| is_start.contains(&arrow.0)) {
            *counts.entry((*to, label.clone())).or_default() += 1;
        }
        counts.retain(|_, count| *count == starts.len());
        if starts.len() < 2 || counts.len() < 2 {
            return;
        }
        let hub = self.nodes.len();
        self.nodes.push(Node::Passing);
        self.arrows.retain(|(from, to, label)| {
            !is_start.contains(from) || !counts.contains_key(&(*to, label.clone()))
        });
        self.arrows.extend(starts.iter().map(|&start| (start, hub, "otherwise".to_owned())));
        self.arrows.extend(counts.into_keys().map(|(to, label)| (hub, to, label)));
    }
}

/// The mode's start states, each labelled with the rules that only some situations try.
fn entries(subject: &Subject, mode: ModeId) -> Vec<(StateId, String)> {
    let contest = &subject.plan.contest;
    let mut seen = HashSet::from([DEAD]);
    let mut entries = Vec::new();
    for (side, word) in [(1, START), (0, "first")] {
        let mut starts = Vec::from_iter(contest.starts[mode].iter().map(|pair| pair[side]));
        starts.sort_unstable();
        starts.dedup();
        let is_everywhere = |pattern| {
            starts.iter().all(|&start| contest.tried[start].binary_search(pattern).is_ok())
        };
        for &start in &starts {
            let state = subject.plan.machine.starts[start];
            if !seen.insert(state) {
                continue;
            }
            let own = contest.tried[start].iter().filter(|pattern| !is_everywhere(pattern));
            let own =
                own.map(|&pattern| subject.name(&subject.grammar.rules[contest.rules[pattern]]));
            let own = some_of(own, MAX_NAMED);
            entries.push((
                state,
                if own.is_empty() { word.into() } else { format!("{word} with {own}") },
            ));
        }
    }
    entries
}

/// Where rules have tests, a state lists them in the order that they are tried.
fn node(subject: &Subject, tables: &Tables, label: Tag) -> Node {
    let name = |tag: Tag| match tag {
        tag::SKIP => "%skip",
        _ => &subject.grammar.kind(tables.kind(tag).into()).name,
    };
    let listed = |&index: &u16| {
        let rule = &tables.rules[usize::from(index)];
        let doubt = if rule.tests.is_empty() && rule.text.is_none() { "" } else { "?" };
        let closer = if rule.closer.is_some() { " .." } else { "" };
        format!("{}{doubt}{closer}", name(rule.tag))
    };
    match tables.choices.get(usize::from(label.wrapping_sub(tag::FIRST_LISTED))) {
        Some(choice) => Node::Accepting(Vec::from_iter(choice.iter().map(listed)).join(", ")),
        None if label == tag::NONE => Node::Passing,
        None => Node::Accepting(name(label).to_owned()),
    }
}

/// The characters of each column.
fn characters(machine: &Machine) -> Vec<Vec<Span>> {
    let alphabet = &machine.alphabet;
    let starts = (0..).zip(alphabet.ascii.iter().copied()).chain(alphabet.unicode.iter().copied());
    let ends = starts.clone().skip(1).map(|(start, _)| start).chain([class::END]);
    let mut characters = vec![Vec::new(); alphabet.columns];
    starts.zip(ends).for_each(|((start, column), end)| characters[column].push((start, end)));
    characters
}

/// Each successor of `state`, and the characters that lead to it.
fn moves(machine: &Machine, state: StateId, characters: &[Vec<Span>]) -> Vec<(StateId, String)> {
    let mut by_target: BTreeMap<StateId, Vec<Span>> = BTreeMap::new();
    for run in machine.states[state].runs.iter().filter(|run| run.target != DEAD) {
        let spans = characters[run.columns.clone()].iter().flatten();
        by_target.entry(run.target).or_default().extend(spans);
    }
    let label = |(target, mut spans): (StateId, Vec<Span>)| {
        spans.sort_unstable();
        (target, class::describe(spans))
    };
    by_target.into_iter().map(label).collect()
}
