//! The iterator that `lex` returns.

use core::marker::PhantomData;

use crate::engine::{Batch, Engine, Input, SLOTS, Slot};
use crate::tables::Tables;
use crate::{Kind, Level, Token};

/// The tokens of a source text, in order.
#[derive(Clone)]
#[must_use = "a lexer does nothing until it is iterated"]
pub struct Lexer<'s, K> {
    engine: Engine<'s>,
    input: Input<'s>,
    batch: Batch,
    /// How many of the batch's tokens have been yielded.
    taken: usize,
    kind: PhantomData<K>,
}

impl<'s, K: Kind> Lexer<'s, K> {
    #[doc(hidden)]
    #[inline]
    pub fn new(tables: &'s Tables<'s>, source: &'s str) -> Self {
        let input = Input { bytes: source.as_bytes() };
        Self {
            engine: Engine::new(tables),
            input,
            batch: Batch::new(),
            taken: 0,
            kind: PhantomData,
        }
    }

    /// Also yields hidden tokens.
    #[inline]
    pub fn with_hidden(mut self) -> Self {
        self.engine.with_hidden = true;
        self
    }

    /// Uses `level` in place of the fastest one.
    #[inline]
    pub fn with_level(mut self, level: Level) -> Self {
        self.engine.level = level;
        self
    }

    #[cold]
    fn unusual(&self, slot: Slot) -> Token<K> {
        Token::new(self.batch.widen(slot), self.engine.tables)
    }
}

impl<K: Kind> Iterator for Lexer<'_, K> {
    type Item = Token<K>;

    #[inline]
    fn next(&mut self) -> Option<Token<K>> {
        if self.taken == self.batch.len {
            self.engine.fill(self.input, &mut self.batch);
            self.taken = 0;
            if self.batch.len == 0 {
                return None;
            }
        }
        let slot = self.batch.slots[self.taken % SLOTS];
        self.taken += 1;
        Some(Token::plain(slot.into()).unwrap_or_else(|| self.unusual(slot)))
    }
}
