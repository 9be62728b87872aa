//! Peeking, and going back.
//!
//! Most tokens can be read off the window without moving. For the rest, a peek moves the engine on
//! and keeps the state from before, to return to if the token is discarded.
//!
//! Hooks cannot be undone, so a peek defers `call` hooks until its token is yielded. Only when an
//! `if` hook is asked must the calls before it be made early. Those are remembered, so that lexing
//! the text again does not repeat them.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::ops::Range;

use crate::engine::{Input, Raw, Snapshot, Untaken};
use crate::hooks::Hooks;
use crate::lazy::Initial;
use crate::{Dispatch, Kind, Lexer, Token};

/// What a lexer has done beyond the last token that it yielded.
#[derive(Clone, Debug)]
pub(crate) struct Lookahead {
    /// Whether the next token must come from [`Lexer::take_peeked`]. The engine is then on hold.
    pub is_active: bool,
    /// At most one. On the heap, it adds nothing to the cost of making and moving a lexer.
    peeked: Vec<Peeked>,
    deferred: Vec<Call>,
    made_early: Vec<Call>,
}

#[derive(Clone, Debug)]
struct Peeked {
    token: Option<Raw>,
    before: Snapshot,
    mode_before: u16,
}

#[derive(Clone, Debug, PartialEq)]
struct Call {
    hook: u16,
    span: Range<usize>,
}

impl Call {
    fn make(&self, hooks: &mut dyn Hooks, input: &Input) {
        hooks.call(self.hook, input.text(self.span.start, self.span.end));
    }
}

impl Initial for Lookahead {
    const SHARED: &'static Self = &Self::INITIAL;
    const INITIAL: Self =
        Self { is_active: false, peeked: Vec::new(), deferred: Vec::new(), made_early: Vec::new() };
}

impl Lookahead {
    pub fn mode_before(&self) -> Option<u16> {
        self.peeked.last().map(|peeked| peeked.mode_before)
    }
}

/// The hooks as a peek sees them.
struct Deferring<'a> {
    input: &'a Input<'a>,
    /// How many calls were made early by peeks that have been discarded.
    made_before: usize,
    shared: RefCell<(&'a mut dyn Hooks, &'a mut Lookahead)>,
}

impl Hooks for Deferring<'_> {
    fn test(&self, hook: u16, text: &str) -> bool {
        let (hooks, ahead) = &mut *self.shared.borrow_mut();
        ahead.deferred.iter().for_each(|call| call.make(*hooks, self.input));
        ahead.made_early.append(&mut ahead.deferred);
        hooks.test(hook, text)
    }

    fn call(&mut self, hook: u16, text: &str) {
        let start = text.as_ptr().addr() - self.input.bytes.as_ptr().addr();
        let (call, ahead) =
            (Call { hook, span: start..start + text.len() }, &mut self.shared.get_mut().1);
        let made = &ahead.made_early[..self.made_before];
        let nearby = made[made.partition_point(|made| made.span.start < start)..].iter();
        if !nearby.take_while(|made| made.span.start == start).any(|made| *made == call) {
            ahead.deferred.push(call);
        }
    }
}

impl<K: Kind + Dispatch<S>, S> Lexer<'_, K, S> {
    /// The token that `next` will yield.
    ///
    /// The mode, the offset and the hooks' state stay as they are: `call` hooks run once, when the
    /// token is yielded. But if an `if` hook must be asked, those of the matches before it run now.
    ///
    /// ```
    /// # use calc::token::{TokenKind, lex};
    /// let mut lexer = lex("x*i");
    /// assert_eq!(lexer.peek_kind(), Some(TokenKind::Name));
    /// assert_eq!(lexer.peek(), lexer.next());
    /// ```
    #[inline]
    pub fn peek(&mut self) -> Option<Token<K>> {
        self.engine.preview(&self.input).or_else(|| self.look_ahead())
    }

    #[inline(never)]
    fn look_ahead(&mut self) -> Option<Token<K>> {
        let Self { engine, input, hooks, ahead } = self;
        if let Some(peeked) = ahead.peeked.last() {
            return peeked.token.map(|raw| Token::new(raw, engine.tables));
        }
        let (before, mode_before) = (engine.snapshot(), engine.mode());
        let made_before = ahead.made_early.len();
        let shared = RefCell::new((hooks as &mut dyn Hooks, &mut **ahead));
        engine.release();
        let token = engine.next(input, &mut Deferring { input, made_before, shared });
        engine.hold();
        let peeked = Peeked { token: token.as_ref().map(Token::raw), before, mode_before };
        ahead.peeked.push(peeked);
        ahead.is_active = true;
        token
    }

    /// The kind of the token that `next` will yield.
    #[inline]
    pub fn peek_kind(&mut self) -> Option<K> {
        self.peek().map(|token| token.kind)
    }

    /// The next token, if it is wanted. Otherwise it stays next.
    ///
    /// ```
    /// # use calc::token::{TokenKind, lex};
    /// let mut lexer = lex("-1");
    /// assert!(lexer.next_if(|token| token.kind == TokenKind::Plus).is_none());
    /// assert!(lexer.next_if(|token| token.kind == TokenKind::Minus).is_some());
    /// ```
    #[inline]
    pub fn next_if(&mut self, is_wanted: impl FnOnce(&Token<K>) -> bool) -> Option<Token<K>> {
        self.peek().filter(is_wanted).and_then(|_| self.next())
    }

    /// Makes the peeked token the engine's outcome, as the last one yielded.
    #[cold]
    #[inline(never)]
    pub(crate) fn take_peeked(&mut self) -> Untaken {
        let token = self.look_ahead().as_ref().map(Token::raw);
        let (ahead, offset) = (&mut *self.ahead, self.engine.offset());
        ahead.deferred.drain(..).for_each(|call| call.make(&mut self.hooks, &self.input));
        ahead.made_early.retain(|call| call.span.end > offset);
        ahead.peeked.clear();
        ahead.is_active = !ahead.made_early.is_empty();
        self.engine.repeat(token);
        self.engine.release();
        if ahead.is_active {
            self.engine.hold();
        }
        self.engine.untaken()
    }
}

/// A place in a lexer's input, with its modes, brackets, indentation and hook state there.
#[derive(Clone, Debug)]
pub struct Checkpoint<S = ()> {
    snapshot: Snapshot,
    state: S,
    /// A peek is kept, not made again: `if` hooks would then see the calls that it made early.
    peeked: Option<Peeked>,
    deferred: Vec<Call>,
    made_early: Vec<Call>,
    with_hidden: bool,
    /// The address and length of the source.
    source: (usize, usize),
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
        self.ahead.peeked.last().map_or_else(|| self.engine.offset(), |peeked| peeked.before.offset)
    }

    /// How many bytes the automaton has read, counting each reading.
    #[doc(hidden)]
    pub fn steps(&self) -> u64 {
        self.engine.steps()
    }

    /// Takes the engine back to just after the last token yielded.
    #[inline]
    pub(crate) fn discard_peeked(&mut self) {
        if let Some(peeked) = self.ahead.own().and_then(|ahead| ahead.peeked.pop()) {
            self.engine.restore(&peeked.before);
            self.ahead.deferred.clear();
            self.ahead.made_early.sort_by_key(|call| call.span.start);
        }
    }

    fn source_identity(&self) -> (usize, usize) {
        (self.input.bytes.as_ptr().addr(), self.input.bytes.len())
    }
}

impl<K, S: Clone> Lexer<'_, K, S> {
    /// The place after the last token yielded, to [`rewind`](Self::rewind) to.
    ///
    /// ```
    /// let mut lexer = calc::token::lex("x*i+1");
    /// let start = lexer.checkpoint();
    /// assert_eq!(lexer.by_ref().count(), 5);
    /// lexer.rewind(&start);
    /// assert_eq!(lexer.count(), 5);
    /// ```
    pub fn checkpoint(&self) -> Checkpoint<S> {
        Checkpoint {
            snapshot: self.engine.snapshot(),
            state: self.hooks.state.clone(),
            peeked: self.ahead.peeked.last().cloned(),
            deferred: self.ahead.deferred.clone(),
            made_early: self.ahead.made_early.clone(),
            with_hidden: self.engine.yields_hidden(),
            source: self.source_identity(),
        }
    }

    /// Goes back, or on, to `checkpoint`, which can be used again.
    ///
    /// # Panics
    ///
    /// If it was taken on another source.
    pub fn rewind(&mut self, checkpoint: &Checkpoint<S>) {
        assert!(checkpoint.source == self.source_identity(), "the checkpoint is of another source");
        let ahead = &mut *self.ahead;
        ahead.peeked.clear();
        ahead.peeked.extend(checkpoint.peeked.clone());
        ahead.deferred.clone_from(&checkpoint.deferred);
        ahead.made_early.clone_from(&checkpoint.made_early);
        ahead.is_active = !ahead.peeked.is_empty() || !ahead.made_early.is_empty();
        self.engine.restore(&checkpoint.snapshot);
        self.hooks.state.clone_from(&checkpoint.state);
        if checkpoint.with_hidden != self.engine.yields_hidden() {
            self.discard_peeked();
        }
    }
}
