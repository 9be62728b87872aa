//! Visits every text that a rule matches, shortest first, and says which rule gets it.
//!
//! A *node* stands for the texts that lead to one state of the automaton. Rules that go `first`
//! have states of their own, so a node also says how far those have got on the same text.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use crate::automata::{Column, DEAD, Dfa, PatternId, StateId};
use crate::grammar::{Grammar, LookAhead, ModeId, Rule, Spelling};
use crate::plan::Contest;

/// Past this many nodes with a live rival, further rivals are ignored, which only adds winners.
const MAX_RIVALLED: usize = 500_000;

/// The transitions and matches that one check may look at, besides those of the search itself.
const MAX_STEPS: usize = 3_000_000;

/// Bounds the work of a check, which says nothing of what it has not reached by then.
#[derive(Default)]
pub(super) struct Budget {
    spent: usize,
}

impl Budget {
    pub(super) fn spend(&mut self, steps: usize) -> Option<()> {
        self.spent = self.spent.saturating_add(steps);
        (self.spent <= MAX_STEPS).then_some(())
    }
}

/// How far the rules that go `first` have got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Rival {
    At(StateId),
    /// This one has matched, whatever follows.
    Won(PatternId),
}

const NO_RIVAL: Rival = Rival::At(DEAD);

/// A set of texts that every rule treats alike.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub(super) state: StateId,
    rival: Rival,
    /// The index of the node one character earlier on a shortest text.
    parent: Option<usize>,
}

impl Node {
    /// Whether a rule that goes `first` has matched the start of these texts.
    pub(super) fn is_taken_by_first(self) -> bool {
        matches!(self.rival, Rival::Won(_))
    }
}

/// The nodes of some modes.
pub struct Search<'g> {
    grammar: &'g Grammar,
    contest: &'g Contest,
    /// The nodes, in order of their shortest text's length.
    pub nodes: Vec<Node>,
}

impl<'g> Search<'g> {
    /// Searches `modes`, in every situation.
    pub fn new(grammar: &'g Grammar, contest: &'g Contest, modes: &[ModeId]) -> Self {
        let mut search = Self { grammar, contest, nodes: Vec::new() };
        let mut seen = vec![false; contest.matches.len()];
        let mut seen_rivalled = HashSet::new();
        let mut visit = |nodes: &mut Vec<Node>, state: StateId, rival, parent| {
            let rival = if seen_rivalled.len() < MAX_RIVALLED { rival } else { NO_RIVAL };
            let is_new = match rival {
                NO_RIVAL => !std::mem::replace(&mut seen[state], true),
                _ => seen_rivalled.insert((state, rival)),
            };
            if is_new {
                nodes.push(Node { state, rival, parent });
            }
        };
        for pair in BTreeSet::from_iter(modes.iter().flat_map(|&mode| &contest.starts[mode])) {
            let [first, rest] = pair.map(|start| contest.automaton.starts[start]);
            visit(&mut search.nodes, first, NO_RIVAL, None);
            visit(&mut search.nodes, rest, Rival::At(first), None);
        }
        let mut nodes = std::mem::take(&mut search.nodes);
        let mut done = 0;
        while let Some(&node) = nodes.get(done) {
            search.moves(node, |_, state, rival| visit(&mut nodes, state, rival, Some(done)));
            done += 1;
        }
        Self { nodes, ..search }
    }

    /// The rule whose pattern this is.
    pub fn rule(&self, pattern: PatternId) -> &'g Rule {
        &self.grammar.rules[self.contest.rules[pattern]]
    }

    /// The patterns that match the texts of `node`.
    pub fn matches(&self, node: Node) -> &'g [PatternId] {
        self.matches_at(node.state)
    }

    /// The patterns that match at `state`, in the order that breaks ties.
    pub(super) fn matches_at(&self, state: StateId) -> &'g [PatternId] {
        &self.contest.matches[state]
    }

    pub(super) fn automaton(&self) -> &'g Dfa<impl Sized + use<>> {
        &self.contest.automaton
    }

    /// The states in which a match can start.
    pub(super) fn starts(&self) -> BTreeSet<StateId> {
        self.nodes.iter().take_while(|node| node.parent.is_none()).map(|node| node.state).collect()
    }

    /// The state in which the shortest text of `node` starts.
    pub(super) fn start_of(&self, node: Node) -> StateId {
        let way = std::iter::successors(Some(node), |node| Some(self.nodes[node.parent?]));
        way.last().unwrap_or(node).state
    }

    /// The pattern that always takes the texts of `node` from `pattern`, which matches them.
    pub fn hider(&self, node: Node, pattern: PatternId) -> Option<PatternId> {
        if let Rival::Won(rival) = node.rival {
            return Some(rival);
        }
        self.tie_winner(node.state, pattern)
    }

    /// The pattern that always wins the tie with `pattern` at `state`.
    pub(super) fn tie_winner(&self, state: StateId, pattern: PatternId) -> Option<PatternId> {
        let mut ahead =
            self.matches_at(state).iter().copied().take_while(|&other| other != pattern);
        ahead.find(|&other| passes_whenever(self.rule(other), Some(self.rule(pattern))))
    }

    /// A text of `node` that goes `laps` times round each loop on a shortest one's way.
    pub fn text(&self, node: Node, laps: usize) -> String {
        let mut reversed = Vec::new();
        let mut node = node;
        while let Some(parent) = node.parent.map(|parent| self.nodes[parent]) {
            if laps > 0 {
                reversed.extend(self.step(node, node).into_iter().cycle().take(laps));
            }
            reversed.extend(self.step(parent, node));
            node = parent;
        }
        reversed.into_iter().rev().collect()
    }

    /// The most readable character that leads from one node to another.
    fn step(&self, from: Node, to: Node) -> Option<char> {
        let mut ways = Vec::new();
        self.moves(from, |columns, state, rival| {
            ways.extend((state == to.state && rival == to.rival).then_some(columns));
        });
        self.most_readable(&ways, u128::MAX)
    }

    /// The most readable character that leads from one state to another. Of ASCII, only the
    /// characters in `allowed` count.
    pub(super) fn character(&self, from: StateId, to: StateId, allowed: u128) -> Option<char> {
        let runs = self.contest.automaton.states[from].runs.iter().filter(|run| run.target == to);
        self.most_readable(&Vec::from_iter(runs.map(|run| run.columns.clone())), allowed)
    }

    fn most_readable(&self, ways: &[Range<Column>], allowed: u128) -> Option<char> {
        let alphabet = &self.contest.automaton.alphabet;
        let ascii = allowed & ways.iter().fold(0, |all, columns| all | alphabet.ascii_in(columns));
        let preferred = [b'a'..=b'z', b'0'..=b'9', b'A'..=b'Z', b'!'..=b'~', b' '..=b' ', 0..=127];
        let byte = preferred.into_iter().flatten().find(|byte| ascii >> byte & 1 != 0);
        byte.map(char::from).or_else(|| {
            let leads = |column| ways.iter().any(|columns| columns.contains(column));
            char::from_u32(alphabet.unicode.iter().find(|(_, column)| leads(column))?.0)
        })
    }

    /// Calls `each` with the columns on which `node` has a successor, and that successor.
    fn moves(&self, node: Node, mut each: impl FnMut(Range<Column>, StateId, Rival)) {
        let states = &self.contest.automaton.states;
        for run in states[node.state].runs.iter().filter(|run| run.target != DEAD) {
            let Rival::At(rival @ 1..) = node.rival else {
                each(run.columns.clone(), run.target, node.rival);
                continue;
            };
            let Range { start, end } = run.columns;
            let others = &states[rival].runs;
            let others = &others[others.partition_point(|other| other.columns.end <= start)..];
            for other in others.iter().take_while(|other| other.columns.start < end) {
                let shared = start.max(other.columns.start)..end.min(other.columns.end);
                each(shared, run.target, self.rival_at(other.target));
            }
        }
    }

    fn rival_at(&self, state: StateId) -> Rival {
        let mut matches = self.contest.matches[state].iter().copied();
        let sure = matches.find(|&pattern| passes_whenever(self.rule(pattern), None));
        sure.map_or(Rival::At(state), Rival::Won)
    }
}

/// Whether a match of `rule` passes its tests whenever a match of the same text by `other` does
/// or, with no other, always. The conditions that choose a start are settled already.
pub(super) fn passes_whenever(rule: &Rule, other: Option<&Rule>) -> bool {
    let (own, other) = (&rule.conditions, other.map(|other| &other.conditions));
    let is_shared = |ahead: &LookAhead| {
        let mut others = other.iter().flat_map(|other| &other.before);
        others.any(|it| it.negated == ahead.negated && it.spellings == ahead.spellings)
    };
    // A zero-width rule gives way once it has fired.
    !rule.is_zero_width()
        && !matches!(rule.spelling, Spelling::Template(_))
        && (own.at_end.is_none() || other.is_some_and(|other| other.at_end == own.at_end))
        && own.before.iter().all(is_shared)
        && own.hooks.iter().all(|hook| other.is_some_and(|other| other.hooks.contains(hook)))
}
