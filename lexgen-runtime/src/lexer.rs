//! The iterator that `lex` returns.

use core::fmt;
use core::ops::ControlFlow::{self, Break};

use crate::engine::{Engine, Input};
use crate::hooks::Hooked;
use crate::lazy::Lazy;
use crate::lookahead::Lookahead;
use crate::tables::Tables;
use crate::{Dispatch, Kind, Level, Token};

/// The tokens of a source text, in order. `S` is the state that the Tokens file's hooks run on.
#[derive(Clone)]
#[must_use = "a lexer does nothing until it is iterated"]
pub struct Lexer<'s, K, S = ()> {
    pub(crate) engine: Engine<'s>,
    pub(crate) input: Input<'s>,
    pub(crate) hooks: Hooked<K, S>,
    pub(crate) ahead: Lazy<Lookahead>,
}

impl<K, S> fmt::Debug for Lexer<'_, K, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lexer").field("offset", &self.offset()).finish_non_exhaustive()
    }
}

impl<'s, K: Kind> Lexer<'s, K> {
    #[doc(hidden)]
    #[inline(always)]
    pub fn new(tables: &'s Tables<'s>, source: &'s str) -> Self {
        Self::with_state(tables, source, ())
    }
}

impl<'s, K: Kind, S> Lexer<'s, K, S> {
    #[doc(hidden)]
    #[inline(always)]
    pub fn with_state(tables: &'s Tables<'s>, source: &'s str, state: S) -> Self {
        Self::over(tables, Input::whole(source), state)
    }

    #[inline(always)]
    pub(crate) fn over(tables: &'s Tables<'s>, input: Input<'s>, state: S) -> Self {
        let engine = Engine::new(tables, &input);
        Self { engine, input, hooks: Hooked::new(state), ahead: Lazy::Initial }
    }

    /// Also yields hidden tokens.
    #[inline]
    pub fn with_hidden(mut self) -> Self {
        self.discard_peeked();
        self.engine.yield_hidden();
        self
    }

    /// Uses `level` in place of the fastest one.
    #[inline]
    pub fn with_level(mut self, level: Level) -> Self {
        self.engine.level = level;
        self
    }

    /// The state that hooks run on.
    pub fn state(&self) -> &S {
        &self.hooks.state
    }

    /// The same, to change. The change holds from the next token on, even if that was peeked.
    pub fn state_mut(&mut self) -> &mut S {
        self.discard_peeked();
        &mut self.hooks.state
    }

    /// Ends lexing, and gives the state back.
    pub fn into_state(self) -> S {
        self.hooks.state
    }
}

impl<K: Kind + Dispatch<S>, S> Lexer<'_, K, S> {
    /// Goes on where the engine has no token to take. It breaks with what `next` is to return.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> ControlFlow<Option<Token<K>>> {
        if self.ahead.is_active {
            let untaken = self.take_peeked();
            self.engine.set_untaken(untaken);
        } else {
            self.engine.advance::<K>(&self.input, &mut self.hooks);
        }
        self.engine.outcome()
    }
}

impl<K: Kind + Dispatch<S>, S> Iterator for Lexer<'_, K, S> {
    type Item = Token<K>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<K>> {
        loop {
            if let Some(token) = self.engine.take(&self.input) {
                return Some(token);
            } else if let Break(token) = self.advance() {
                return token;
            }
        }
    }
}

impl<K: Kind + Dispatch<S>, S> core::iter::FusedIterator for Lexer<'_, K, S> {}
