//! Runs the automaton over every candidate that the shapes allow.
//!
//! A *node* pairs a shape with a state, so it stands for all the candidates that reach both. The
//! nodes form a small graph, which answers for endless sets of candidates at once.

use std::collections::HashMap;

use lexgen_runtime::tables::Tag;

use super::View;
use super::shapes::{Shape, Shapes};
use crate::automata::{DEAD, StateId};
use crate::plan::bytes::{Bytes, members};

/// Past this, further candidates are left to the automaton. No hash table could list them.
const MAX_NODES: usize = 6000;

pub type NodeId = usize;

/// The characters that could make a token longer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extenders {
    pub ascii: Bytes,
    pub unicode: bool,
}

impl Extenders {
    pub fn union(self, other: Self) -> Self {
        Self { ascii: self.ascii | other.ascii, unicode: self.unicode || other.unicode }
    }
}

/// What the automaton says of a set of candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The set is empty.
    Nothing,
    /// Each is this token, unless one of these characters follows.
    Token(Tag, Extenders),
    /// Only running the automaton can tell.
    Unknown,
}

impl Answer {
    /// The answer for both sets together.
    pub fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, answer) | (answer, Self::Nothing) => answer,
            (Self::Token(a, these), Self::Token(b, those)) if a == b => {
                Self::Token(a, these.union(those))
            }
            _ => Self::Unknown,
        }
    }

    /// Whether this answer is right for the candidates of `other` too.
    pub fn covers(self, other: Self) -> bool {
        self.join(other) == self
    }
}

pub struct Node {
    pub shape: Shape,
    pub state: StateId,
    /// The successors, each with the bytes that lead to it.
    pub edges: Vec<(Bytes, NodeId)>,
    /// For the candidates that end here.
    pub here: Answer,
    /// For those that end here or further on.
    pub onward: Answer,
    /// For those of them that end past a cycle, which are too many to list.
    pub bulk: Answer,
    /// Whether this node lies on or past a cycle.
    pub is_endless: bool,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    /// The node after each first byte.
    pub firsts: Vec<NodeId>,
}

impl Graph {
    pub fn new(view: &View, shapes: &Shapes) -> Self {
        let mut pairs: Vec<(Shape, StateId)> = Vec::new();
        let mut ids = HashMap::new();
        let mut intern = |pairs: &mut Vec<_>, shape: Shape, state: StateId| {
            let is_affordable = pairs.len() < MAX_NODES || ids.contains_key(&(shape, state));
            let pair = (shape, if is_affordable { state } else { DEAD });
            *ids.entry(pair).or_insert_with(|| {
                pairs.push(pair);
                pairs.len() - 1
            })
        };
        let firsts =
            (0..128).map(|byte| intern(&mut pairs, shapes.first(byte), view.first(byte))).collect();

        let mut nodes = Vec::new();
        while let Some(&(shape, state)) = pairs.get(nodes.len()) {
            let mut moves: Vec<(Bytes, Shape, StateId)> = Vec::new();
            for run in &view.dfa.states[state].runs {
                for byte in
                    members(view.dfa.alphabet.ascii_in(&run.columns) & shapes.continues(shape))
                {
                    let next = shapes.next(shape, byte);
                    match moves.iter_mut().rfind(|known| known.2 == run.target && known.1 == next) {
                        Some(known) => known.0 |= 1 << byte,
                        None => moves.push((1 << byte, next, run.target)),
                    }
                }
            }
            let edges = moves
                .into_iter()
                .map(|(bytes, shape, state)| (bytes, intern(&mut pairs, shape, state)));
            let (edges, here) = (edges.collect(), answer(view, shapes, shape, state));
            nodes.push(Node {
                shape,
                state,
                edges,
                here,
                onward: here,
                bulk: Answer::Nothing,
                is_endless: true,
            });
        }
        let mut graph = Self { nodes, firsts };
        graph.find_endless();
        graph.look_onward();
        graph
    }

    /// Peels off the nodes that no cycle leads to.
    fn find_endless(&mut self) {
        let mut incoming = vec![0; self.nodes.len()];
        self.nodes
            .iter()
            .flat_map(|node| &node.edges)
            .for_each(|&(_, target)| incoming[target] += 1);
        let mut free: Vec<_> = (0..incoming.len()).filter(|&node| incoming[node] == 0).collect();
        while let Some(node) = free.pop() {
            self.nodes[node].is_endless = false;
            for &(_, target) in &self.nodes[node].edges {
                incoming[target] -= 1;
                free.extend((incoming[target] == 0).then_some(target));
            }
        }
    }

    fn look_onward(&mut self) {
        let mut predecessors = vec![Vec::new(); self.nodes.len()];
        for (id, node) in self.nodes.iter_mut().enumerate() {
            node.bulk = if node.is_endless { node.here } else { Answer::Nothing };
            node.edges.iter().for_each(|&(_, target)| predecessors[target].push(id));
        }
        let mut changed: Vec<NodeId> = (0..self.nodes.len()).collect();
        while let Some(id) = changed.pop() {
            let Node { onward, bulk, .. } = self.nodes[id];
            for &before in &predecessors[id] {
                let node = &mut self.nodes[before];
                if !node.onward.covers(onward) || !node.bulk.covers(bulk) {
                    (node.onward, node.bulk) = (node.onward.join(onward), node.bulk.join(bulk));
                    changed.push(before);
                }
            }
        }
    }
}

fn answer(view: &View, shapes: &Shapes, shape: Shape, state: StateId) -> Answer {
    let tag = view.dfa.states[state].label;
    match shape {
        Shape::String(_) | Shape::Prefix | Shape::Point => Answer::Nothing,
        _ if !view.is_quiet(tag) => Answer::Unknown,
        _ => {
            let ascii =
                view.dfa.ascii_where(state, |target| target != DEAD) & !shapes.absorbs(shape);
            let unicode = view.dfa.unicode_targets(state).any(|target| target != DEAD);
            Answer::Token(tag, Extenders { ascii, unicode })
        }
    }
}
