//! Lists where matching starts in each situation of each mode.

use std::collections::HashMap;

use lexgen_runtime::tables::{Place, Start};

use super::situations::{Counts, Situation};

/// Owns what the tables' `starts`, and those of their modes, borrow.
#[derive(Debug, Default)]
pub struct Starts {
    pub all: Vec<Start>,
    /// For each mode, its indexes in `all` and their strides.
    pub modes: Vec<(Vec<u16>, [u16; 3])>,
}

impl Starts {
    pub fn new(counts: Counts, modes: usize, start: impl Fn(Situation) -> Start) -> Self {
        let (mut starts, mut indexes) = (Self::default(), HashMap::new());
        for mode in 0..modes {
            let matters = |without: fn(Situation) -> Situation| {
                counts.all(mode).any(|it| start(it) != start(without(it)))
            };
            let sizes = [
                (counts.previous, matters(|it| Situation { previous: 0, ..it })),
                (counts.brackets, matters(|it| Situation { bracket: 0, ..it })),
                (counts.places, matters(|it| Situation { place: Place::MIDDLE, ..it })),
            ];
            let [previous, brackets, places] =
                sizes.map(|(size, matters)| if matters { size } else { 1 });
            let strides = [1, previous, previous * brackets];
            let index = |situation| {
                *indexes.entry(start(situation)).or_insert_with_key(|&start| {
                    starts.all.push(start);
                    starts.all.len() as u16 - 1
                })
            };
            let own =
                Counts { previous, brackets, places, ..counts }.all(mode).map(index).collect();
            starts
                .modes
                .push((own, std::array::from_fn(|it| if sizes[it].1 { strides[it] } else { 0 })));
        }
        starts
    }
}
