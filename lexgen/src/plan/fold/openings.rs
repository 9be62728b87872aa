//! How a match opens, for each first character and each situation.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use lexgen_runtime::tables::{Tag, tag};

use super::coverage::Coverage;
use super::outcomes::{Outcome, Winner};
use super::symbols::{Symbol, Symbols};
use super::{Source, StatePair};
use crate::automata::{DEAD, StateId};
use crate::plan::bytes::{ALL, Bytes, filter};
use crate::plan::situations::Situation;

/// How far a match has got in some situation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    /// The states of the rules that go `first`, and of the rest.
    pub states: StatePair,
    /// Whether one of the former may have matched already, and so beat the rest.
    is_preempted: bool,
    /// The zero-width rule that surely comes before the match.
    pub fires: Option<Outcome>,
    /// Whether, if no rule matches now, the text is one unexpected character.
    pub may_be_unexpected: bool,
}

/// A match in all the situations of one of [`Openings::sets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Thread {
    pub set: usize,
    pub progress: Progress,
}

/// Matches with equal extents end at the same place on any text.
pub type Extent = [StateId; 2];

pub struct Openings<'p> {
    pub source: Source<'p>,
    pub symbols: &'p Symbols<'p>,
    pub coverage: &'p Coverage,
    /// For each state, one that stands for all that match the same texts.
    extents: Vec<StateId>,
    /// For each pair of starts, the progress after each symbol.
    opened: HashMap<StatePair, Vec<Progress>>,
    /// For each mode that is read, its index in `families`.
    family_of: HashMap<usize, usize>,
    families: Vec<Family>,
    pub sets: Vec<Rc<[Situation]>>,
}

/// Modes that have the same blanks. A match is followed in all of them at once. In no other, since a
/// blank is not listed, and so cannot be checked.
struct Family {
    /// For each symbol, the tag of the blank that it surely starts.
    blanks: Vec<Option<Tag>>,
    /// For each symbol, its threads.
    threads: Vec<Vec<Thread>>,
}

impl Source<'_> {
    fn open(&self, starts: StatePair, symbol: Symbol) -> Progress {
        let [first, rest] = starts.map(|start| self.winner(self.dfa.states[start].label, symbol));
        let states = self.advance(starts, symbol);
        let is_preempted = first.likely.is_some();
        let fires = match states {
            [DEAD, _] if is_preempted => first.sure,
            [DEAD, DEAD] => rest.sure,
            _ => None,
        };
        Progress {
            states,
            is_preempted,
            fires,
            may_be_unexpected: !is_preempted && rest.likely.is_none(),
        }
    }

    fn advance(&self, states: StatePair, symbol: Symbol) -> StatePair {
        let [first, rest] = states.map(|state| {
            // Only the matcher can tell which way a fork goes.
            let stops = state == DEAD || self.rules.is_fork(self.dfa.states[state].label);
            if stops { DEAD } else { self.dfa.states[state].next(symbol.column) }
        });
        [
            first,
            if first != DEAD && self.surely_matches(self.dfa.states[first].label) {
                DEAD
            } else {
                rest
            },
        ]
    }

    /// The progress after one more character, unless no rule goes on with it.
    pub(super) fn step(&self, progress: Progress, symbol: Symbol) -> Option<Progress> {
        let states = self.advance(progress.states, symbol);
        let is_preempted =
            progress.is_preempted || self.dfa.states[progress.states[0]].label != tag::NONE;
        (states != [DEAD; 2]).then_some(Progress {
            states,
            is_preempted,
            may_be_unexpected: false,
            ..progress
        })
    }

    /// The label that counts if the match ends here.
    pub(super) fn label(&self, progress: Progress) -> Tag {
        match progress.states.map(|state| self.dfa.states[state].label) {
            [tag::NONE, rest] if !progress.is_preempted => rest,
            [first, _] => first,
        }
    }

    /// The rule whose match this is, if it ends before `next`. It may have to wait for another.
    pub(super) fn ending(&self, progress: Progress, next: Symbol) -> Winner {
        let winner = self.winner(self.label(progress), next);
        let likely = || self.winner(self.dfa.states[progress.states[1]].label, next).likely;
        Winner { likely: winner.likely.or_else(likely), ..winner }
    }

    /// The tag that is skipped or hidden, if every match from `progress` on has that one.
    fn blank(&self, progress: Progress) -> Option<Tag> {
        let ([DEAD, state], false) = (progress.states, progress.is_preempted) else { return None };
        // An INDENT covers only skipped text, so the commit must see what is hidden.
        let may_hide = self.options.indent.is_none();
        let label = Some(self.dfa.states[state].label)
            .filter(|&it| it == tag::SKIP || may_hide && it & tag::HIDDEN != 0)?;
        let (mut seen, mut unseen) = (HashSet::from([DEAD, state]), vec![state]);
        while let Some(state) = unseen.pop().map(|state| &self.dfa.states[state]) {
            (state.label == label).then_some(())?;
            unseen.extend(state.runs.iter().map(|run| run.target).filter(|&it| seen.insert(it)));
        }
        Some(label)
    }
}

impl<'p> Openings<'p> {
    pub fn new(source: Source<'p>, symbols: &'p Symbols, coverage: &'p Coverage) -> Self {
        let mut opened = HashMap::new();
        for &situation in &coverage.situations {
            let open_all = |&starts: &StatePair| {
                symbols.list.iter().map(|&it| source.open(starts, it)).collect()
            };
            opened.entry(source.start(situation)).or_insert_with_key(open_all);
        }
        let extents = if opened.len() > 1 {
            source.dfa.same_texts(|&label| label != tag::NONE)
        } else {
            Vec::new()
        };
        let (family_of, families, sets) = Default::default();
        let mut openings =
            Self { source, symbols, coverage, extents, opened, family_of, families, sets };
        openings.find_families();
        openings
    }

    fn find_families(&mut self) {
        let mut by_mode: Vec<(usize, Vec<Situation>)> = Vec::new();
        for &situation in &self.coverage.situations {
            group(&mut by_mode, situation.mode, [situation]);
        }
        let mut by_blanks = Vec::new();
        for (_, situations) in by_mode {
            let starts: HashSet<_> = situations.iter().map(|&it| self.source.start(it)).collect();
            let blank = |symbol: usize| {
                let progress = self.progress(situations[0], symbol);
                let tag = self.source.blank(progress)?;
                starts
                    .iter()
                    .all(|it| self.opened[it][symbol] == progress)
                    .then_some((progress, tag))
            };
            let blanks: Vec<_> = (0..self.symbols.list.len()).map(blank).collect();
            group(&mut by_blanks, blanks, situations);
        }
        for (blanks, situations) in by_blanks {
            self.family_of.extend(situations.iter().map(|it| (it.mode, self.families.len())));
            let threads = self.threads(&situations);
            self.families.push(Family {
                blanks: blanks.iter().map(|it| it.map(|it| it.1)).collect(),
                threads,
            });
        }
    }

    /// For each symbol, `situations` divided by their progress after it.
    fn threads(&mut self, situations: &[Situation]) -> Vec<Vec<Thread>> {
        let mut by_starts = Vec::new();
        situations.iter().for_each(|&it| group(&mut by_starts, self.source.start(it), [it]));
        let rows: Vec<_> = by_starts.iter().map(|(starts, _)| &self.opened[starts]).collect();
        let (mut set_ids, mut all) = (HashMap::new(), Vec::new());
        for symbol in 0..self.symbols.list.len() {
            let mut by_progress = Vec::new();
            rows.iter()
                .enumerate()
                .for_each(|(index, row)| group(&mut by_progress, row[symbol], [index]));
            let thread = |(progress, indexes): (Progress, Vec<usize>)| {
                let set = *set_ids.entry(indexes).or_insert_with_key(|indexes| {
                    self.sets
                        .push(indexes.iter().flat_map(|&it| &by_starts[it].1).copied().collect());
                    self.sets.len() - 1
                });
                Thread { set, progress }
            };
            all.push(by_progress.into_iter().map(thread).collect());
        }
        all
    }

    /// The progress after the symbol with this index, in a situation that is covered.
    pub fn progress(&self, situation: Situation, symbol: usize) -> Progress {
        self.opened[&self.source.start(situation)][symbol]
    }

    pub fn extent(&self, progress: Progress) -> Extent {
        let [a, b] = progress.states.map(|state| self.extents.get(state).copied().unwrap_or(state));
        [a.min(b), a.max(b)]
    }

    /// The threads that end where the match in `situation` does, and its tag if it is a blank.
    pub fn open(&self, situation: Situation, symbol: usize) -> (Vec<Thread>, Option<Tag>) {
        let family = &self.families[self.family_of[&situation.mode]];
        let extent = self.extent(self.progress(situation, symbol));
        let threads = family.threads[symbol].iter().filter(|it| self.extent(it.progress) == extent);
        (threads.copied().collect(), family.blanks[symbol])
    }

    /// The marks that are a token on their own, and those that start one. Text in strings seldom
    /// has one of each in a row.
    pub fn breaks(&self) -> [Bytes; 2] {
        let (dfa, start) = (self.source.dfa, self.source.starts[0][0][1]);
        let marks =
            filter(ALL, |byte| byte.is_ascii_punctuation() && dfa.next(start, byte) != DEAD);
        [filter(marks, |byte| dfa.ascii_where(dfa.next(start, byte), |it| it != DEAD) == 0), marks]
    }
}

/// Adds `items` to the group with `key`. Groups are few, and keep their order.
pub fn group<K: PartialEq, T>(
    groups: &mut Vec<(K, Vec<T>)>,
    key: K,
    items: impl IntoIterator<Item = T>,
) {
    match groups.iter_mut().rfind(|(known, _)| *known == key) {
        Some((_, group)) => group.extend(items),
        None => groups.push((key, items.into_iter().collect())),
    }
}
