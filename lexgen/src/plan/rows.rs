//! Shortens the states of an automaton to where each differs from an earlier one.

use std::cmp::Reverse;

use lexgen_runtime::tables::{Change, Row};

use crate::automata::{DEAD, Run, StateId};

/// How many of the rows that share the most successors with one are compared with it.
const LIKELIEST: usize = 2;

/// Owns what a [`Row`] borrows.
#[derive(Debug)]
pub struct ShortRow {
    like: StateId,
    label: u16,
    changes: Vec<Change>,
}

/// The transitions of each state, in the order and with the numbers that the rows will have.
pub struct Transitions<'a> {
    pub runs: Vec<&'a [Run]>,
    /// The engine's number for column 0.
    pub first_column: u16,
}

impl ShortRow {
    /// The engine's view.
    pub fn row(&self) -> Row<'_> {
        Row(self.like as u32, self.label, &self.changes)
    }
}

impl Transitions<'_> {
    /// A row for each of the first states, which have these `labels`.
    ///
    /// Comparing every pair would be quadratic. So each successor of a state votes for the last
    /// row that had it too, which comes close to the best choice.
    pub fn shorten(&self, labels: impl Iterator<Item = u16>) -> Vec<ShortRow> {
        let mut last_with = vec![DEAD; self.runs.len()];
        let mut rows: Vec<ShortRow> = Vec::new();
        for (state, label) in labels.enumerate() {
            let vote = |run: &Run| std::mem::replace(&mut last_with[run.target], state);
            let mut votes: Vec<_> = self.runs[state].iter().map(vote).collect();
            votes.retain(|&like| like != state);
            votes.sort_unstable();
            let mut tallies: Vec<_> = votes.chunk_by(|a, b| a == b).collect();
            tallies.sort_by_key(|tally| Reverse(tally.len()));
            // The first wins a tie: `States` knows a row with no way on as a bare copy of it.
            let mut likes = vec![DEAD];
            // States in keywords vote for each other, but are more like the one that those copy.
            for tally in tallies.iter().take(LIKELIEST) {
                for like in [rows[tally[0]].like, tally[0]] {
                    likes.extend((!likes.contains(&like)).then_some(like));
                }
            }
            let tried = likes.into_iter().map(|like| self.as_changes(state, label, like));
            rows.extend(tried.min_by_key(|row| row.changes.len()));
        }
        rows
    }

    /// `state` as a copy of `like`, with a change for each run in which they differ.
    pub fn as_changes(&self, state: StateId, label: u16, like: StateId) -> ShortRow {
        let zeros = [Run { columns: 0..usize::MAX, target: DEAD }];
        let mut others = if state == DEAD { &zeros } else { self.runs[like] };
        let mut changes = Vec::new();
        for &Run { ref columns, target } in self.runs[state] {
            let (mut first, mut end) = (columns.end, 0);
            while let [other, later @ ..] = others {
                if other.target != target && other.columns.start < columns.end {
                    first = first.min(other.columns.start.max(columns.start));
                    end = other.columns.end.min(columns.end);
                }
                if other.columns.end > columns.end {
                    break;
                }
                others = later;
            }
            if first < end {
                let [first, last] = [first, end - 1].map(|it| it as u16 + self.first_column);
                changes.push((first, last, target as u32));
            }
        }
        ShortRow { like, label, changes }
    }
}
