//! Turns text into batches of tokens. Every interface of the crate is a view of this one engine.
//!
//! It is not generic over the language, so it is compiled once, and editing a rule recompiles only
//! constants.

mod batch;
mod cut;
mod input;
mod walk;
mod windows;

use crate::tables::{Tables, tag};
use crate::vector::Level;
pub(crate) use batch::{Batch, SLOTS, Slot, Wide};
pub(crate) use input::Input;
use input::{MAX_INPUT, decode};
use walk::Walk;
use windows::Windows;

const BOM: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone)]
pub(crate) struct Engine<'t> {
    pub tables: &'t Tables<'t>,
    pub level: Level,
    pub with_hidden: bool,
    /// Where the next token starts.
    pub offset: usize,
}

impl<'t> Engine<'t> {
    #[inline]
    pub fn new(tables: &'t Tables<'t>) -> Self {
        Self { tables, level: Level::best(), with_hidden: false, offset: 0 }
    }

    /// Replaces the batch with the next tokens. It is left empty only at the end of the input.
    pub fn fill(&mut self, input: Input, batch: &mut Batch) {
        (batch.len, batch.limit) = (0, SLOTS);
        let length = input.bytes.len();
        if self.offset == 0 && length > MAX_INPUT {
            self.offset = length;
            return batch.push_wide(Wide { tag: tag::TOO_LARGE, start: 0, end: length });
        }
        if self.offset == 0 && !self.tables.keep_bom && input.bytes.starts_with(BOM) {
            self.offset = BOM.len();
        }
        if self.offset < length {
            self.level.run(Windows { engine: self, input, batch });
        }
    }

    /// Takes one match from the automaton.
    #[inline(never)]
    fn step(&mut self, input: Input, batch: &mut Batch) {
        let start = self.offset;
        let mut walk = Walk::new(self.tables.start, start);
        walk.run(&self.tables.automaton, self.level, input);
        if walk.tag == tag::NONE {
            walk.tag = tag::UNEXPECTED;
            walk.end = start + decode(&input.bytes[start..]).map_or(1, |(_, length)| length);
        }
        self.offset = walk.end;
        if walk.tag != tag::SKIP && (self.with_hidden || walk.tag & tag::HIDDEN == 0) {
            batch.push(walk.tag, start, walk.end);
        }
    }
}
