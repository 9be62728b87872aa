//! Thompson's construction, over sets of characters.
//!
//! Forks keep their branches in order of preference, and repeats have the shapes that the `regex`
//! crate gives them, since a pattern with a lazy quantifier must match what that crate would.

use std::collections::HashMap;
use std::ops::Range;

use regex_syntax::hir::{Class, Hir, HirKind, Repetition};

use super::alphabet::{CharSet, ColumnSet};
use super::{Alphabet, Pattern, PatternId, Purpose, Source, TooLarge};
use crate::limits;

pub(super) type NodeId = usize;

/// An automaton has at most a state for each node that it uses, but a node may go unused.
const NODES_PER_STATE: usize = 8;
/// Bounds the work where thousands of wide classes all differ.
const PIECES_PER_STATE: usize = 100;

pub(super) enum Node {
    /// Reads a character of a set.
    Read {
        set: usize,
        next: NodeId,
    },
    Fork(Vec<NodeId>),
    Match,
    /// The pattern does not match here, even if its `Match` is reached too.
    Veto,
}

pub(super) struct Nfa {
    pub nodes: Vec<Node>,
    /// The pattern that each node belongs to.
    pub owners: Vec<PatternId>,
    pub patterns: Vec<Compiled>,
    pub alphabet: Alphabet,
    /// The columns of each set.
    pub sets: Vec<ColumnSet>,
}

pub(super) struct Compiled {
    pub entry: NodeId,
    /// Its nodes, the first of which is its `Match`.
    pub nodes: Range<NodeId>,
    pub is_literal: bool,
    pub is_lazy: bool,
    /// Whether a match of it may yet fail a test.
    pub is_tested: bool,
    pub is_look_ahead: bool,
}

impl Nfa {
    pub fn new(patterns: &[Pattern], max_states: usize) -> Result<Self, TooLarge> {
        let mut builder =
            Builder { allowance: max_states.saturating_mul(NODES_PER_STATE), ..Builder::default() };
        let mut compiled = Vec::new();
        let mut owners = Vec::new();
        for (id, pattern) in patterns.iter().enumerate() {
            compiled.push(builder.pattern(pattern).ok_or(TooLarge(id))?);
            owners.resize(builder.nodes.len(), id);
        }
        let first_reader = |largest| {
            let reads = |node: &Node| matches!(*node, Node::Read { set, .. } if set == largest);
            TooLarge(builder.nodes.iter().position(reads).map_or(0, |node| owners[node]))
        };
        // However low the limit, one Unicode class must fit.
        let max_pieces = max_states.max(limits::STATES).saturating_mul(PIECES_PER_STATE);
        let (alphabet, sets) = Alphabet::new(&builder.sets, max_pieces).map_err(first_reader)?;
        Ok(Self { nodes: builder.nodes, owners, patterns: compiled, alphabet, sets })
    }
}

/// Each method takes the node that comes after, and returns the entry; `None` past the allowance.
#[derive(Default)]
struct Builder {
    nodes: Vec<Node>,
    sets: Vec<CharSet>,
    set_ids: HashMap<CharSet, usize>,
    /// The set of each class in the syntax trees, by address, so that a repeat hashes it once.
    class_ids: HashMap<*const Class, usize>,
    /// How many more steps patterns may take.
    allowance: usize,
    saw_lazy: bool,
}

impl Builder {
    fn pattern(&mut self, pattern: &Pattern) -> Option<Compiled> {
        let end = self.add(Node::Match);
        let mut entries = Vec::new();
        for exception in pattern.exceptions {
            let veto = self.add(Node::Veto);
            entries.push(self.source(exception.into(), veto)?);
        }
        self.saw_lazy = false;
        let own = self.source(pattern.source, end)?;
        let entry = if entries.is_empty() {
            own
        } else {
            self.add(Node::Fork([entries, vec![own]].concat()))
        };
        Some(Compiled {
            entry,
            nodes: end..self.nodes.len(),
            is_literal: matches!(pattern.source, Source::Literal(_)),
            is_lazy: self.saw_lazy
                && matches!(pattern.purpose, Purpose::Token | Purpose::TestedToken),
            is_tested: pattern.purpose == Purpose::TestedToken,
            is_look_ahead: pattern.purpose == Purpose::LookAhead,
        })
    }

    fn source(&mut self, source: Source, next: NodeId) -> Option<NodeId> {
        match source {
            Source::Empty => Some(next),
            Source::Expression(hir) => self.expression(hir, next),
            Source::Literal(literal) => {
                let letters: Vec<_> = literal.letters().collect();
                Some(letters.iter().rfold(next, |next, cases| self.read_one_of(cases, next)))
            }
        }
    }

    fn expression(&mut self, hir: &Hir, next: NodeId) -> Option<NodeId> {
        self.allowance = self.allowance.checked_sub(1)?;
        Some(match hir.kind() {
            HirKind::Empty => next,
            HirKind::Look(_) => unreachable!("the grammar refuses anchors"),
            HirKind::Literal(literal) => {
                self.allowance = self.allowance.checked_sub(literal.0.len())?;
                String::from_utf8_lossy(&literal.0)
                    .chars()
                    .rfold(next, |next, c| self.read_one_of(&[c], next))
            }
            HirKind::Class(class) => {
                let set = self.class(class);
                self.add(Node::Read { set, next })
            }
            HirKind::Capture(capture) => self.expression(&capture.sub, next)?,
            HirKind::Concat(parts) => {
                parts.iter().try_rfold(next, |next, part| self.expression(part, next))?
            }
            HirKind::Alternation(branches) => {
                let entries = branches.iter().map(|branch| self.expression(branch, next));
                let entries = entries.collect::<Option<_>>()?;
                self.add(Node::Fork(entries))
            }
            HirKind::Repetition(repetition) => self.repetition(repetition, next)?,
        })
    }

    fn repetition(&mut self, repetition: &Repetition, next: NodeId) -> Option<NodeId> {
        let Repetition { min, max, greedy, ref sub } = *repetition;
        self.saw_lazy |= !greedy;
        let choice = |again| Node::Fork(if greedy { vec![again, next] } else { vec![next, again] });
        let mut entry = next;
        let mut required = min;
        if let Some(max) = max {
            for _ in min..max {
                let again = self.expression(sub, entry)?;
                entry = self.add(choice(again));
            }
        } else {
            let fork = self.add(Node::Match);
            let body = self.expression(sub, fork)?;
            self.nodes[fork] = choice(body);
            required = min.saturating_sub(1);
            entry = match (min, sub.properties().minimum_len()) {
                (1.., _) => body,
                (0, Some(1..)) => fork,
                // As `(x+)?`, which keeps the order of preference when `x` can be empty.
                (0, _) => self.add(choice(body)),
            };
        }
        (0..required).try_fold(entry, |next, _| self.expression(sub, next))
    }

    fn class(&mut self, class: &Class) -> usize {
        if let Some(&set) = self.class_ids.get(&std::ptr::from_ref(class)) {
            return set;
        }
        let range = |first: u32, last: u32| first..last + 1;
        let set = self.intern(match class {
            Class::Unicode(class) => {
                class.iter().map(|r| range(r.start().into(), r.end().into())).collect()
            }
            Class::Bytes(class) => {
                class.iter().map(|r| range(r.start().into(), r.end().into())).collect()
            }
        });
        self.class_ids.insert(class, set);
        set
    }

    fn read_one_of(&mut self, characters: &[char], next: NodeId) -> NodeId {
        let set = self.intern(characters.iter().map(|&c| c.into()..u32::from(c) + 1).collect());
        self.add(Node::Read { set, next })
    }

    fn intern(&mut self, set: CharSet) -> usize {
        *self.set_ids.entry(set).or_insert_with_key(|set| {
            self.sets.push(set.clone());
            self.sets.len() - 1
        })
    }

    fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() - 1
    }
}
