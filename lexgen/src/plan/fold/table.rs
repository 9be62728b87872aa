//! Lays the nodes out as the engine reads them.

use std::collections::HashMap;

use lexgen_runtime::tables::{self, Case, FoldedState, ROW_UNIT, Row, column, tag};

use super::nodes::{Content, Node, Nodes};
use super::symbols::Symbols;
use crate::plan::bytes::members;
use crate::plan::layout::engine_column;

/// How many of the rows just before one are tried as the row that it is like.
const NEIGHBOURS: usize = 3;

/// Where a row differs from another: a first and a last column, and the row that they lead to.
type Changes = Vec<(u8, u8, u16)>;

/// Owns the transitions of [`tables::Folded`].
#[derive(Debug)]
pub struct Table {
    pub(super) byte_columns: [u8; 256],
    pub(super) unicode_columns: Vec<u8>,
    pub(super) entries: Vec<u16>,
    pub(super) groups: [FoldedState; 5],
    /// The state of each node.
    pub(super) states: Vec<FoldedState>,
    rows: Vec<(u16, u16, Changes)>,
}

impl Table {
    /// `firsts` has the index of each node's first clause.
    pub(super) fn new(nodes: &Nodes, firsts: &[u16], cases: &[Case], symbols: &Symbols) -> Self {
        let (column_of, kept) = merge_columns(&nodes.rows);
        let width = kept.len().next_multiple_of(ROW_UNIT);
        // Rows that loop, as that of names does, go before the many that are like them.
        let loops = |node: usize| nodes.rows[node][column::FIRST.into()..].contains(&node);
        let mut order: Vec<_> = (0..nodes.nodes.len()).collect();
        order.sort_by_cached_key(|&node| (group(&nodes.nodes[node]), node > 0, !loops(node)));
        let mut numbers = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&node, number)| numbers[node] = number);
        let state = |number: usize| (number * width / ROW_UNIT) as FoldedState;

        let dense = |&node: &usize| kept.iter().map(|&it| numbers[nodes.rows[node][it]]).collect();
        let rows = shorten(&order.iter().map(dense).collect::<Vec<_>>());
        let rows = rows
            .into_iter()
            .zip(&order)
            .map(|((like, changes), &node)| (like, firsts[node], changes));
        let before = |first| order.partition_point(|&node| group(&nodes.nodes[node]) < first);
        let (byte_columns, unicode_columns) =
            character_columns(symbols, &column_of[column::FIRST.into()..]);
        let mut table = Self {
            byte_columns,
            unicode_columns,
            entries: Vec::new(),
            groups: [1, 2, 3, 4, 5].map(before).map(state),
            states: numbers.iter().map(|&number| state(number.into())).collect(),
            rows: rows.collect(),
        };
        let mut entries = vec![0; order.len() * width];
        tables::unfold(&table.rows(), cases, &mut entries);
        table.entries = entries;
        table
    }

    /// The rows, as generated code lists them.
    pub fn rows(&self) -> Vec<Row<'_>> {
        self.rows.iter().map(|(like, case, changes)| Row(*like, *case, changes)).collect()
    }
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

/// Each of `rows` as an earlier one and where it differs.
fn shorten(rows: &[Vec<u16>]) -> Vec<(u16, Changes)> {
    let zeros = vec![0; rows[0].len()];
    let shortest = |(number, row): (usize, &Vec<u16>)| {
        // A row inside a keyword is like that of the name which most letters turn it into.
        let mut targets: Vec<_> =
            row.iter().map(|&it| usize::from(it)).filter(|&it| it < number).collect();
        targets.sort_unstable();
        let commonest =
            targets.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0]);
        let likes = (number.saturating_sub(NEIGHBOURS)..number)
            .chain(commonest)
            .chain((number > 0).then_some(0));
        let all = likes.map(|like| (like as u16, changes(&rows[like], row)));
        all.min_by_key(|(_, changes)| changes.len()).unwrap_or_else(|| (0, changes(&zeros, row)))
    };
    rows.iter().enumerate().map(shortest).collect()
}

fn changes(like: &[u16], row: &[u16]) -> Changes {
    let (mut changes, mut run_start): (Changes, _) = (Vec::new(), 0);
    for column in 0..row.len() {
        if row[column] != row[run_start] {
            run_start = column;
        }
        match changes.last_mut() {
            _ if row[column] == like[column] => {}
            Some((_, last, _)) if usize::from(*last) >= run_start => *last = column as u8,
            _ => changes.push((column as u8, column as u8, row[column])),
        }
    }
    changes
}
