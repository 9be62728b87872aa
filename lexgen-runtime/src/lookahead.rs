//! Peeking.
//!
//! A peek is mostly a look at the queue. For a token that needs a hook or is too far ahead, the
//! engine is run a token at a time, and each is kept with the state after it.
//!
//! Hooks cannot be undone, so a peek defers `call` hooks until its token is yielded. Only when an
//! `if` or `scan` hook runs must the calls before it be made early. Those are remembered, so that lexing
//! the text again does not repeat them.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::ops::Range;

use crate::engine::{Input, Raw, Ready, State, Stop};
use crate::hooks::Hooks;
use crate::lazy::Initial;
use crate::queue::Queue;
use crate::scan::Scanned;
use crate::{Dispatch, Kind, Lexer, Token};

/// A batch makes so few tokens again sooner than they could be handed over, and then goes on.
const FEW: usize = 64;

/// What a lexer has done in place of filling its queue.
#[derive(Clone, Debug)]
pub(crate) struct Lookahead {
    peeked: VecDeque<Peeked>,
    /// The calls that wait, each with the index in `peeked` of its token.
    deferred: Vec<(usize, Call)>,
    /// Those that were made, likewise. One has no index while its token is discarded.
    made_early: Vec<(Option<usize>, Call)>,
}

#[derive(Clone, Debug)]
struct Peeked {
    /// `None` is the end of the input.
    token: Option<Ready>,
    after: State,
}

#[derive(Clone, Debug, PartialEq)]
struct Call {
    hook: u16,
    span: Range<usize>,
}

impl Call {
    fn make(&self, hooks: &mut dyn Hooks, input: &Input) {
        hooks.call(self.hook, input.text(self.span.start, self.span.end).unwrap_or_default());
    }
}

impl Initial for Lookahead {
    const SHARED: &'static Self = &Self::INITIAL;
    const INITIAL: Self =
        Self { peeked: VecDeque::new(), deferred: Vec::new(), made_early: Vec::new() };
}

impl Lookahead {
    /// Whether the next token must come from [`Self::advance`].
    #[inline]
    pub fn is_active(&self) -> bool {
        !self.peeked.is_empty() || !self.made_early.is_empty()
    }

    /// Whether calls have been made for tokens that are still to be yielded.
    pub fn has_made_calls(&self) -> bool {
        !self.made_early.is_empty()
    }

    /// Forgets the tokens that were peeked at.
    pub fn discard(&mut self) {
        self.peeked.clear();
        self.deferred.clear();
        self.made_early.iter_mut().for_each(|(index, _)| *index = None);
    }

    /// The token after the next `index`.
    fn get<K: Kind>(
        &mut self,
        index: usize,
        queue: &mut Queue,
        input: &Input,
        hooks: &mut dyn Hooks,
    ) -> Option<Ready> {
        while index >= self.peeked.len() {
            let last = self.peeked.back();
            if last.is_some_and(|last| last.token.is_none()) {
                return None;
            }
            let engine = queue.lend_engine::<K>(input, last.map(|last| &last.after));
            self.made_early.sort_by_key(|(_, call)| call.span.start);
            let (made_before, shared) =
                (self.made_early.len(), RefCell::new((&mut *hooks as _, &mut *self)));
            let (mut deferring, mut batch) =
                (Deferring { input, made_before, shared }, [Ready::NONE]);
            let (count, _) = engine.fill::<K>(input, None, Some(&mut deferring), &mut batch);
            let token = batch[..count].first().copied();
            self.peeked.push_back(Peeked { token, after: engine.snapshot() });
        }
        self.peeked[index].token
    }

    /// As [`Queue::advance`], with the first token that was peeked at.
    pub fn advance<K: Kind>(
        &mut self,
        queue: &mut Queue,
        input: &Input,
        hooks: &mut dyn Hooks,
    ) -> bool {
        self.get::<K>(0, queue, input, hooks);
        let Some(Peeked { token, after }) = self.peeked.pop_front() else { return false };
        self.deferred.retain_mut(|(index, call)| {
            let later = index.checked_sub(1).map(|later| *index = later);
            later.ok_or_else(|| call.make(hooks, input)).is_ok()
        });
        self.made_early.retain_mut(|(index, Call { span, .. })| match index {
            Some(index) => index.checked_sub(1).map(|later| *index = later).is_some(),
            None => span.end > after.offset || span.start == after.offset,
        });
        queue.jump(token, &after);
        if !queue.engine.tables.has_hooks && self.peeked.len() < FEW {
            self.discard();
        }
        token.is_some()
    }
}

/// The hooks as a peek sees them.
struct Deferring<'a> {
    input: &'a Input<'a>,
    /// How many calls were made early by earlier peeks.
    made_before: usize,
    shared: RefCell<(&'a mut dyn Hooks, &'a mut Lookahead)>,
}

impl Deferring<'_> {
    /// Brings the state up to date, for a hook that cannot wait.
    fn make_calls(&self) {
        let (hooks, ahead) = &mut *self.shared.borrow_mut();
        for (index, call) in ahead.deferred.drain(..) {
            call.make(*hooks, self.input);
            ahead.made_early.push((Some(index), call));
        }
    }
}

impl Hooks for Deferring<'_> {
    fn test(&self, hook: u16, text: &str) -> bool {
        self.make_calls();
        self.shared.borrow().0.test(hook, text)
    }

    fn scan(&mut self, hook: u16, input: &Input, found: Scanned) -> Scanned {
        self.make_calls();
        let (hooks, ahead) = self.shared.get_mut();
        // So a checkpoint keeps this peek, as it keeps what the hook does to the state.
        ahead
            .made_early
            .push((Some(ahead.peeked.len()), Call { hook, span: found.start..found.end }));
        hooks.scan(hook, input, found)
    }

    fn call(&mut self, hook: u16, text: &str) {
        let start = text.as_ptr().addr() - self.input.bytes.as_ptr().addr();
        let (call, ahead) =
            (Call { hook, span: start..start + text.len() }, &mut self.shared.get_mut().1);
        let made = &mut ahead.made_early[..self.made_before];
        let first = made.partition_point(|(_, made)| made.span.start < start);
        let mut nearby = made[first..].iter_mut().take_while(|(_, made)| made.span.start == start);
        // Calls of zero width may be equal, so each that was made stands for only one.
        match nearby.find(|(index, made)| index.is_none() && *made == call) {
            Some((index, _)) => *index = Some(ahead.peeked.len()),
            None => ahead.deferred.push((ahead.peeked.len(), call)),
        }
    }
}

impl<K: Kind + Dispatch<S>, S> Lexer<'_, K, S> {
    /// The token that `next` will yield.
    ///
    /// The mode, the offset and the hooks' state stay as they are: `call` hooks run once, when the
    /// token is yielded. But an `if` or `scan` hook runs now, and with it the calls before it.
    ///
    /// ```
    /// # use calc::token::{TokenKind, lex};
    /// let mut lexer = lex("x*i");
    /// assert_eq!(lexer.peek_kind(), Some(TokenKind::Name));
    /// assert_eq!(lexer.peek(), lexer.next());
    /// ```
    #[inline(always)]
    pub fn peek(&mut self) -> Option<Token<K>> {
        self.peek_nth(0)
    }

    /// The token that `next` will yield after `n` others. `peek_nth(0)` is `peek()`.
    ///
    /// ```
    /// # use calc::token::{TokenKind, lex};
    /// let mut lexer = lex("x*i");
    /// assert_eq!(lexer.peek_nth(1).unwrap().kind, TokenKind::Star);
    /// assert_eq!((lexer.peek_nth(3), lexer.count()), (None, 3));
    /// ```
    #[inline(always)]
    pub fn peek_nth(&mut self, n: usize) -> Option<Token<K>> {
        let raw = self.queue.peek::<K>(n).or_else(|| self.look_ahead(n))?;
        Some(Token::with_message(raw, || self.ahead.peeked[n].after.message()))
    }

    #[cold]
    #[inline(never)]
    fn look_ahead(&mut self, n: usize) -> Option<Raw> {
        let Self { queue, input, hooks, ahead } = self;
        if !ahead.is_active() {
            if n == 0 && queue.enter_list::<K>(input) {
                return queue.peek::<K>(0);
            }
            let mut ready = None;
            // Once a batch adds nothing, the queue is full or the next token needs a hook.
            while ready.replace(queue.ready()) != Some(queue.ready()) {
                if queue.refill::<K>(input) == Stop::Ended || n < queue.ready() {
                    return queue.peek::<K>(n);
                }
            }
        }
        ahead.get::<K>(n, queue, input, hooks).map(|ready| ready.token)
    }

    /// The kind of the token that `next` will yield.
    #[inline(always)]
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
}

impl<K, S> Lexer<'_, K, S> {
    /// Forgets the tokens that were peeked at, and that the queue does not hold.
    #[inline]
    pub(crate) fn discard_peeked(&mut self) {
        if let Some(ahead) = self.ahead.own() {
            ahead.discard();
        }
    }
}
