//! Lexes text that comes in chunks.

mod backlog;
mod error;
#[cfg(feature = "std")]
mod read;

use core::fmt;

use crate::engine::{Input, Open};
use crate::hooks::Hooked;
use crate::queue::Queue;
use crate::tables::Tables;
use crate::{Dispatch, Kind, Level, Token, Work};
use backlog::Backlog;
pub use error::StreamError;

/// A lexer that is given its text a chunk at a time. `S` is the state that hooks run on.
///
/// The tokens are those of the whole text, wherever it is cut. Each comes as soon as no later byte
/// could change it, and the stream keeps only the text that is not yet tokens.
///
/// ```
/// # use calc::token::{TokenKind, stream};
/// let mut stream = stream();
/// stream.feed(b"price * 1")?;
/// let kinds: Vec<_> = stream.tokens().map(|(token, _)| token.kind).collect();
/// assert_eq!(kinds, [TokenKind::Name, TokenKind::Star]); // The number may go on.
///
/// stream.feed(b"2.5")?;
/// stream.finish();
/// let (token, text) = stream.tokens().next().unwrap();
/// assert_eq!((token.span(), text), (8..12, &b"12.5"[..]));
/// # Ok::<(), lexgen_runtime::StreamError>(())
/// ```
#[derive(Clone)]
#[must_use = "a stream does nothing until it is fed"]
pub struct Stream<'t, K, S = ()> {
    queue: Queue<'t>,
    backlog: Backlog,
    history: usize,
    hooks: Hooked<K, S>,
}

impl<K, S> fmt::Debug for Stream<'_, K, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").finish_non_exhaustive()
    }
}

impl<'t, K> Stream<'t, K> {
    #[doc(hidden)]
    pub fn new(tables: &'t Tables<'t>) -> Self {
        Self::with_state(tables, ())
    }
}

impl<'t, K, S> Stream<'t, K, S> {
    #[doc(hidden)]
    pub fn with_state(tables: &'t Tables<'t>, state: S) -> Self {
        Self {
            queue: Queue::new(tables),
            backlog: Backlog::new(tables.encoding),
            history: 0,
            hooks: Hooked::new(state),
        }
    }

    /// Also yields hidden tokens.
    pub fn with_hidden(mut self) -> Self
    where
        K: Kind,
    {
        self.queue.yield_hidden::<K>(&self.backlog.input());
        self
    }

    /// Uses `level` in place of the fastest one.
    pub fn with_level(mut self, level: Level) -> Self {
        self.queue.engine.level = level;
        self
    }

    /// Keeps this many more bytes before [`settled`](Self::settled) in [`text`](Self::text), as
    /// for showing an error in its line.
    pub fn with_history(mut self, bytes: usize) -> Self {
        self.history = bytes;
        self
    }

    /// Adds `chunk` to the text. It may end anywhere, even inside a character.
    ///
    /// # Errors
    ///
    /// If the stream is finished, or would outgrow memory or `usize`.
    pub fn feed(&mut self, chunk: &[u8]) -> Result<(), StreamError> {
        self.room(chunk.len())?.copy_from_slice(chunk);
        self.backlog.fill(chunk.len());
        Ok(())
    }

    fn room(&mut self, length: usize) -> Result<&mut [u8], StreamError> {
        // The few bytes before a match tell whether it starts a line, and how.
        let needed = self.queue.anchor().settled().saturating_sub(3);
        // A `scan` hook sees the whole source.
        if !self.queue.engine.tables.has_scans {
            self.backlog.release(needed.saturating_sub(self.history));
        }
        self.backlog.room(length)
    }

    /// Says that the text has ended, so that [`tokens`](Self::tokens) yields all that are left.
    pub fn finish(&mut self) {
        self.backlog.is_complete = true;
    }

    /// Whether the text has ended.
    pub fn is_finished(&self) -> bool {
        self.backlog.is_complete
    }

    /// The tokens that are certain and not yet taken, each with its text. Spans count from the
    /// start of the stream. Without `%input`, only an error token's text can fail to be UTF-8.
    #[inline]
    pub fn tokens(&mut self) -> StreamTokens<'_, 't, K, S> {
        let Self { queue, backlog, hooks, .. } = self;
        StreamTokens { queue, input: backlog.input(), hooks }
    }

    /// What the text has left unfinished, for a REPL to ask once it has taken the tokens.
    ///
    /// ```
    /// # use calc::token::stream;
    /// # use lexgen_runtime::Open;
    /// let mut stream = stream();
    /// stream.feed(b"1.")?;
    /// assert_eq!((stream.tokens().count(), stream.open()), (0, Some(Open::Token)));
    /// stream.feed(b"5\n")?;
    /// assert_eq!((stream.tokens().count(), stream.open()), (1, None));
    /// # Ok::<(), lexgen_runtime::StreamError>(())
    /// ```
    pub fn open(&self) -> Option<Open> {
        self.queue.engine.open(&self.backlog.input()).filter(|_| !self.is_finished())
    }

    /// The offset before which no token will start any more.
    pub fn settled(&self) -> usize {
        self.queue.settled()
    }

    /// The text that the stream still holds, after the offset of its first byte.
    pub fn text(&self) -> (usize, &[u8]) {
        let Input { base, bytes, .. } = self.backlog.input();
        (base, bytes)
    }

    #[doc(hidden)]
    pub fn work(&self) -> Work {
        self.queue.engine.work()
    }

    /// The state that hooks run on.
    pub fn state(&self) -> &S {
        &self.hooks.state
    }

    /// The same, to change. The change holds from the next token on.
    pub fn state_mut(&mut self) -> &mut S {
        &mut self.hooks.state
    }

    /// Ends lexing, and gives the state back.
    pub fn into_state(self) -> S {
        self.hooks.state
    }
}

/// The iterator that [`Stream::tokens`] returns. Tokens that are not taken stay in the stream.
#[must_use = "tokens are found only as they are taken"]
pub struct StreamTokens<'a, 't, K, S = ()> {
    queue: &'a mut Queue<'t>,
    input: Input<'a>,
    hooks: &'a mut Hooked<K, S>,
}

impl<'a, K, S> StreamTokens<'a, '_, K, S> {
    /// As [`Stream::text`], for use while taking tokens.
    pub fn text(&self) -> (usize, &'a [u8]) {
        (self.input.base, self.input.bytes)
    }
}

impl<'a, K: Kind + Dispatch<S>, S> Iterator for StreamTokens<'a, '_, K, S> {
    type Item = (Token<K>, &'a [u8]);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let Self { queue, input, hooks } = self;
        let raw = queue.take::<K>().or_else(|| queue.advance::<K>(input, *hooks))?;
        let token = Token::<K>::with_message(raw, || queue.engine.state().message());
        let (Input { bytes, base, .. }, span) = (self.input, token.span());
        let text = bytes.get(span.start - base..span.end - base);
        // With no panic to keep, a caller who ignores the text does not pay for it.
        debug_assert!(text.is_some(), "a stream holds its tokens' text");
        Some((token, text.unwrap_or_default()))
    }
}
