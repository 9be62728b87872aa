//! Lexes a stretch of text into chunks.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::chunk::{CHUNK_TOKENS, Chunk};
use crate::engine::{Engine, Input, Lanes, Ready, Stop};
use crate::hooks::Hooked;
use crate::tables::Tables;
use crate::{Dispatch, Kind, Level};

/// A state at this offset or before may be that of the text's start, and so cannot be moved.
const BOM_END: usize = crate::engine::BOM.len();

/// A whole number of these make a chunk.
const BATCH: usize = CHUNK_TOKENS / 4;

struct NoHooks;

impl Dispatch<()> for NoHooks {}

pub(super) struct Stretch<'a> {
    pub engine: Engine<'a>,
    input: Input<'a>,
    /// Made only for a scan that turns out to be long.
    lanes: Option<Box<Lanes>>,
    done: Vec<Chunk>,
    current: Chunk,
}

impl<'a> Stretch<'a> {
    /// Starts where `from` does, or else at the start of `text`.
    pub fn new(tables: &'a Tables<'a>, text: &'a str, hidden: bool, from: Option<&Chunk>) -> Self {
        let input = Input::of_text(text, tables.encoding);
        let mut engine = Engine::new(tables, Level::best());
        if hidden {
            engine.yield_hidden();
        }
        let state = from.and_then(Chunk::state);
        if let Some(state) = &state {
            engine.restore(state);
        }
        let current = Chunk::new(from.map_or(0, |chunk| chunk.first), state);
        Self { engine, input, lanes: None, done: Vec::new(), current }
    }

    /// Takes tokens up to one that ends at `offset` or beyond. `None` is the end of the text.
    pub fn run_to<K: Kind>(&mut self, offset: usize) -> Option<usize> {
        let mut batch = [Ready::NONE; BATCH];
        loop {
            if self.current.is_full() && self.may_cut() {
                self.cut();
            }
            // Only after a batch's last token is the engine's state known, so none may pass `offset`.
            let limit = if offset == usize::MAX { BATCH } else { 1 };
            let lanes = self.lanes.as_deref_mut();
            let hooks = &mut Hooked::<NoHooks, ()>::new(());
            let (count, stop) =
                self.engine.fill::<K>(&self.input, lanes, Some(hooks), &mut batch[..limit]);
            batch[..count].iter().for_each(|ready| self.current.push(ready.token));
            if stop != Stop::Full {
                return None;
            } else if self.engine.state().offset >= offset {
                return Some(self.engine.state().offset);
            }
        }
    }

    /// The tokens at the end of the text stay together, in the last chunk.
    fn may_cut(&self) -> bool {
        (BOM_END + 1..self.input.end()).contains(&self.engine.state().offset)
    }

    /// Whether the scan could stop here and leave no short chunk.
    pub fn may_stop(&self) -> bool {
        self.may_cut() && (!self.done.is_empty() || self.current.len() >= CHUNK_TOKENS / 2)
    }

    fn cut(&mut self) {
        self.lanes.get_or_insert_with(|| Box::new(Lanes::EMPTY));
        self.current.reach = self.engine.reach();
        let next = Chunk::new(self.current.end(), Some(self.engine.snapshot()));
        self.done.push(core::mem::replace(&mut self.current, next));
    }

    /// At least one chunk.
    pub fn into_chunks(mut self) -> Vec<Chunk> {
        self.current.reach = self.engine.reach();
        match self.done.last_mut() {
            Some(last) if self.current.len() < CHUNK_TOKENS / 2 => last.append(&self.current),
            _ => self.done.push(self.current),
        }
        self.done
    }
}
