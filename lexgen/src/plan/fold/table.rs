//! Lays the nodes out as the engine reads them.

use std::collections::HashMap;

use lexgen_runtime::tables::{self, Case, FoldedState, ROW_UNIT, Row, column, tag};

use super::nodes::{Content, LOST, Node, NodeId, Nodes};
use super::symbols::Symbols;
use crate::automata::{Dfa, Run, State};
use crate::plan::bytes::members;
use crate::plan::layout::engine_column;
use crate::plan::rows::{ShortRow, Transitions};

/// What keeps nodes apart, besides where they lead.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Label {
    group: u8,
    first_clause: u16,
    /// The engine knows this state by its number.
    is_lost: bool,
}

/// Owns the transitions of [`tables::Folded`].
#[derive(Debug)]
pub struct Table {
    pub(super) byte_columns: [u8; 256],
    pub(super) unicode_columns: Vec<u8>,
    pub(super) entries: Vec<u16>,
    pub(super) groups: [FoldedState; 5],
    /// The state of each node.
    pub(super) states: Vec<FoldedState>,
    rows: Vec<ShortRow>,
}

impl Table {
    /// `firsts` has the index of each node's first clause.
    pub(super) fn new(nodes: &Nodes, firsts: &[u16], cases: &[Case], symbols: &Symbols) -> Self {
        let (column_of, kept) = merge_columns(&nodes.rows);
        let width = kept.len().next_multiple_of(ROW_UNIT);
        let state = |node: NodeId| State {
            label: Label {
                group: group(&nodes.nodes[node]),
                first_clause: firsts[node],
                is_lost: node == LOST,
            },
            runs: runs(&nodes.rows[node], &kept),
            in_literal: false,
        };
        let states: Vec<_> = (0..nodes.nodes.len()).map(state).collect();
        // Rows that loop, as that of names does, go before the many that are like them.
        let loops = |node: NodeId| nodes.rows[node][column::FIRST.into()..].contains(&node);
        let mut order: Vec<_> = (0..states.len()).collect();
        order.sort_by_cached_key(|&node| (states[node].label.group, node != LOST, !loops(node)));
        // Many guesses turn out to make no difference. Starts keep their order as states merge.
        let alphabet = symbols.alphabet.clone();
        let Dfa { states, starts, .. } = Dfa { alphabet, states, starts: order.clone() }.minimize();

        let runs = states.iter().map(|state| &state.runs[..]).collect();
        let rows = Transitions { runs, first_column: 0 }
            .shorten(states.iter().map(|state| state.label.first_clause));
        let before = |group| states.partition_point(|state| state.label.group < group);
        let groups = [1, 2, 3, 4, 5].map(|group| (before(group) * width / ROW_UNIT) as FoldedState);
        let (mut ids, mut entries) = (vec![0; rows.len()], vec![0; rows.len() * width]);
        let borrowed = Vec::from_iter(rows.iter().map(ShortRow::row));
        tables::unfold(&borrowed, cases, groups, &mut ids, &mut entries);

        let mut states = vec![0; order.len()];
        order.iter().zip(starts).for_each(|(&node, number)| states[node] = ids[number]);
        let (byte_columns, unicode_columns) =
            character_columns(symbols, &column_of[column::FIRST.into()..]);
        Self { byte_columns, unicode_columns, entries, groups, states, rows }
    }

    /// The rows, as generated code lists them.
    pub fn rows(&self) -> Vec<Row<'_>> {
        self.rows.iter().map(ShortRow::row).collect()
    }
}

/// The `kept` columns of `row`.
fn runs(row: &[NodeId], kept: &[usize]) -> Vec<Run> {
    let mut end = 0;
    let run = |same: &[usize]| {
        end += same.len();
        Run { columns: end - same.len()..end, target: row[same[0]] }
    };
    kept.chunk_by(|&a, &b| row[a] == row[b]).map(run).collect()
}

/// The index of the group of `node`, in the order of [`tables::Folded::groups`].
fn group(node: &Node) -> u8 {
    match (&node.content, node.is_first) {
        (Content::Matching(_, Some(tag::SKIP)), is_first) => 4 - u8::from(is_first),
        (Content::Matching(_, Some(_)), is_first) => {
            if is_first {
                2
            } else {
                5
            }
        }
        (Content::LostInHidden, _) => 5,
        (_, is_first) => is_first.into(),
    }
}

/// The engine's column for each of those in `rows`, and one of those for each of the engine's.
fn merge_columns(rows: &[Vec<usize>]) -> (Vec<u8>, Vec<usize>) {
    let (mut kept, mut known) = (Vec::new(), HashMap::new());
    let merged = |column: usize| {
        let is_special = column < column::FIRST.into();
        let key =
            (is_special.then_some(column), Vec::from_iter(rows.iter().map(|row| row[column])));
        *known.entry(key).or_insert_with(|| {
            kept.push(column);
            kept.len() as u8 - 1
        })
    };
    ((0..rows[0].len()).map(merged).collect(), kept)
}

/// The column for each byte and for each of the automaton's, given that of each symbol.
fn character_columns(symbols: &Symbols, columns: &[u8]) -> ([u8; 256], Vec<u8>) {
    let mut by_byte = [column::STAY; 256];
    let mut by_column =
        vec![column::FOREIGN; usize::from(engine_column(symbols.alphabet.columns - 1)) + 1];
    for (symbol, &column) in symbols.list.iter().zip(columns) {
        members(symbol.bytes).for_each(|byte| by_byte[usize::from(byte)] = column);
        if symbol.bytes == 0 {
            by_column[usize::from(engine_column(symbol.column))] = column;
        }
    }
    for lead in 0xc0..=0xff {
        let shared =
            symbols.column_by_lead(lead).map(|it| by_column[usize::from(engine_column(it))]);
        by_byte[usize::from(lead)] = shared.unwrap_or(column::CASE);
    }
    (by_byte, by_column)
}
