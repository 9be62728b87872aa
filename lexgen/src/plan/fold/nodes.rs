//! Finds the states of the folded automaton, nearest first.

use std::collections::HashMap;
use std::rc::Rc;

use lexgen_runtime::tables::{ROW_UNIT, Tag, column, tag};

use super::body::{Delimiters, Search, Searched};
use super::guess::Guesser;
use super::mirrors::Mirrors;
use super::openings::{Openings, Thread};
use super::outcomes::Outcome;
use super::symbols::Symbol;
use crate::automata::DEAD;
use crate::plan::situations::Situation;

/// The most entries in the table. Matches that would need more states are left to the matcher.
const MAX_ENTRIES: usize = 1 << 18;
/// Likewise for rows, however narrow. rustc takes some 70 steps to lay out each.
const MAX_ROWS: usize = 1 << 13;

pub type NodeId = usize;

/// The nodes in a match that is not followed: after a later character, and after the first.
pub const LOST: NodeId = 0;
const FIRST_LOST: NodeId = 1;
/// That in a hidden blank which is not followed. Like the blank, it is listed only on request.
const LOST_IN_HIDDEN: NodeId = 2;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub content: Content,
    /// Whether the match has had only its first byte.
    pub is_first: bool,
    /// The context before the match, but with the place after its last character.
    pub guess: Situation,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Content {
    /// The match is not followed, and ends at once.
    Lost,
    /// The same in a hidden blank.
    LostInHidden,
    /// The same where a scan starts, or where a match is cut short on purpose.
    Entry,
    /// With its tag, if the match is a blank.
    Matching(Vec<Thread>, Option<Tag>),
    /// In a token of this rule, which has a closer, in these sets of situations.
    Body(Outcome, Vec<usize>, Search),
    Closed(Outcome, Vec<usize>),
}

impl Node {
    fn is_blank(&self) -> bool {
        matches!(self.content, Content::Matching(_, Some(_)))
    }

    /// Its successor on a character that is not followed.
    fn unfollowed(&self) -> NodeId {
        match self.content {
            Content::Matching(_, None) | Content::Body(..) => LOST,
            Content::Matching(_, Some(tag)) if tag != tag::SKIP => LOST_IN_HIDDEN,
            // A skipped blank is not listed, so what takes its place must be a match of its own.
            _ => FIRST_LOST,
        }
    }
}

pub struct Nodes<'p> {
    openings: &'p Openings<'p>,
    guesser: Guesser<'p>,
    mirrors: Mirrors,
    pub nodes: Vec<Node>,
    /// For each node, its successor in each of the engine's special columns and on each symbol.
    pub rows: Vec<Vec<NodeId>>,
    pub is_truncated: bool,
    ids: HashMap<Node, NodeId>,
    /// For each guess, the node after each first symbol.
    firsts: HashMap<Situation, Rc<[NodeId]>>,
    /// For a node after the first byte of a longer character, that after the others.
    stays: HashMap<NodeId, NodeId>,
    weights: HashMap<(usize, Situation), usize>,
}

impl<'p> Nodes<'p> {
    pub fn new(openings: &'p Openings) -> Self {
        let guess = openings.source.counts.all(0).next().expect("a mode has a situation");
        let (mirrors, rows, ids, firsts, stays, weights) = Default::default();
        let lost = [(Content::Lost, false), (Content::Lost, true), (Content::LostInHidden, false)];
        let nodes = lost.map(|(content, is_first)| Node { content, is_first, guess }).into();
        let guesser = Guesser::new(openings);
        Self {
            openings,
            guesser,
            mirrors,
            nodes,
            rows,
            is_truncated: false,
            ids,
            firsts,
            stays,
            weights,
        }
    }

    /// The node to start in for `situation`, if that is covered. What `main` leads to gets its
    /// room in the table first.
    pub fn entry(&mut self, situation: Situation) -> Option<NodeId> {
        if situation.mode > 0 {
            self.explore();
        }
        let guess = self.guesser.of(situation)?;
        Some(self.intern(Node { content: Content::Entry, is_first: false, guess }))
            .filter(|&it| it != LOST)
    }

    /// Gives every node its row.
    pub fn explore(&mut self) {
        while let Some(node) = self.nodes.get(self.rows.len()).cloned() {
            let id = self.rows.len();
            let mut row = vec![LOST; column::FIRST.into()];
            // A lane may start inside a character, and must not leave a blank without a new match.
            let astray = if node.is_blank() { node.unfollowed() } else { LOST };
            row[usize::from(column::STAY)] = self.stays.get(&id).copied().unwrap_or(astray);
            row[usize::from(column::FOREIGN)] = node.unfollowed();
            if id == LOST_IN_HIDDEN {
                // If it is not listed, only a lost match after it stops the commit.
                row.extend(self.openings.symbols.list.iter().map(|_| FIRST_LOST));
            } else {
                self.add_successors(&node, &mut row);
            }
            self.rows.push(row);
        }
    }

    fn add_successors(&mut self, node: &Node, row: &mut Vec<NodeId>) {
        let source = &self.openings.source;
        let is_tested = matches!(&node.content, Content::Matching(threads, _)
            if threads.iter().any(|it| source.is_tested(source.label(it.progress))));
        // Neighbouring symbols mostly lead to the same node, and end the match with the same rule.
        let (mut last_step, mut last_end): (Option<(Node, NodeId)>, _) = (None, None);
        for (index, &symbol) in self.openings.symbols.list.iter().enumerate() {
            let mut content = self.step(node, symbol);
            if content.is_none() {
                if is_tested || last_end.is_none() {
                    let outcome = self.likely_outcome(node, symbol);
                    let guess = outcome.map_or(node.guess, |it| self.guesser.after(node.guess, it));
                    last_end = Some((outcome, guess, self.firsts(guess)));
                }
                let (outcome, guess, firsts) = last_end.as_ref().expect("it was just set");
                content = outcome.and_then(|outcome| self.enter_body(node, outcome, symbol));
                if content.is_none() {
                    // The match after a blank must vouch for the mode in which that was read.
                    let hops =
                        node.is_blank() && self.guesser.before(*guess, index).mode != guess.mode;
                    row.push(if hops { FIRST_LOST } else { firsts[index] });
                    continue;
                }
            }
            let next = self.after(content.expect("the match goes on"), node.guess, symbol);
            let id = match &last_step {
                Some((last, id)) if *last == next => *id,
                _ => self.intern(next.clone()),
            };
            row.push(if id == LOST { node.unfollowed() } else { id });
            last_step = Some((next, id));
        }
    }

    /// What `node` holds after `symbol`, unless its match ends before that.
    fn step(&mut self, node: &Node, symbol: Symbol) -> Option<Content> {
        let source = &self.openings.source;
        let start = || source.start(node.guess)[1];
        match &node.content {
            Content::Lost | Content::LostInHidden | Content::Entry | Content::Closed(..) => None,
            Content::Matching(threads, blank) => {
                let step = |it: &Thread| {
                    Some(Thread { progress: source.step(it.progress, symbol)?, ..*it })
                };
                let threads: Vec<_> = threads.iter().filter_map(step).collect();
                let state = threads.first()?.progress.states.into_iter().max().unwrap_or(DEAD);
                let is_cut = symbol.byte() == b'\n'
                    && blank.is_none()
                    && self.mirrors.is_body(source, start(), state);
                Some(if is_cut { Content::Entry } else { Content::Matching(threads, *blank) })
            }
            Content::Body(outcome, sets, search) => {
                let delimiters = Delimiters::of(source.listed(*outcome)?)?;
                let is_cut = symbol.byte() == b'\n'
                    && self.mirrors.reopens(source, start(), delimiters.closer);
                Some(match delimiters.read(search, symbol.byte()) {
                    Searched::Closed => Content::Closed(*outcome, sets.clone()),
                    Searched::Open(search) if !is_cut => {
                        Content::Body(*outcome, sets.clone(), search)
                    }
                    _ => Content::Entry,
                })
            }
        }
    }

    /// What follows `symbol`, if `node` is at the end of the opener of `outcome`.
    fn enter_body(&mut self, node: &Node, outcome: Outcome, symbol: Symbol) -> Option<Content> {
        let (source, Content::Matching(threads, _)) = (&self.openings.source, &node.content) else {
            return None;
        };
        Delimiters::of(source.listed(outcome)?)?;
        let opens = |it: &&Thread| {
            it.progress.fires.is_none() && source.ending(it.progress, symbol).sure == Some(outcome)
        };
        let sets = threads.iter().filter(opens).map(|it| it.set).collect();
        self.step(
            &Node { content: Content::Body(outcome, sets, Search::default()), ..*node },
            symbol,
        )
    }

    /// The rule that the match of `node` is most likely of, if it ends before `next`.
    fn likely_outcome(&mut self, node: &Node, next: Symbol) -> Option<Outcome> {
        match &node.content {
            Content::Matching(threads, _) => {
                let Situation { mode, bracket, .. } = node.guess;
                let mut weight = |thread: &&Thread| {
                    let count = || {
                        self.openings.sets[thread.set]
                            .iter()
                            .filter(|it| (it.mode, it.bracket) == (mode, bracket))
                            .count()
                    };
                    *self.weights.entry((thread.set, node.guess)).or_insert_with(count)
                };
                self.openings
                    .source
                    .ending(threads.iter().max_by_key(&mut weight)?.progress, next)
                    .likely
            }
            Content::Closed(outcome, _) => Some(*outcome),
            _ => None,
        }
    }

    /// The node after each symbol, as the first of a match.
    fn firsts(&mut self, guess: Situation) -> Rc<[NodeId]> {
        if let Some(known) = self.firsts.get(&guess) {
            return Rc::clone(known);
        }
        let Openings { symbols, coverage, .. } = self.openings;
        let mut first = |(index, &symbol): (usize, &Symbol)| {
            if coverage.unread[guess.mode].is_some() {
                return FIRST_LOST;
            }
            let guess = self.guesser.before(guess, index);
            let (threads, blank) = self.openings.open(guess, index);
            let node = self.after(Content::Matching(threads, blank), guess, symbol);
            let stay = (symbol.bytes == 0).then(|| self.intern(node.clone()));
            // Without its other bytes, the first of a blank would leave them in no match.
            let id = if stay == Some(LOST) {
                FIRST_LOST
            } else {
                self.intern(Node { is_first: true, ..node })
            };
            if let Some(stay) = stay.filter(|_| id != FIRST_LOST) {
                self.stays.insert(id, stay);
                self.rows
                    .get_mut(id)
                    .into_iter()
                    .for_each(|row| row[usize::from(column::STAY)] = stay);
            }
            id
        };
        let firsts: Rc<[_]> = symbols.list.iter().enumerate().map(&mut first).collect();
        self.firsts.insert(guess, Rc::clone(&firsts));
        firsts
    }

    /// The node with `content` after `symbol`. It forgets what can no longer matter.
    fn after(&self, content: Content, guess: Situation, symbol: Symbol) -> Node {
        let keeps_previous = match &content {
            Content::Matching(threads, _) => threads
                .iter()
                .flat_map(|it| it.progress.states)
                .any(|it| self.guesser.keeps_previous(it)),
            _ => true,
        };
        let previous = if keeps_previous { guess.previous } else { 0 };
        let place = self.guesser.place(symbol.byte() == b'\n');
        Node { content, is_first: false, guess: Situation { previous, place, ..guess } }
    }

    fn intern(&mut self, node: Node) -> NodeId {
        let width = (usize::from(column::FIRST) + self.openings.symbols.list.len())
            .next_multiple_of(ROW_UNIT);
        if let Some(&id) = self.ids.get(&node) {
            return id;
        } else if self.nodes.len() >= MAX_ROWS.min(MAX_ENTRIES / width) {
            self.is_truncated = true;
            return if node.is_first { FIRST_LOST } else { LOST };
        }
        self.ids.insert(node.clone(), self.nodes.len());
        self.nodes.push(node);
        self.nodes.len() - 1
    }
}
