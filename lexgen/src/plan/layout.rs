//! Lays the automaton out as the engine reads it.

use std::collections::HashMap;

use lexgen_runtime::tables::{self, Header, Loop, States};

use super::Machine;
use super::bytes::byte_set;
use super::rows::{ShortRow, Transitions};
use crate::automata::{Alphabet, Column, DEAD, Run, StateId};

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
    loops: Vec<Loop>,
    short: Short,
    /// The engine's id for each state.
    pub ids: Vec<tables::StateId>,
}

/// Owns what [`States`] borrows.
#[derive(Debug)]
struct Short {
    width: usize,
    full: usize,
    loops: Vec<u16>,
    rows: Vec<ShortRow>,
}

impl Short {
    fn with_states<R>(&self, run: impl FnOnce(&States) -> R) -> R {
        let rows = &Vec::from_iter(self.rows.iter().map(ShortRow::row));
        run(&States { width: self.width, full: self.full, loops: &self.loops, rows })
    }
}

impl Layout {
    /// `None` if the states would take more than `max_words` words.
    pub fn new(dfa: &Machine, max_words: usize) -> Option<Self> {
        let Alphabet { columns, ascii, unicode, .. } = &dfa.alphabet;
        u16::try_from(*columns).ok()?;
        let (loops, loop_of) = loops(dfa);
        let (short, numbers) = shorten(dfa, &loop_of);
        let mut ids = vec![0; numbers.len()];
        let states = short.with_states(|short| {
            let words = short.assign_ids(&mut ids);
            let mut states =
                (words <= max_words.min(Header::MARK as usize)).then(|| vec![0; words])?;
            short.unfold(&ids, &mut states);
            Some(states)
        })?;
        let range_starts: Vec<_> = unicode.iter().map(|&(start, _)| start).collect();
        Some(Self {
            byte_columns: std::array::from_fn(|byte| {
                ascii.get(byte).copied().map_or(0, engine_column)
            }),
            range_columns: unicode.iter().map(|&(_, column)| engine_column(column)).collect(),
            blocks: blocks(&range_starts),
            range_starts,
            states,
            last_plain: ids[short.full - short.loops.len() - 1],
            last_full: ids[short.full - 1],
            loops,
            short,
            ids: numbers.iter().map(|&number| ids[number]).collect(),
        })
    }

    /// Calls `run` with the states, as generated code lists them.
    pub fn with_states<R>(&self, run: impl FnOnce(&States) -> R) -> R {
        self.short.with_states(run)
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
            memo_shift: self.short.full.max(MIN_MEMO_STRIDE).ilog2(),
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
    let mut blocks = vec![0; last as usize + 2];
    tables::index_blocks(range_starts, &mut blocks);
    blocks
}

/// The rows, and the number of each state's: plain ones, then those that loop, then sparse ones.
fn shorten(dfa: &Machine, loop_of: &[Option<u16>]) -> (Short, Vec<usize>) {
    let likes = sparse_likes(dfa);
    let mut order: Vec<_> = (0..likes.len()).collect();
    order.sort_by_key(|&state| (likes[state].is_some(), loop_of[state].is_some()));
    let mut numbers = vec![0; order.len()];
    order.iter().enumerate().for_each(|(number, &state)| numbers[state] = number);

    let runs: Vec<_> = order.iter().map(|&it| dfa.states[it].runs_through(&numbers)).collect();
    let transitions = transitions(runs.iter());
    let label = |&state: &StateId| dfa.states[state].label;
    let full = order.partition_point(|&state| likes[state].is_none());
    let mut rows = transitions.shorten(order[..full].iter().map(label));
    rows.extend(order.iter().filter_map(|state| {
        Some(transitions.as_changes(numbers[*state], label(state), numbers[likes[*state]?]))
    }));
    let loops = order.iter().filter_map(|&state| loop_of[state]).collect();
    (Short { width: dfa.alphabet.columns + 1, full, loops, rows }, numbers)
}

fn transitions<'a>(runs: impl Iterator<Item = &'a Vec<Run>>) -> Transitions<'a> {
    Transitions { runs: runs.map(Vec::as_slice).collect(), first_column: engine_column(0) }
}

fn loops_on_itself(dfa: &Machine, state: StateId) -> bool {
    dfa.states[state].runs.iter().any(|run| run.target == state)
}

/// The vector searches that cross looping states, and each state's index among them.
fn loops(dfa: &Machine) -> (Vec<Loop>, Vec<Option<u16>>) {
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
            loops.len() as u16 - 1
        });
        loop_of[state] = Some(index);
        if loops.len() == Header::MAX_LOOPS {
            break;
        }
    }
    (loops, loop_of)
}

/// For each state that is to be sparse, the one that it is like. A state inside a keyword is like
/// the state inside a name, or like the dead one.
fn sparse_likes(dfa: &Machine) -> Vec<Option<StateId>> {
    let transitions = transitions(dfa.states.iter().map(|state| &state.runs));
    let max_exceptions = MAX_EXCEPTIONS.max(dfa.alphabet.columns / 16);
    let mut likes = vec![None; dfa.states.len()];
    for (state, distance) in dfa.reachable(&dfa.starts) {
        let is_cold = distance > usize::from(dfa.alphabet.columns <= WIDE_ALPHABET);
        if is_cold && dfa.states[state].in_literal && !loops_on_itself(dfa, state) {
            let runs = dfa.states[state].runs.iter().filter(|run| run.target != DEAD);
            let mut widest_first: Vec<_> = runs.collect();
            widest_first.sort_by_key(|run| std::cmp::Reverse(run.columns.len()));
            let name =
                widest_first.iter().map(|run| run.target).find(|&it| loops_on_itself(dfa, it));
            likes[state] = name.into_iter().chain([DEAD]).find(|&like| {
                tables::exceptions(transitions.as_changes(state, 0, like).row()) <= max_exceptions
            });
        }
    }
    likes
}
