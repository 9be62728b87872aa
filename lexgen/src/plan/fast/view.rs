//! What the fast path may assume of a mode.
//!
//! A mode has many starts, one for each situation, but they mostly differ in a few first bytes. The
//! fast path is made for one of them. A first byte that the previous token affects gets a doubt,
//! and one that anything else affects is left to the engine's general step.

use std::collections::BTreeSet;

use lexgen_runtime::tables::{Place, Role, Situations, Tag, Verdict, tag};

use crate::automata::{DEAD, StateId};
use crate::grammar::Spelling;
use crate::plan::Machine;
use crate::plan::bytes::{ALL, Bytes, filter, has};
use crate::plan::rules::{Listed, Rules};

/// The start state for the rules that go `first`, and that for the rest.
pub type StatePair = [StateId; 2];

/// The automaton as the fast path sees it.
#[derive(Clone, Copy)]
pub struct View<'p> {
    pub dfa: &'p Machine,
    pub roles: &'p [Role],
    pub terms: &'p Terms,
}

/// All that a fast path depends on. Modes with equal terms share one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The state after each first byte, or the dead one where the general step must decide.
    firsts: Vec<StateId>,
    /// The doubts that previous tokens raise against each first byte.
    pub doubts: Vec<u16>,
    /// The first bytes that neither applies to.
    pub steady: Bytes,
    /// The state after each column outside ASCII, if no situation makes a difference.
    pub steady_unicode: Option<Vec<StateId>>,
    /// Bytes that no candidate may hold: a line end, if rules ask where lines start.
    pub barred: Bytes,
    /// The classes of previous token after which too much differs for the fast path to be of use.
    pub loud: BTreeSet<u16>,
}

impl Terms {
    /// The terms for a mode with these `starts`, and the start state that they are taken from.
    pub fn new(
        dfa: &Machine,
        rules: &Rules,
        situations: &Situations,
        starts: &[StatePair],
    ) -> (Self, StateId) {
        let at = |previous: u16, bracket: u16, place| {
            starts[situations.index(previous, bracket as u8, place)]
        };
        let middles = |previous: u16| {
            BTreeSet::from_iter(
                (0..situations.brackets).map(|bracket| at(previous, bracket, Place::MIDDLE)),
            )
        };
        let classes: Vec<_> = (0..situations.previous).map(middles).collect();
        let preempted = |pairs: &BTreeSet<StatePair>| {
            pairs.iter().fold(0, |all, &[first, _]| all | may_start(dfa, rules, first))
        };
        let preempted: Vec<Bytes> = classes.iter().map(preempted).collect();
        let base =
            (0..classes.len()).min_by_key(|&class| preempted[class].count_ones()).unwrap_or(0);
        let start = at(base as u16, 0, Place::MIDDLE)[1];

        let affected = |class: usize| {
            let differs = |&[_, rest]: &StatePair| differences(dfa, rest, start);
            classes[class]
                .iter()
                .filter(|pair| pair[1] != start)
                .map(differs)
                .fold(preempted[class], |all, bytes| all | bytes)
        };
        let line_start = Place { line: 1, is_end: false };
        let mut pairs = (0..situations.previous)
            .flat_map(|previous| (0..situations.brackets).map(move |bracket| (previous, bracket)));
        let asks_line = pairs.any(|(previous, bracket)| {
            at(previous, bracket, line_start) != at(previous, bracket, Place::MIDDLE)
        });
        let barred = if asks_line { 1 << b'\n' | 1 << b'\r' } else { 0 };
        let always = affected(base) | barred;

        let unicode_row = |state: StateId| {
            Vec::from_iter(
                dfa.alphabet.unicode_columns().map(|column| dfa.states[state].next(column)),
            )
        };
        let mut terms = Self {
            firsts: (0..128)
                .map(|byte| if has(always, byte) { DEAD } else { dfa.next(start, byte) })
                .collect(),
            doubts: vec![0; 128],
            steady: !always,
            steady_unicode: Some(unicode_row(start)),
            barred,
            loud: BTreeSet::new(),
        };
        for (class, pairs) in classes.iter().enumerate() {
            let bytes = affected(class) & !always;
            if has(bytes, b' ') || bytes.count_ones() > 32 {
                terms.loud.insert(class as u16);
                continue;
            }
            terms.steady &= !bytes;
            for (byte, doubts) in (0..).zip(&mut terms.doubts) {
                *doubts |= if has(bytes, byte) { Verdict::after(class as u16) } else { 0 };
            }
            let is_steady = |row: &Vec<StateId>| {
                pairs.iter().all(|&[first, rest]| {
                    !may_start_unicode(dfa, rules, first) && unicode_row(rest) == *row
                })
            };
            terms.steady_unicode = terms.steady_unicode.filter(is_steady);
        }
        (terms, start)
    }
}

impl View<'_> {
    /// The state after a token's first byte.
    pub fn first(&self, byte: u8) -> StateId {
        self.terms.firsts[usize::from(byte)]
    }

    /// Whether a match with this tag can be taken with nothing more to do than apply its role.
    pub fn is_quiet(&self, tag: Tag) -> bool {
        let role = Role::of(self.roles, tag);
        tag::is_plain(tag)
            && !role.ends_line
            && role.class().is_none_or(|class| !self.terms.loud.contains(&class))
    }
}

/// The ASCII bytes on which two states part ways.
pub fn differences(dfa: &Machine, one: StateId, other: StateId) -> Bytes {
    filter(ALL, |byte| dfa.next(one, byte) != dfa.next(other, byte))
}

/// The ASCII bytes before which `start` surely gives a zero-width token with no action; then its
/// tag and its rule's number.
pub fn surely_fires(dfa: &Machine, rules: &Rules, start: StateId) -> Option<(Bytes, Tag, u8)> {
    let mut choice = rules.choice(dfa.states[start].label);
    let rule = choice.next()?;
    let written = rule.written.as_ref()?;
    let is_simple = written.actions == Default::default() && written.conditions.hooks.is_empty();
    // A template in the list may match more.
    if !is_simple || !choice.all(|other| other.zero_width.is_some()) {
        return None;
    }
    let mut bytes = dfa.ascii_where(start, |target| target == DEAD);
    for (ahead, &start) in written.conditions.before.iter().zip(&rule.look_aheads) {
        let passes = |target: StateId| {
            if ahead.negated { target == DEAD } else { dfa.states[target].label != tag::NONE }
        };
        bytes &= dfa.ascii_where(dfa.starts[start?], passes);
    }
    Some((bytes, rule.tag, rule.zero_width?))
}

/// The ASCII bytes at which a rule of `start` may match.
pub fn may_start(dfa: &Machine, rules: &Rules, start: StateId) -> Bytes {
    let reads = dfa.ascii_where(start, |target| target != DEAD);
    rules.choice(dfa.states[start].label).fold(reads, |all, rule| all | may_pass(dfa, rule).0)
}

fn may_start_unicode(dfa: &Machine, rules: &Rules, start: StateId) -> bool {
    dfa.unicode_targets(start).any(|target| target != DEAD)
        || rules.choice(dfa.states[start].label).any(|rule| may_pass(dfa, rule).1)
}

/// The ASCII bytes before which a rule that the automaton matches as empty may pass its tests, and
/// whether it may before another character.
fn may_pass(dfa: &Machine, rule: &Listed) -> (Bytes, bool) {
    let Some(written) = &rule.written else { return (ALL, true) };
    if let Spelling::Template(text) = &written.spelling {
        let first = text.before.bytes().next();
        return first
            .map_or((ALL, true), |first| (filter(ALL, |byte| byte == first), !first.is_ascii()));
    }
    let mut passing = (ALL, true);
    for (ahead, start) in written.conditions.before.iter().zip(&rule.look_aheads) {
        let Some(start) = start.map(|start| dfa.starts[start]) else { continue };
        let may_pass = |target: StateId| {
            if ahead.negated { dfa.states[target].label == tag::NONE } else { target != DEAD }
        };
        passing.0 &= dfa.ascii_where(start, may_pass);
        passing.1 &= dfa.unicode_targets(start).any(may_pass);
    }
    passing
}
