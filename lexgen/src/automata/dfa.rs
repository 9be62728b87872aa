//! The deterministic automaton.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Alphabet, Column};

/// A state's index in [`Dfa::states`].
pub type StateId = usize;

/// The state from which nothing matches.
pub const DEAD: StateId = 0;

/// A deterministic automaton whose states carry a label of type `L`.
#[derive(Clone, Debug)]
pub struct Dfa<L> {
    /// Maps characters to columns.
    pub alphabet: Alphabet,
    /// The states, [`DEAD`] first.
    pub states: Vec<State<L>>,
    /// The start states, in the order asked for.
    pub starts: Vec<StateId>,
}

/// One state.
#[derive(Clone, Debug)]
pub struct State<L> {
    /// What matches here.
    pub label: L,
    /// Its transitions, covering every column in order. Runs, rather than a successor for each
    /// column, keep the cost of a state apart from the size of the alphabet.
    pub runs: Vec<Run>,
    /// Whether it lies on the way through a literal.
    pub in_literal: bool,
}

/// Neighbouring columns with one successor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The columns.
    pub columns: Range<Column>,
    /// Their successor.
    pub target: StateId,
}

/// Appends a run, joining it to the last one if they agree.
pub(super) fn extend_runs(runs: &mut Vec<Run>, run: Run) {
    match runs.last_mut() {
        Some(last) if last.target == run.target => last.columns.end = run.columns.end,
        _ => runs.push(run),
    }
}

impl<L> State<L> {
    /// The successor on a character of `column`.
    pub fn next(&self, column: Column) -> StateId {
        self.runs[self.runs.partition_point(|run| run.columns.end <= column)].target
    }

    /// Its runs, with each successor replaced.
    pub fn runs_through(&self, replacement: &[StateId]) -> Vec<Run> {
        let mut runs = Vec::with_capacity(self.runs.len());
        for run in &self.runs {
            extend_runs(
                &mut runs,
                Run { columns: run.columns.clone(), target: replacement[run.target] },
            );
        }
        runs
    }
}

impl<L> Dfa<L> {
    /// The same automaton with other labels.
    pub fn relabel<M>(self, mut label: impl FnMut(L) -> M) -> Dfa<M> {
        let relabel = |state: State<L>| State {
            label: label(state.label),
            runs: state.runs,
            in_literal: state.in_literal,
        };
        Dfa {
            alphabet: self.alphabet,
            states: self.states.into_iter().map(relabel).collect(),
            starts: self.starts,
        }
    }

    /// The successor of `state` on an ASCII character.
    pub fn next(&self, state: StateId, byte: u8) -> StateId {
        self.states[state].next(self.alphabet.ascii[usize::from(byte)])
    }

    /// The ASCII characters on which the successor of `state` passes `test`, a bit for each.
    pub fn ascii_where(&self, state: StateId, test: impl Fn(StateId) -> bool) -> u128 {
        let runs = self.states[state].runs.iter().filter(|run| test(run.target));
        runs.fold(0, |bytes, run| bytes | self.alphabet.ascii_in(&run.columns))
    }

    /// The successors of `state` on characters that are not ASCII.
    pub fn unicode_targets(&self, state: StateId) -> impl Iterator<Item = StateId> + '_ {
        let runs = self.states[state].runs.iter();
        runs.filter(|run| self.alphabet.has_unicode(&run.columns)).map(|run| run.target)
    }

    /// For each state, the states with a transition to it.
    pub fn predecessors(&self) -> Vec<Vec<StateId>> {
        let mut predecessors = vec![Vec::new(); self.states.len()];
        for (id, state) in self.states.iter().enumerate() {
            state.runs.iter().for_each(|run| predecessors[run.target].push(id));
        }
        predecessors
    }

    /// For each state, whether it or one that it can reach has a label that passes `test`.
    pub fn leading_to(&self, test: impl Fn(&L) -> bool) -> Vec<bool> {
        let predecessors = self.predecessors();
        let mut leads: Vec<bool> = self.states.iter().map(|state| test(&state.label)).collect();
        let mut found: Vec<_> = (0..leads.len()).filter(|&state| leads[state]).collect();
        while let Some(state) = found.pop() {
            found.extend(
                predecessors[state]
                    .iter()
                    .filter(|&&before| !std::mem::replace(&mut leads[before], true)),
            );
        }
        leads
    }

    /// Every state that can be reached from `starts`, nearest first, with its distance.
    pub fn reachable(&self, starts: &[StateId]) -> Vec<(StateId, usize)> {
        let mut seen = vec![false; self.states.len()];
        seen[DEAD] = true;
        let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0)).collect();
        let mut found = Vec::new();
        while let Some((state, distance)) = queue.pop_front() {
            if !std::mem::replace(&mut seen[state], true) {
                found.push((state, distance));
                let unseen = self.states[state].runs.iter().filter(|run| !seen[run.target]);
                queue.extend(unseen.map(|run| (run.target, distance + 1)));
            }
        }
        found
    }
}
