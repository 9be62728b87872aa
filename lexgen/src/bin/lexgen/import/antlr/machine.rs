//! Runs an expression as ANTLR would, or as a pattern would, so that the two can be compared.
//!
//! Both keep their threads in order of preference. When one matches, a lazy pattern drops all the
//! less preferred, but ANTLR drops only those that have passed a non-greedy loop. So in
//! `'a' | 'a' 'b' .*? 'c'`, the match of `a` ends a pattern and not ANTLR's rule.

use std::collections::{BTreeSet, HashSet};

use regex_syntax::hir::{Class, Hir, HirKind, Repetition};

use super::characters::Set;
use super::expression::{Expression, Times};

/// How many steps of a thread a comparison may take before it gives up.
const MAX_WORK: usize = 2_000_000;
const MATCH: usize = 0;

enum Node {
    Match,
    Read(Set, usize),
    Eof(usize),
    Fork { branches: Vec<usize>, is_lazy: bool },
}

/// A node, and whether a preferred match drops the thread.
type Thread = (usize, bool);

pub struct Machine {
    nodes: Vec<Node>,
    start: Thread,
}

/// What a machine makes of some text.
pub struct Verdict {
    pub matches: bool,
    /// Whether it matches by reading `EOF` next.
    pub matches_eof: bool,
}

impl Machine {
    pub fn antlr(expression: &Expression) -> Self {
        let mut machine = Self { nodes: vec![Node::Match], start: (MATCH, false) };
        machine.start.0 = machine.compile(expression, MATCH);
        machine
    }

    /// Parsing a pattern factors its alternatives, which can change their order of preference.
    pub fn pattern(expression: &Expression) -> Self {
        let parsed = from_hir(&to_hir(expression));
        let mut machine = Self::antlr(&parsed);
        machine.start.1 = parsed.is_lazy();
        machine
    }

    fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn compile(&mut self, expression: &Expression, next: usize) -> usize {
        match expression {
            Expression::Set(set) => self.add(Node::Read(set.clone(), next)),
            Expression::Eof => self.add(Node::Eof(next)),
            Expression::Fragment(fragment) => self.compile(&fragment.body, next),
            Expression::Sequence(parts) => {
                parts.iter().rfold(next, |next, it| self.compile(it, next))
            }
            Expression::Choice(_) | Expression::Call(_) => {
                let branches =
                    expression.children().iter().map(|it| self.compile(it, next)).collect();
                self.add(Node::Fork { branches, is_lazy: false })
            }
            &Expression::Repeat { ref body, times, is_lazy } => {
                let fork = self.add(Node::Match);
                let body = self.compile(body, if times == Times::Optional { next } else { fork });
                let branches = if is_lazy { vec![next, body] } else { vec![body, next] };
                self.nodes[fork] = Node::Fork { branches, is_lazy };
                if times == Times::Some { body } else { fork }
            }
        }
    }

    /// The threads that `seeds` lead to without reading a character.
    fn spread(&self, mut seeds: Vec<Thread>, at_end: bool) -> Vec<Thread> {
        seeds.reverse();
        let (mut threads, mut seen, mut has_matched) = (Vec::new(), HashSet::new(), false);
        while let Some(thread @ (node, yields)) = seeds.pop() {
            if yields && has_matched || !seen.insert(thread) {
                continue;
            }
            match self.nodes[node] {
                Node::Fork { ref branches, is_lazy } => {
                    seeds.extend(branches.iter().rev().map(|&next| (next, yields || is_lazy)));
                }
                Node::Eof(next) if at_end => seeds.push((next, yields)),
                _ => threads.push(thread),
            }
            has_matched |= node == MATCH;
        }
        threads
    }

    /// Reads a character, or `EOF` for `None`.
    fn step(&self, threads: &[Thread], input: Option<char>) -> Vec<Thread> {
        let moved = threads.iter().filter_map(|&(node, yields)| match (&self.nodes[node], input) {
            (Node::Read(set, next), Some(c)) if set.contains(c) => Some((*next, yields)),
            (Node::Eof(next), None) => Some((*next, yields)),
            _ => None,
        });
        self.spread(moved.collect(), input.is_none())
    }

    fn verdict(&self, threads: &[Thread]) -> Verdict {
        let has_match = |threads: &[Thread]| threads.iter().any(|&(node, _)| node == MATCH);
        Verdict { matches: has_match(threads), matches_eof: has_match(&self.step(threads, None)) }
    }
}

/// Whether the machines' verdicts pass `test` on every text but the empty one. False if in doubt.
pub fn always(machines: &[Machine], test: impl Fn(&[Verdict]) -> bool) -> bool {
    let Some(samples) = sample_characters(machines) else { return false };
    let start: Vec<_> = machines.iter().map(|it| it.spread(vec![it.start], false)).collect();
    let (mut waiting, mut seen, mut work) = (vec![start], HashSet::new(), 0);
    while let Some(state) = waiting.pop() {
        for &c in &samples {
            let next: Vec<_> =
                machines.iter().zip(&state).map(|(it, at)| it.step(at, Some(c))).collect();
            work += state.iter().chain(&next).map(|threads| threads.len() + 1).sum::<usize>();
            if work > MAX_WORK {
                return false;
            }
            if seen.insert(next.clone()) {
                if !test(&Vec::from_iter(machines.iter().zip(&next).map(|(it, at)| it.verdict(at))))
                {
                    return false;
                }
                waiting.push(next);
            }
        }
    }
    true
}

/// One character of each sort that the machines tell apart, unless that is too much work.
fn sample_characters(machines: &[Machine]) -> Option<Vec<char>> {
    let nodes = machines.iter().flat_map(|machine| &machine.nodes);
    let sets =
        nodes.filter_map(|node| if let Node::Read(set, _) = node { Some(set) } else { None });
    let sets: Vec<_> = sets.collect();
    let ranges = sets.iter().flat_map(|set| set.members.ranges());
    let edges = ranges.flat_map(|it| [Some(it.start()), (it.end()..=char::MAX).nth(1)]).flatten();
    let edges: BTreeSet<_> = edges.collect();
    let mut sorts = HashSet::new();
    let is_new = |&c: &char| sorts.insert(Vec::from_iter(sets.iter().map(|set| set.contains(c))));
    (edges.len() * sets.len() <= MAX_WORK).then(|| edges.into_iter().filter(is_new).collect())
}

fn to_hir(expression: &Expression) -> Hir {
    let children = || expression.children().iter().map(to_hir).collect();
    match *expression {
        Expression::Set(ref set) => Hir::class(Class::Unicode(set.members.clone())),
        Expression::Sequence(_) | Expression::Fragment(_) => Hir::concat(children()),
        Expression::Choice(_) | Expression::Eof | Expression::Call(_) => {
            Hir::alternation(children())
        }
        Expression::Repeat { ref body, times, is_lazy } => Hir::repetition(Repetition {
            min: (times == Times::Some).into(),
            max: (times == Times::Optional).then_some(1),
            greedy: !is_lazy,
            sub: Box::new(to_hir(body)),
        }),
    }
}

fn from_hir(hir: &Hir) -> Expression {
    let set = |members| Expression::set(Set::new(members));
    match hir.kind() {
        HirKind::Class(Class::Unicode(class)) => set(class.clone()),
        HirKind::Class(Class::Bytes(class)) => {
            class.to_unicode_class().map_or(Expression::NEVER, set)
        }
        HirKind::Literal(text) => {
            let letter = |c: char| Expression::Set(Set::range(c.into(), c.into(), false));
            Expression::sequence(String::from_utf8_lossy(&text.0).chars().map(letter))
        }
        HirKind::Alternation(branches) => Expression::choice(branches.iter().map(from_hir)),
        HirKind::Repetition(Repetition { min, max, greedy, sub }) => {
            let times = match (min, max) {
                (_, Some(_)) => Times::Optional,
                (0, None) => Times::Any,
                _ => Times::Some,
            };
            from_hir(sub).repeat(times, !greedy)
        }
        other => Expression::sequence(other.subs().iter().map(from_hir)),
    }
}
