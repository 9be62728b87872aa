//! Lays the automaton out as the engine reads it.

use std::collections::HashMap;

use lexgen_runtime::tables::{self, Header, Loop};

use super::Machine;
use super::bytes::byte_set;
use crate::automata::{Alphabet, Column, DEAD, StateId};

/// Looking through a longer list of exceptions would cost more than a cache miss in a full row.
const MAX_EXCEPTIONS: usize = 6;
/// Past this many columns, even the states one character into a keyword are too many to be full.
const WIDE_ALPHABET: usize = 256;

/// Owns what [`tables::Automaton`] borrows.
#[derive(Debug)]
pub struct Layout {
    ascii_columns: [u16; 128],
    range_starts: Vec<u32>,
    range_columns: Vec<u16>,
    blocks: Vec<u32>,
    states: Vec<u32>,
    loops: Vec<Loop>,
    /// The engine's id for each state.
    pub ids: Vec<tables::StateId>,
}

/// A state as another one, and where it differs.
struct Sparse {
    like: StateId,
    exceptions: Vec<(Column, StateId)>,
}

impl Layout {
    /// `None` if the states would take more than `max_words` words.
    pub fn new(dfa: &Machine, max_words: usize) -> Option<Self> {
        let Alphabet { columns, ascii, unicode, .. } = &dfa.alphabet;
        u16::try_from(*columns).ok()?;
        let mut forms: Vec<Option<Sparse>> = dfa.states.iter().map(|_| None).collect();
        for (state, distance) in dfa.reachable(&dfa.starts) {
            let is_cold = distance > usize::from(*columns <= WIDE_ALPHABET);
            if is_cold && dfa.states[state].in_literal && !loops_on_itself(dfa, state) {
                forms[state] = sparse_form(dfa, state);
            }
        }
        let mut ids = Vec::new();
        let mut words = 0;
        for form in &forms {
            ids.push(u32::try_from(words).ok().filter(|_| words <= max_words)?);
            words += 1 + form.as_ref().map_or(*columns, |form| 2 + 2 * form.exceptions.len());
        }

        let range_starts: Vec<_> = unicode.iter().map(|&(start, _)| start).collect();
        let mut layout = Self {
            ascii_columns: std::array::from_fn(|byte| engine_column(ascii[byte])),
            range_columns: unicode.iter().map(|&(_, column)| engine_column(column)).collect(),
            blocks: blocks(&range_starts),
            range_starts,
            states: Vec::with_capacity(words),
            loops: Vec::new(),
            ids,
        };
        let mut loop_ids = HashMap::new();
        for (state, form) in forms.iter().enumerate() {
            let looping = search_for(dfa, state)
                .filter(|_| loop_ids.len() < Header::MAX_LOOPS)
                .map(|looping| {
                    *loop_ids.entry(looping).or_insert_with(|| {
                        layout.loops.push(looping);
                        layout.loops.len() - 1
                    })
                });
            layout.states.push(Header::new(dfa.states[state].label, looping, form.is_some()).0);
            layout.push_transitions(dfa, state, form.as_ref());
        }
        Some(layout)
    }

    fn push_transitions(&mut self, dfa: &Machine, state: StateId, form: Option<&Sparse>) {
        if let Some(Sparse { like, exceptions }) = form {
            self.states.extend([self.ids[*like], exceptions.len() as u32]);
            for &(column, target) in exceptions {
                self.states.extend([engine_column(column).into(), self.ids[target]]);
            }
        } else {
            for run in &dfa.states[state].runs {
                self.states.resize(self.states.len() + run.columns.len(), self.ids[run.target]);
            }
        }
    }

    /// The engine's view.
    pub fn automaton(&self) -> tables::Automaton<'_> {
        tables::Automaton {
            ascii_columns: self.ascii_columns,
            range_starts: &self.range_starts,
            range_columns: &self.range_columns,
            blocks: &self.blocks,
            states: &self.states,
            loops: &self.loops,
        }
    }
}

fn engine_column(column: Column) -> u16 {
    column as u16 + 1
}

/// Only the basic plane is indexed: the others are rare enough for a binary search.
fn blocks(range_starts: &[u32]) -> Vec<u32> {
    let indexed =
        range_starts.iter().rfind(|&&start| start < 0x1_0000).map_or(0, |start| start >> 6);
    let last = if range_starts.len() < 8 { 0 } else { indexed + 1 };
    let before = |block: u32| range_starts.partition_point(|&start| start < block << 6) as u32;
    (0..=last).map(before).chain([range_starts.len() as u32]).collect()
}

fn loops_on_itself(dfa: &Machine, state: StateId) -> bool {
    dfa.states[state].runs.iter().any(|run| run.target == state)
}

/// The vector search that crosses `state`, if it loops.
fn search_for(dfa: &Machine, state: StateId) -> Option<Loop> {
    if state == DEAD || !loops_on_itself(dfa, state) {
        return None;
    }
    let stays = dfa.ascii_where(state, |target| target == state);
    let keeps_unicode = dfa.unicode_targets(state).all(|target| target == state);
    (stays != 0 || keeps_unicode).then(|| Loop { exits: byte_set(!stays), keeps_unicode })
}

/// A state inside a keyword is like the state inside a name, or like the dead one.
fn sparse_form(dfa: &Machine, state: StateId) -> Option<Sparse> {
    let runs = &dfa.states[state].runs;
    let max_exceptions = MAX_EXCEPTIONS.max(dfa.alphabet.columns / 16);
    let mut widest_first: Vec<_> = runs.iter().filter(|run| run.target != DEAD).collect();
    widest_first.sort_by_key(|run| std::cmp::Reverse(run.columns.len()));
    let name =
        widest_first.iter().map(|run| run.target).find(|&target| loops_on_itself(dfa, target));
    name.into_iter().chain([DEAD]).find_map(|like| {
        let mut exceptions = Vec::new();
        let (mut own, mut other) = (0, 0);
        while let (Some(a), Some(b)) = (runs.get(own), dfa.states[like].runs.get(other)) {
            let shared = a.columns.start.max(b.columns.start)..a.columns.end.min(b.columns.end);
            own += usize::from(a.columns.end == shared.end);
            other += usize::from(b.columns.end == shared.end);
            if a.target != b.target {
                if exceptions.len() + shared.len() > max_exceptions {
                    return None;
                }
                exceptions.extend(shared.map(|column| (column, a.target)));
            }
        }
        Some(Sparse { like, exceptions })
    })
}
