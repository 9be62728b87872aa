//! Divides the automaton's answers into one for each first byte and a list of exceptions.
//!
//! In Python, every long word that starts with `i` is a name, so that is the answer for `i`.
//! `if`, `in`, `is` and `import` are the exceptions.

use std::collections::{BTreeMap, VecDeque};

use super::answers::{Answer, Graph, Node, NodeId};
use crate::plan::bytes::members;

/// More would take too many slots to hash apart, in all or for one first byte.
const MAX_EXCEPTIONS: usize = 1000;
const MAX_FOR_ONE_BYTE: usize = 200;
/// How many prefixes are tried for one first byte.
const MAX_PREFIXES: usize = 2000;
/// How many answers may be listed for a first byte only because they save running the automaton.
const MAX_SHORTCUTS: usize = 64;
/// The bytes of a candidate that its key holds.
const KEY_LENGTH: usize = 8;

/// A candidate's text as its key has it, and the answer for every candidate with that key.
pub type Exception = (Vec<u8>, Answer);

/// An answer for every candidate.
pub struct Verdicts {
    /// For each ASCII first byte.
    pub usual: Vec<Answer>,
    pub exceptions: Vec<Exception>,
    pub folds_case: bool,
    /// How many first bytes have too many exceptions to list, and so go to the automaton.
    pub crowded: usize,
}

impl Verdicts {
    pub fn new(graph: &Graph) -> Self {
        let exact = Self::with_folding(graph, false);
        if exact.cost() < 200 {
            return exact;
        }
        // Keywords in any case have a key for each way to write them, unless keys fold case.
        std::cmp::min_by_key(exact, Self::with_folding(graph, true), Self::cost)
    }

    fn cost(&self) -> usize {
        let unknown = self.exceptions.iter().filter(|(_, answer)| *answer == Answer::Unknown);
        self.exceptions.len() + 4 * unknown.count() + MAX_EXCEPTIONS * self.crowded
    }

    fn with_folding(graph: &Graph, folds_case: bool) -> Self {
        let lister = Lister { graph, fold: if folds_case { 0x20 } else { 0 } };
        let first = |byte: u8| &graph.nodes[graph.firsts[usize::from(byte)]];
        let usual = (0..128).map(|byte| first(byte).here).collect();
        let mut verdicts = Self { usual, exceptions: Vec::new(), folds_case, crowded: 0 };

        // First bytes that share keys must share their usual answer too.
        let mut groups: BTreeMap<u8, Vec<u8>> = BTreeMap::new();
        for byte in (0..128).filter(|&byte| !first(byte).edges.is_empty()) {
            groups.entry(byte | lister.fold).or_default().push(byte);
        }
        for (key, bytes) in groups {
            let nodes: Vec<_> = bytes.iter().map(|&byte| graph.firsts[usize::from(byte)]).collect();
            let room = MAX_EXCEPTIONS.saturating_sub(verdicts.exceptions.len());
            // Eight NULs have the fingerprint of an empty slot, so no key starts with one.
            let room = if key == 0 { 0 } else { room.min(MAX_FOR_ONE_BYTE) };
            let joined = |answer: fn(&Node) -> Answer| {
                bytes.iter().fold(Answer::Nothing, |all, &byte| all.join(answer(first(byte))))
            };
            let with_usual = |usual: Answer| {
                let listed = matches!(usual, Answer::Token(..))
                    .then(|| lister.exceptions(key, &nodes, usual));
                listed.flatten().filter(|listed| listed.len() <= room).map(|listed| (usual, listed))
            };
            // Short numbers may all differ from long ones only in what could follow them.
            let (bulk, all) = (joined(|node| node.bulk), joined(|node| node.onward));
            let listed = with_usual(bulk).or_else(|| with_usual(all));
            verdicts.crowded += usize::from(matches!(bulk, Answer::Token(..)) && listed.is_none());
            let (usual, listed) =
                listed.unwrap_or_else(|| (Answer::Unknown, lister.shortcuts(key, &nodes, room)));
            verdicts.exceptions.extend(listed);
            for byte in bytes {
                verdicts.usual[usize::from(byte)] = usual;
                if is_worth_listing(first(byte).here, usual) {
                    verdicts.exceptions.push((vec![byte], first(byte).here));
                }
            }
        }
        verdicts
    }
}

fn is_worth_listing(answer: Answer, usual: Answer) -> bool {
    !usual.covers(answer) || (usual == Answer::Unknown && matches!(answer, Answer::Token(..)))
}

struct Lister<'g> {
    graph: &'g Graph,
    /// The bits that are set in each byte of a key.
    fold: u8,
}

impl Lister<'_> {
    /// Every key of two or more bytes for which `usual` is wrong, unless they are too many.
    fn exceptions(&self, first: u8, nodes: &[NodeId], usual: Answer) -> Option<Vec<Exception>> {
        let is_open = |node: NodeId| !usual.covers(self.graph.nodes[node].onward);
        let (listed, is_complete) = self.list(first, nodes, usual, is_open);
        is_complete.then_some(listed)
    }

    /// The shortest keys that have an answer, where the usual one is to run the automaton.
    fn shortcuts(&self, first: u8, nodes: &[NodeId], room: usize) -> Vec<Exception> {
        let is_open = |node: NodeId| !self.graph.nodes[node].is_endless;
        let (mut listed, _) = self.list(first, nodes, Answer::Unknown, is_open);
        listed.truncate(room.min(MAX_SHORTCUTS));
        listed
    }

    /// Visits the keys that lead to open nodes, shortest first. Also tells whether it saw them all.
    fn list(
        &self,
        first: u8,
        nodes: &[NodeId],
        usual: Answer,
        is_open: impl Fn(NodeId) -> bool,
    ) -> (Vec<Exception>, bool) {
        let all = &self.graph.nodes;
        let mut listed = Vec::new();
        let mut queue = VecDeque::from([(vec![first], nodes.to_vec())]);
        let mut visited = 0;
        while let Some((text, nodes)) = queue.pop_front() {
            let edges = || nodes.iter().flat_map(|&node| &all[node].edges);
            let here =
                nodes.iter().fold(Answer::Nothing, |answer, &node| answer.join(all[node].here));
            if text.len() > 1 && is_worth_listing(here, usual) {
                listed.push((text.clone(), here));
            }
            if text.len() == KEY_LENGTH {
                let longer = edges()
                    .fold(Answer::Nothing, |answer, &(_, node)| answer.join(all[node].onward));
                if is_worth_listing(longer, usual) {
                    listed.push(([&text[..], b"+"].concat(), longer));
                }
                continue;
            }
            let open =
                edges().filter(|&&(_, node)| is_open(node)).flat_map(|&(bytes, _)| members(bytes));
            let mut keys: Vec<u8> = open.map(|byte| byte | self.fold).collect();
            keys.sort_unstable();
            keys.dedup();
            visited += keys.len();
            if visited > MAX_PREFIXES {
                return (listed, false);
            }
            for key in keys {
                let spellings = 1 << key | 1 << (key & !self.fold);
                let mut next: Vec<_> = edges()
                    .filter(|(bytes, _)| bytes & spellings != 0)
                    .map(|edge| edge.1)
                    .collect();
                next.sort_unstable();
                next.dedup();
                queue.push_back(([&text[..], &[key]].concat(), next));
            }
        }
        (listed, true)
    }
}
