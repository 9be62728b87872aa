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
/// Loops on fewer ASCII characters, as in a number, end too soon to repay a vector search.
const WIDE_LOOP: u32 = 26;
/// Notes any closer together would cost more than the steps that they save.
const MIN_MEMO_STRIDE: usize = 32;

/// Owns what [`tables::Automaton`] borrows.
#[derive(Debug)]
pub struct Layout {
    byte_columns: [u16; 256],
    range_starts: Vec<u32>,
    range_columns: Vec<u16>,
    blocks: Vec<u32>,
    states: Vec<u32>,
    last_plain: tables::StateId,
    last_full: tables::StateId,
    memo_shift: u32,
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
        let (loops, loop_of) = loops(dfa);
        let is_plain = |state: &StateId| forms[*state].is_none() && loop_of[*state].is_none();
        let (plain, mut special): (Vec<_>, Vec<_>) = (0..forms.len()).partition(is_plain);
        special.sort_by_key(|&state| forms[state].is_some());
        let mut ids = vec![0; forms.len()];
        let mut words = 0;
        for &state in plain.iter().chain(&special) {
            ids[state] =
                u32::try_from(words).ok().filter(|&id| words <= max_words && id < Header::MARK)?;
            words +=
                1 + forms[state].as_ref().map_or(*columns, |form| 2 + 2 * form.exceptions.len());
        }

        let range_starts: Vec<_> = unicode.iter().map(|&(start, _)| start).collect();
        let mut layout = Self {
            byte_columns: std::array::from_fn(|byte| {
                ascii.get(byte).copied().map_or(0, engine_column)
            }),
            range_columns: unicode.iter().map(|&(_, column)| engine_column(column)).collect(),
            blocks: blocks(&range_starts),
            range_starts,
            states: Vec::with_capacity(words),
            last_full: (0..forms.len())
                .filter(|&state| forms[state].is_none())
                .map(|state| ids[state])
                .max()?,
            last_plain: ids[plain[plain.len() - 1]],
            memo_shift: (forms.iter().filter(|form| form.is_none()).count())
                .max(MIN_MEMO_STRIDE)
                .ilog2(),
            loops,
            ids,
        };
        for &state in plain.iter().chain(&special) {
            let form = forms[state].as_ref();
            let is_last = dfa.states[state].runs.iter().all(|run| run.target == DEAD);
            layout.states.push(
                Header::new(dfa.states[state].label, loop_of[state], form.is_some(), is_last).0,
            );
            layout.push_transitions(dfa, state, form);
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
            byte_columns: &self.byte_columns,
            range_starts: &self.range_starts,
            range_columns: &self.range_columns,
            blocks: &self.blocks,
            states: &self.states,
            last_plain: self.last_plain,
            last_full: self.last_full,
            memo_shift: self.memo_shift,
            loops: &self.loops,
        }
    }
}

/// The engine keeps column 0 for a state's header.
pub fn engine_column(column: Column) -> u16 {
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

/// The vector searches that cross looping states, and each state's index among them.
fn loops(dfa: &Machine) -> (Vec<Loop>, Vec<Option<usize>>) {
    let loop_at = |state: StateId| {
        let stays = dfa.ascii_where(state, |target| target == state);
        (state != DEAD && stays.count_ones() >= WIDE_LOOP).then(|| Loop {
            exits: byte_set(!stays),
            keeps_unicode: dfa.unicode_targets(state).all(|target| target == state),
        })
    };
    let mut looping =
        Vec::from_iter((0..dfa.states.len()).filter_map(|state| Some((state, loop_at(state)?))));
    // The engine is quickest on the first few. Windows take most names, so bodies go before them.
    looping.sort_by_key(|(_, looping)| u128::from_le_bytes(looping.exits.0).count_ones().min(8));
    let (mut loops, mut indexes) = (Vec::new(), HashMap::new());
    let mut loop_of = vec![None; dfa.states.len()];
    for (state, looping) in looping {
        let index = *indexes.entry(looping).or_insert_with(|| {
            loops.push(looping);
            loops.len() - 1
        });
        loop_of[state] = Some(index);
        if loops.len() == Header::MAX_LOOPS {
            break;
        }
    }
    (loops, loop_of)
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
