//! The iterator that `lex` returns.

use core::fmt;

use crate::engine::{Input, Raw};
use crate::hooks::Hooked;
use crate::lazy::Lazy;
use crate::lookahead::Lookahead;
use crate::queue::Queue;
use crate::tables::Tables;
use crate::{Dispatch, Kind, Level, Token, Work};

/// The tokens of a source text, in order. `S` is the state that the Tokens file's hooks run on.
#[derive(Clone)]
#[must_use = "a lexer does nothing until it is iterated"]
pub struct Lexer<'s, K, S = ()> {
    pub(crate) queue: Queue<'s>,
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
        Self::over(tables, Input::of_text(source, tables.encoding), state)
    }

    #[doc(hidden)]
    #[inline]
    pub fn over_bytes(tables: &'s Tables<'s>, bytes: &'s [u8], state: S) -> Self {
        Self::over(tables, Input::of_bytes(bytes, tables.encoding), state)
    }

    #[inline(always)]
    fn over(tables: &'s Tables<'s>, input: Input<'s>, state: S) -> Self {
        Self { queue: Queue::new(tables), input, hooks: Hooked::new(state), ahead: Lazy::Initial }
    }

    /// Also yields hidden tokens.
    #[inline]
    pub fn with_hidden(mut self) -> Self {
        self.discard_peeked();
        self.queue.yield_hidden::<K>(&self.input);
        self
    }

    /// Uses `level` in place of the fastest one.
    #[inline]
    pub fn with_level(mut self, level: Level) -> Self {
        self.queue.engine.level = level;
        self
    }

    /// The state that hooks run on.
    pub fn state(&self) -> &S {
        &self.hooks.state
    }

    /// The same, to change. The change holds from the next token on, even if that was peeked.
    pub fn state_mut(&mut self) -> &mut S {
        // No token in the queue depends on it.
        self.discard_peeked();
        &mut self.hooks.state
    }

    /// Ends lexing, and gives the state back.
    pub fn into_state(self) -> S {
        self.hooks.state
    }
}

impl<K, S> Lexer<'_, K, S> {
    /// How far the input has been consumed, in bytes. A peek does not change it.
    ///
    /// ```
    /// let mut lexer = calc::token::lex("ab + c");
    /// lexer.next();
    /// assert_eq!(lexer.offset(), 2);
    /// ```
    pub fn offset(&self) -> usize {
        self.queue.offset()
    }

    #[doc(hidden)]
    pub fn work(&self) -> Work {
        self.queue.engine.work()
    }
}

impl<K: Kind + Dispatch<S>, S> Lexer<'_, K, S> {
    /// The next token, when the queue has none.
    #[cold]
    #[inline(never)]
    fn advance(&mut self) -> Option<Raw> {
        let Self { queue, input, hooks, ahead } = self;
        match ahead.own().filter(|ahead| ahead.is_active()) {
            Some(ahead) => ahead.advance::<K>(queue, input, hooks),
            None => queue.advance::<K>(input, hooks),
        }
    }
}

impl<K: Kind + Dispatch<S>, S> Iterator for Lexer<'_, K, S> {
    type Item = Token<K>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<K>> {
        let raw = self.queue.take::<K>().or_else(|| self.advance())?;
        Some(Token::with_message(raw, || self.queue.engine.state().message()))
    }
}

impl<K: Kind + Dispatch<S>, S> core::iter::FusedIterator for Lexer<'_, K, S> {}
