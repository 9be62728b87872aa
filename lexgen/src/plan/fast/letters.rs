//! Finds the characters outside ASCII that an ASCII letter can stand in for.
//!
//! Where the automaton takes `é` as it takes `zz` and `zzz`, a window may overwrite the bytes of
//! `é` with `z`, and every verdict still holds.

use lexgen_runtime::tables::CharSet;

use super::answers::{Graph, Node};
use super::shapes::Shape;
use super::{Shapes, View};
use crate::automata::{Column, DEAD, StateId};
use crate::plan::bytes::{filter, has, members};
use crate::plan::layout::engine_column;

/// Owns what the engine's `Letters` borrows.
#[derive(Debug)]
pub struct Letters {
    /// The ASCII letter.
    pub stand_in: u8,
    /// The engine's columns that it stands in for.
    pub columns: Vec<u16>,
    /// Those that make no candidate longer.
    pub inert: Vec<u16>,
    pub(super) set: Box<CharSet>,
}

impl Letters {
    pub(super) fn find(view: &View, shapes: &Shapes, graph: &Graph) -> Option<Self> {
        let (dfa, classes, firsts) =
            (view.dfa, shapes.classes, view.terms.steady_unicode.as_ref()?);
        let special = classes.digit | classes.prefix | classes.prefixed_digit | classes.escape;
        members(filter(classes.word & view.terms.steady & !special, |byte| {
            byte.is_ascii_alphabetic()
        }))
        .find_map(|stand_in| {
            // The state after two of the stand-in, if a third changes nothing.
            let settled = |after_one: StateId| {
                Some(dfa.next(after_one, stand_in))
                    .filter(|&state| dfa.next(state, stand_in) == state)
            };
            let agrees = |column: Column, node: &Node| {
                let (real, after_one) =
                    (dfa.states[node.state].next(column), dfa.next(node.state, stand_in));
                if has(shapes.continues(node.shape), stand_in) {
                    settled(after_one) == Some(real)
                } else {
                    // After a candidate, it need only raise a doubt where the character would.
                    real == DEAD || after_one != DEAD
                }
            };
            let word = settled(view.first(stand_in)).filter(|&state| state != DEAD)?;
            let columns = dfa.alphabet.unicode_columns().zip(firsts).filter(|&(column, &first)| {
                first == word && graph.nodes.iter().all(|node| agrees(column, node))
            });
            let columns = Vec::from_iter(columns.map(|(column, _)| engine_column(column)));
            (!columns.is_empty()).then(|| {
                let ranges = dfa.alphabet.unicode.iter();
                let (starts, all): (Vec<_>, Vec<_>) =
                    ranges.map(|&(start, column)| (start, engine_column(column))).unzip();
                Self {
                    stand_in,
                    set: Box::new(CharSet::of(&columns, &starts, &all)),
                    columns,
                    inert: inert(view, graph),
                }
            })
        })
    }
}

fn inert(view: &View, graph: &Graph) -> Vec<u16> {
    // No candidate ends inside a string.
    let ends = || graph.nodes.iter().filter(|node| !matches!(node.shape, Shape::String(_)));
    let is_inert =
        |&column: &Column| ends().all(|node| view.dfa.states[node.state].next(column) == DEAD);
    view.dfa.alphabet.unicode_columns().filter(is_inert).map(engine_column).collect()
}
