//! The subset construction.
//!
//! A state is the list of nodes that are alive. For most patterns their order means nothing, and
//! they are sorted. A lazy pattern's nodes stay in order of preference, and once one matches, the
//! less preferred are dropped. So the last match along a path is the one that `regex` finds. If
//! that match may fail a test, they stay, and the state is a fork between keeping and dropping them.

use std::collections::HashMap;
use std::rc::Rc;

use super::dfa::extend_runs;
use super::nfa::{Nfa, Node, NodeId};
use super::{DEAD, Dfa, Fork, Matches, PatternId, Run, State, StateId, TooLarge};

/// Bounds time and memory where states are few but large, as for `(a?){5000}`.
const WORK_PER_STATE: usize = 200;
/// Few patterns are alive inside a literal, so its states get less.
const WORK_PER_LITERAL_STATE: usize = 50;

pub(super) fn determinize(
    nfa: &Nfa,
    starts: &[Vec<PatternId>],
    max_states: usize,
) -> Result<Dfa<Matches>, TooLarge> {
    let literals = nfa.patterns.iter().filter(|pattern| pattern.is_literal);
    let literal_states: usize = literals.map(|pattern| pattern.nodes.len()).sum();
    let max_work = (max_states.saturating_mul(WORK_PER_STATE))
        .saturating_add(literal_states * WORK_PER_LITERAL_STATE);
    let max_states = max_states.saturating_add(literal_states);
    let mut subsets = Subsets {
        nfa,
        list: Vec::new(),
        ids: HashMap::new(),
        visits: vec![0; nfa.nodes.len()],
        visit: 0,
        work: 0,
        max_work,
    };
    subsets.state_after(&[]);
    let start = |patterns: &Vec<PatternId>| {
        let entries: Vec<_> = patterns.iter().map(|&id| nfa.patterns[id].entry).collect();
        subsets.spend(0).map(|()| subsets.state_after(&entries))
    };
    let mut starts: Vec<_> = starts.iter().map(start).collect::<Result<_, _>>()?;

    let mut states = Vec::new();
    while let Some(subset) = subsets.list.get(states.len()).cloned() {
        if subsets.list.len() > max_states {
            return Err(subsets.culprit());
        }
        let matches = subset.iter().filter(|&&node| matches!(nfa.nodes[node], Node::Match));
        let in_literal = subset.iter().any(|&node| nfa.patterns[nfa.owners[node]].is_literal);
        // Other states take a full row in the tables.
        subsets.spend(if in_literal { 0 } else { nfa.alphabet.columns })?;
        states.push(State {
            label: Matches {
                patterns: matches.map(|&node| nfa.owners[node]).collect(),
                fork: subsets.fork(&subset, &mut starts),
            },
            runs: subsets.runs(&subset)?,
            in_literal,
        });
    }
    Ok(Dfa { alphabet: nfa.alphabet.clone(), states, starts })
}

struct Subsets<'n> {
    nfa: &'n Nfa,
    list: Vec<Rc<[NodeId]>>,
    ids: HashMap<Rc<[NodeId]>, StateId>,
    /// The last `visit` to reach each node.
    visits: Vec<usize>,
    visit: usize,
    work: usize,
    max_work: usize,
}

impl Subsets<'_> {
    /// Counts `work` that is about to be done, and fails if too much has been.
    fn spend(&mut self, work: usize) -> Result<(), TooLarge> {
        self.work += work;
        if self.work > self.max_work { Err(self.culprit()) } else { Ok(()) }
    }

    fn runs(&mut self, subset: &[NodeId]) -> Result<Vec<Run>, TooLarge> {
        let nfa = self.nfa;
        let mut reads = Vec::new();
        let mut cuts = vec![0, nfa.alphabet.columns];
        for &node in subset {
            if let Node::Read { set, next } = nfa.nodes[node] {
                // Each range will cost a step at least, and its memory is taken here.
                if reads.len() > self.max_work - self.work.min(self.max_work) {
                    return Err(self.culprit());
                }
                for columns in &nfa.sets[set] {
                    reads.push((columns, next));
                    cuts.extend([columns.start, columns.end]);
                }
            }
        }
        cuts.sort_unstable();
        cuts.dedup();

        let mut moves = vec![Vec::new(); cuts.len() - 1];
        for (columns, next) in reads {
            let mut piece = cuts.partition_point(|&cut| cut < columns.start);
            while cuts[piece] < columns.end {
                moves[piece].push(next);
                piece += 1;
                self.spend(1)?;
            }
        }
        let mut runs = Vec::new();
        // Pieces mostly repeat the last move that was not a literal's own.
        let mut recent: [(&[NodeId], StateId); 2] = [(&[], DEAD); 2];
        for (piece, nodes) in moves.iter().enumerate() {
            let target = match recent.iter().find(|(known, _)| known == nodes) {
                _ if nodes.is_empty() => DEAD,
                Some(&(_, target)) => target,
                None => {
                    self.spend(0)?;
                    recent = [(nodes, self.state_after(nodes)), recent[0]];
                    recent[0].1
                }
            };
            extend_runs(&mut runs, Run { columns: cuts[piece]..cuts[piece + 1], target });
        }
        Ok(runs)
    }

    /// The state of the nodes that `seeds` lead to without reading.
    fn state_after(&mut self, seeds: &[NodeId]) -> StateId {
        let nfa = self.nfa;
        self.visit += 1;
        let (mut subset, mut vetoed) = (Vec::new(), Vec::new());
        let mut stack: Vec<_> = seeds.iter().rev().copied().collect();
        while let Some(node) = stack.pop() {
            self.work += 1;
            let pattern = &nfa.patterns[nfa.owners[node]];
            let has_matched = pattern.is_lazy
                && !pattern.is_tested
                && self.visits[pattern.nodes.start] == self.visit;
            if has_matched || self.visits[node] == self.visit {
                continue;
            }
            self.visits[node] = self.visit;
            match &nfa.nodes[node] {
                Node::Fork(branches) => stack.extend(branches.iter().rev()),
                Node::Match if pattern.is_look_ahead => {
                    subset = vec![node];
                    break;
                }
                Node::Veto => vetoed.push(pattern.nodes.start),
                Node::Read { .. } | Node::Match => subset.push(node),
            }
        }
        vetoed.sort_unstable();
        subset.retain(|node| vetoed.binary_search(node).is_err());
        subset.sort_by_key(|&node| {
            let pattern = &nfa.patterns[nfa.owners[node]];
            if pattern.is_lazy { pattern.nodes.start } else { node }
        });
        self.state_of(subset)
    }

    /// The fork at the first match in `subset` that less preferred nodes follow.
    fn fork(&mut self, subset: &[NodeId], starts: &mut Vec<StateId>) -> Option<Fork> {
        let nfa = self.nfa;
        let place = subset.windows(2).position(|pair| {
            let owner = nfa.owners[pair[0]];
            matches!(nfa.nodes[pair[0]], Node::Match)
                && nfa.patterns[owner].is_lazy
                && nfa.owners[pair[1]] == owner
        })?;
        let (pattern, after) = (nfa.owners[subset[place]], &subset[place + 1..]);
        let others = &after[after.partition_point(|&node| nfa.owners[node] == pattern)..];
        self.work += 2 * subset.len();
        let branches = [[&subset[..=place], others], [&subset[..place], after]];
        starts.extend(branches.map(|nodes| self.state_of(nodes.concat())));
        Some(Fork { pattern, starts: [starts.len() - 2, starts.len() - 1] })
    }

    fn state_of(&mut self, subset: Vec<NodeId>) -> StateId {
        *self.ids.entry(subset.into()).or_insert_with_key(|subset| {
            self.list.push(Rc::clone(subset));
            self.list.len() - 1
        })
    }

    /// The pattern whose own nodes take the most forms in the newest states.
    fn culprit(&self) -> TooLarge {
        let owner = |node: &NodeId| self.nfa.owners[*node];
        let newest = self.list.iter().rev().take(1000);
        let mut forms: Vec<_> =
            newest.flat_map(|subset| subset.chunk_by(|a, b| owner(a) == owner(b))).collect();
        forms.sort_unstable();
        forms.dedup();
        let by_pattern = forms.chunk_by(|a, b| owner(&a[0]) == owner(&b[0]));
        TooLarge(by_pattern.max_by_key(|forms| forms.len()).map_or(0, |forms| owner(&forms[0][0])))
    }
}
