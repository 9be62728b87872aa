//! Folds the automaton into the one that scanners run.
//!
//! ```text
//! symbols, coverage → openings → nodes ┬→ clauses
//!                                      └→ table
//! ```
//!
//! A *node* follows one match in several situations at once, as long as they agree on where it
//! ends. It also holds a *guess* at the context, which chooses how the next match opens. Its clauses
//! list the situations that it followed, so the engine can check every guess.

mod body;
mod clauses;
mod coverage;
mod guess;
mod mirrors;
mod nodes;
mod openings;
mod outcomes;
mod symbols;
mod table;

use lexgen_runtime::tables::{self, Case, Clause, FoldedState, LOST, Role, Uses};

use super::Machine;
use super::bytes::byte_set;
use super::rules::Rules;
use super::situations::{Counts, Situation};
use crate::automata::StateId;
use crate::grammar::{Grammar, LexerOptions, Rule};
use clauses::Clauses;
use coverage::Coverage;
pub use coverage::Unread;
use nodes::Nodes;
use openings::Openings;
pub use outcomes::Cause;
use symbols::Symbols;
pub use table::Table;

/// The start state for the rules that go `first`, and that for the rest.
pub type StatePair = [StateId; 2];

/// What is folded.
#[derive(Clone, Copy)]
pub struct Source<'p> {
    pub grammar: &'p Grammar,
    pub options: &'p LexerOptions,
    pub dfa: &'p Machine,
    pub rules: &'p Rules,
    pub roles: &'p [Role],
    pub counts: Counts,
    /// For each mode, its starts by [`Counts::index`].
    pub starts: &'p [Vec<StatePair>],
}

impl Source<'_> {
    fn start(&self, situation: Situation) -> StatePair {
        self.starts[situation.mode][self.counts.index(situation)]
    }
}

/// Owns what [`tables::Folded`] borrows.
#[derive(Debug)]
pub struct Folded {
    /// The transitions.
    pub table: Table,
    /// The lists of clauses, one after another.
    pub clauses: Vec<Clause>,
    /// The bytes that pass each test of the next byte.
    pub next_sets: Vec<tables::ByteSet>,
    /// For each mode, why scanners do not read it, if they do not.
    pub unread: Vec<Option<Unread>>,
    /// The rules whose matches are left to the matcher, and why.
    pub redone: Vec<(Rule, Cause)>,
    /// Whether some states did not fit in the table.
    pub is_truncated: bool,
    /// The bit of each mode.
    pub(super) mode_bits: Vec<u32>,
    /// For each mode, the state to start in by [`Counts::index`].
    pub(super) entries: Vec<Vec<FoldedState>>,
    asks_line: bool,
    asks_gap: bool,
    cases: Vec<Case>,
    next_bits: Vec<u16>,
    breaks: [tables::ByteSet; 2],
}

impl Folded {
    pub(super) fn new(source: Source) -> Self {
        let symbols = Symbols::new(&source);
        let coverage = Coverage::new(&source);
        let openings = Openings::new(source, &symbols, &coverage);
        let mut nodes = Nodes::new(&openings);
        let entries: Vec<Vec<_>> = (0..source.starts.len())
            .map(|mode| source.counts.all(mode).map(|situation| nodes.entry(situation)).collect())
            .collect();
        nodes.explore();
        let mut clauses = Clauses::new(&openings);
        let firsts: Vec<_> = nodes.nodes.iter().map(|node| clauses.list(node)).collect();
        let cases: Vec<_> = clauses.all.iter().map(|clause| clause.case(source.roles)).collect();
        let table = Table::new(&nodes, &firsts, &cases, &symbols);

        let state = |node: &Option<usize>| node.map_or(LOST, |node| table.states[node]);
        let next_sets: Vec<_> = clauses.next_sets.iter().copied().map(byte_set).collect();
        Self {
            entries: entries.iter().map(|nodes| nodes.iter().map(state).collect()).collect(),
            asks_line: coverage.asks_line,
            asks_gap: source.counts.asks_gap(),
            cases,
            next_bits: next_sets
                .first()
                .map_or(Vec::new(), |_| tables::next_bits(&next_sets).into()),
            next_sets,
            breaks: openings.breaks().map(byte_set),
            redone: source.redone(&symbols),
            is_truncated: nodes.is_truncated || clauses.is_truncated,
            clauses: clauses.all,
            mode_bits: (0..source.starts.len()).map(|mode| coverage.mode_bit(mode)).collect(),
            unread: coverage.unread.clone(),
            table,
        }
    }

    /// The engine's view.
    pub fn tables(&self) -> tables::Folded<'_> {
        let any = |test: fn(&Clause) -> bool| self.clauses.iter().any(test);
        let asks_place = any(|clause| clause.unless_at != 0);
        tables::Folded {
            byte_columns: &self.table.byte_columns,
            unicode_columns: &self.table.unicode_columns,
            table: &self.table.entries,
            groups: self.table.groups,
            cases: &self.cases,
            next_bits: &self.next_bits,
            breaks: self.breaks,
            uses: Uses {
                previous: any(|clause| clause.unless[1] != 0 || clause.joins),
                line_starts: asks_place && self.asks_line,
                gaps: asks_place && self.asks_gap,
                pushes: any(|clause| matches!(clause.change, Some((tables::Action::Push(_), _)))),
                zero_width: any(|clause| matches!(clause.extra, tables::Extra::ZeroWidth(_))),
            },
        }
    }
}
