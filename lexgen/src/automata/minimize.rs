//! Merges the states that no input tells apart.
//!
//! States start in one block for each label, and a block splits when its states' runs lead to
//! different blocks. As in Hopcroft's algorithm, the largest part keeps the block's number, and
//! only predecessors of the states that moved are looked at again. So a state moves O(log n) times.

use std::collections::HashMap;
use std::hash::Hash;

use super::{DEAD, Dfa, Run, State, StateId};

type BlockId = usize;

impl<L: Clone + Eq + Hash> Dfa<L> {
    /// The smallest automaton with the same labels on the same inputs, nearest states first.
    pub fn minimize(&self) -> Self {
        let mut partition = Partition::by_label(&self.states);
        let predecessors = self.predecessors();

        let mut suspects: Vec<StateId> = (0..self.states.len()).collect();
        while !suspects.is_empty() {
            let splits = partition.splits(suspects, &self.states);
            let moved = splits.into_iter().flat_map(|parts| partition.split(parts));
            suspects = moved.flat_map(|state| &predecessors[state]).copied().collect();
        }
        self.merge(&partition)
    }

    /// For each state, a number that it shares with those in which the same texts lead to labels
    /// that pass `test`.
    pub fn same_texts(&self, test: impl Fn(&L) -> bool) -> Vec<usize> {
        let all = Self { starts: (0..self.states.len()).collect(), ..self.clone() };
        all.relabel(|label| test(&label)).minimize().starts
    }

    fn merge(&self, partition: &Partition) -> Self {
        let mut ids = vec![None; partition.blocks.len()];
        let mut kept = Vec::new();
        let nearest_first = self.reachable(&self.starts).into_iter().map(|(state, _)| state);
        for state in [DEAD].into_iter().chain(nearest_first) {
            ids[partition.block_of[state]].get_or_insert_with(|| {
                kept.push(&self.states[state]);
                kept.len() - 1
            });
        }
        let new_ids: Vec<_> =
            partition.block_of.iter().map(|&block| ids[block].unwrap_or(DEAD)).collect();
        let merged = |state: &State<L>| State {
            label: state.label.clone(),
            runs: state.runs_through(&new_ids),
            in_literal: state.in_literal,
        };
        Self {
            states: kept.into_iter().map(merged).collect(),
            starts: self.starts.iter().map(|&start| new_ids[start]).collect(),
            alphabet: self.alphabet.clone(),
        }
    }
}

struct Partition {
    blocks: Vec<Vec<StateId>>,
    block_of: Vec<BlockId>,
    /// Each state's index in its block.
    place: Vec<usize>,
}

impl Partition {
    fn by_label<L: Eq + Hash>(states: &[State<L>]) -> Self {
        let mut partition = Self {
            blocks: Vec::new(),
            block_of: vec![0; states.len()],
            place: vec![0; states.len()],
        };
        let mut blocks = HashMap::new();
        for (id, state) in states.iter().enumerate() {
            let block = *blocks.entry(&state.label).or_insert_with(|| partition.add_block());
            partition.insert(id, block);
        }
        partition
    }

    /// For each block, its `suspects` grouped by where they lead. A suspect leads to a block made
    /// in the last round, so it differs from every state that is not one.
    fn splits<L>(&self, mut suspects: Vec<StateId>, states: &[State<L>]) -> Vec<Vec<Vec<StateId>>> {
        suspects.retain(|&state| self.blocks[self.block_of[state]].len() > 1);
        suspects.sort_unstable_by_key(|&state| (self.block_of[state], state));
        suspects.dedup();
        let group = |suspects: &[StateId]| {
            let mut parts: HashMap<Vec<Run>, Vec<StateId>> = HashMap::new();
            for &state in suspects {
                parts.entry(states[state].runs_through(&self.block_of)).or_default().push(state);
            }
            parts.into_values().collect()
        };
        suspects.chunk_by(|&a, &b| self.block_of[a] == self.block_of[b]).map(group).collect()
    }

    /// Splits a block into `parts` and the rest, and returns the states that moved.
    fn split(&mut self, mut parts: Vec<Vec<StateId>>) -> Vec<StateId> {
        let block = self.block_of[parts[0][0]];
        parts.iter().flatten().for_each(|&state| self.remove(state));
        let largest = (0..parts.len()).max_by_key(|&part| parts[part].len()).unwrap_or(0);
        if parts[largest].len() > self.blocks[block].len() {
            let rest = std::mem::take(&mut self.blocks[block]);
            std::mem::replace(&mut parts[largest], rest)
                .into_iter()
                .for_each(|state| self.insert(state, block));
        }
        for part in parts.iter().filter(|part| !part.is_empty()) {
            let block = self.add_block();
            part.iter().for_each(|&state| self.insert(state, block));
        }
        parts.concat()
    }

    fn add_block(&mut self) -> BlockId {
        self.blocks.push(Vec::new());
        self.blocks.len() - 1
    }

    fn insert(&mut self, state: StateId, block: BlockId) {
        (self.block_of[state], self.place[state]) = (block, self.blocks[block].len());
        self.blocks[block].push(state);
    }

    fn remove(&mut self, state: StateId) {
        let (block, place) = (&mut self.blocks[self.block_of[state]], self.place[state]);
        block.swap_remove(place);
        if let Some(&shifted) = block.get(place) {
            self.place[shifted] = place;
        }
    }
}
