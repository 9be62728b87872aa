//! The iterator that `lex` returns.

use core::marker::PhantomData;

use crate::engine::{Engine, Input};
use crate::tables::Tables;
use crate::{Kind, Level, Token};

/// The tokens of a source text, in order.
#[derive(Clone)]
#[must_use = "a lexer does nothing until it is iterated"]
pub struct Lexer<'s, K> {
    engine: Engine<'s>,
    input: Input<'s>,
    kind: PhantomData<K>,
}

impl<'s, K: Kind> Lexer<'s, K> {
    #[doc(hidden)]
    #[inline]
    pub fn new(tables: &'s Tables<'s>, source: &'s str) -> Self {
        let input = Input { bytes: source.as_bytes() };
        Self { engine: Engine::new(tables, input), input, kind: PhantomData }
    }

    /// Also yields hidden tokens.
    #[inline]
    pub fn with_hidden(mut self) -> Self {
        self.engine.yield_hidden();
        self
    }

    /// Uses `level` in place of the fastest one.
    #[inline]
    pub fn with_level(mut self, level: Level) -> Self {
        self.engine.level = level;
        self
    }
}

impl<K: Kind> Iterator for Lexer<'_, K> {
    type Item = Token<K>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<K>> {
        self.engine.next(&self.input)
    }
}
