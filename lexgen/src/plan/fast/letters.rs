//! Finds the characters outside ASCII that an ASCII letter can stand in for.
//!
//! Where the automaton takes `é` as it takes `zz` and `zzz`, a window may overwrite the bytes of
//! `é` with `z`, and every verdict still holds.

use lexgen_runtime::tables::{CharSet, Classes};

use super::answers::{Graph, Node};
use super::shapes::Shape;
use super::{Shapes, View};
use crate::automata::{Column, DEAD, StateId};
use crate::plan::bytes::{has, members};
use crate::plan::layout::engine_column;

/// Owns what the engine's `Letters` borrows.
#[derive(Debug)]
pub struct Letters {
    /// The ASCII letter.
    pub stand_in: u8,
    /// The characters that it stands in for.
    pub set: Characters,
    /// Those that make no candidate longer.
    pub inert: Characters,
}

/// Characters outside ASCII.
#[derive(Debug)]
pub struct Characters {
    /// The engine's columns for them.
    pub columns: Vec<u16>,
    pub(super) set: Box<CharSet>,
}

impl Characters {
    fn new(view: &View, columns: impl IntoIterator<Item = Column>) -> Self {
        let columns = Vec::from_iter(columns.into_iter().map(engine_column));
        let ranges = view.dfa.alphabet.unicode.iter();
        let (starts, all): (Vec<_>, Vec<_>) =
            ranges.map(|&(start, column)| (start, engine_column(column))).unzip();
        Self { set: Box::new(CharSet::of(&columns, &starts, &all)), columns }
    }
}

impl Letters {
    pub(super) fn find(view: &View, shapes: &Shapes, graph: &Graph) -> Option<Self> {
        let Classes { word, digit, prefix, prefixed_digit, escape, .. } = shapes.classes;
        let ordinary = word & view.terms.steady & !(digit | prefix | prefixed_digit | escape);
        members(ordinary).filter(u8::is_ascii_alphabetic).find_map(|stand_in| {
            let columns = columns_like(stand_in, view, shapes, graph)?;
            Some(Self { stand_in, set: Characters::new(view, columns), inert: inert(view, graph) })
        })
    }
}

/// The columns that `stand_in` can stand in for, if there are any.
fn columns_like(stand_in: u8, view: &View, shapes: &Shapes, graph: &Graph) -> Option<Vec<Column>> {
    let (dfa, firsts) = (view.dfa, view.terms.steady_unicode.as_ref()?);
    // The state after two of the stand-in, if a third changes nothing.
    let settled = |after_one: StateId| {
        Some(dfa.next(after_one, stand_in)).filter(|&state| dfa.next(state, stand_in) == state)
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
    let starting_words =
        dfa.alphabet.unicode_columns().zip(firsts).filter(|&(_, &first)| first == word);
    let mut columns = Vec::from_iter(starting_words.map(|(column, _)| column));
    columns.retain(|&column| graph.nodes.iter().all(|node| agrees(column, node)));
    (!columns.is_empty()).then_some(columns)
}

fn inert(view: &View, graph: &Graph) -> Characters {
    // No candidate ends inside a string.
    let ends = || graph.nodes.iter().filter(|node| !matches!(node.shape, Shape::String(_)));
    let is_inert =
        |&column: &Column| ends().all(|node| view.dfa.states[node.state].next(column) == DEAD);
    Characters::new(view, view.dfa.alphabet.unicode_columns().filter(is_inert))
}
