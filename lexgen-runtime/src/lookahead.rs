//! Peeking.
//!
//! A peek is mostly a look at the queue. For a token that needs a hook or is too far ahead, the
//! engine is run a token at a time, and each is kept with the state after it.
//!
//! Hooks cannot be undone, so a peek defers `call` hooks until its token is yielded. Only when an
//! `if` or `scan` hook runs must the calls before it be made early. Those are remembered, so that lexing
//! the text again does not repeat them.

use alloc::collections::VecDeque;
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
    /// How many have been taken from it. A token's *number* is that plus its index.
    taken: usize,
    /// The calls that wait, each with the number of its token.
    deferred: VecDeque<(usize, Call)>,
    /// Those that were made, likewise.
    made_early: VecDeque<(usize, Call)>,
    /// Those that were made for tokens since discarded, in order of their start.
    orphans: VecDeque<Call>,
}

#[derive(Clone, Debug)]
struct Peeked {
    /// `None` is the end of the input.
    token: Option<Raw>,
    after: State,
}

#[derive(Clone, Debug, PartialEq)]
struct Call {
    hook: u16,
    span: Range<usize>,
}

impl Call {
    fn make(&self, hooks: &mut dyn Hooks, input: &Input) {
        hooks.call(self.hook, input, self.span.clone());
    }
}

impl Initial for Lookahead {
    const SHARED: &'static Self = &Self::INITIAL;
    const INITIAL: Self = Self {
        peeked: VecDeque::new(),
        taken: 0,
        deferred: VecDeque::new(),
        made_early: VecDeque::new(),
        orphans: VecDeque::new(),
    };
}

impl Lookahead {
    /// Whether the next token must come from [`Self::advance`].
    #[inline]
    pub fn is_active(&self) -> bool {
        !self.peeked.is_empty() || !self.orphans.is_empty()
    }

    /// Whether calls have been made for tokens that are still to be yielded.
    pub fn has_made_calls(&self) -> bool {
        !self.made_early.is_empty() || !self.orphans.is_empty()
    }

    /// Forgets the tokens that were peeked at.
    pub fn discard(&mut self) {
        self.peeked.clear();
        self.deferred.clear();
        if !self.made_early.is_empty() {
            self.orphans.extend(self.made_early.drain(..).map(|(_, call)| call));
            self.orphans.make_contiguous().sort_by_key(|call| call.span.start);
        }
    }

    /// The number of the token that is being lexed.
    fn next_number(&self) -> usize {
        self.taken + self.peeked.len()
    }

    /// The token after the next `index`.
    fn get<K: Kind>(
        &mut self,
        index: usize,
        queue: &mut Queue,
        input: &Input,
        hooks: &mut dyn Hooks,
    ) -> Option<Raw> {
        while index >= self.peeked.len() {
            let last = self.peeked.back();
            if last.is_some_and(|last| last.token.is_none()) {
                return None;
            }
            let engine = queue.lend_engine::<K>(input, last.map(|last| &last.after));
            let shared = RefCell::new((&mut *hooks as _, &mut *self));
            let (mut deferring, mut batch) = (Deferring { input, shared }, [Ready::NONE]);
            let (count, _) = engine.fill::<K>(input, None, Some(&mut deferring), &mut batch);
            let token = batch[..count].first().map(|ready| ready.token);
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
    ) -> Option<Raw> {
        self.get::<K>(0, queue, input, hooks);
        let Peeked { token, after } = self.peeked.pop_front()?;
        self.taken += 1;
        let is_due = |(number, _): &(usize, Call)| *number < self.taken;
        let [deferred, made] = [&self.deferred, &self.made_early]
            .map(|calls| calls.iter().take_while(|&call| is_due(call)).count());
        self.deferred.drain(..deferred).for_each(|(_, call)| call.make(hooks, input));
        self.made_early.drain(..made);
        let is_passed = |it: &&Call| it.span.end <= after.offset && it.span.start < after.offset;
        self.orphans.drain(..self.orphans.iter().take_while(is_passed).count());
        queue.jump(&after);
        if !queue.engine.tables.has_hooks && self.peeked.len() < FEW {
            self.discard();
        }
        token
    }
}

/// The hooks as a peek sees them.
struct Deferring<'a> {
    input: &'a Input<'a>,
    shared: RefCell<(&'a mut dyn Hooks, &'a mut Lookahead)>,
}

impl Deferring<'_> {
    /// Brings the state up to date, for a hook that cannot wait.
    fn make_calls(&self) {
        let (hooks, ahead) = &mut *self.shared.borrow_mut();
        for (number, call) in ahead.deferred.drain(..) {
            call.make(*hooks, self.input);
            // One that was made before a discard may be listed already, for a later token.
            let place = ahead.made_early.partition_point(|(other, _)| *other <= number);
            ahead.made_early.insert(place, (number, call));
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
        let call = Call { hook, span: found.start..found.end };
        ahead.made_early.push_back((ahead.next_number(), call));
        hooks.scan(hook, input, found)
    }

    fn call(&mut self, hook: u16, _: &Input, span: Range<usize>) {
        let (start, call, ahead) = (span.start, Call { hook, span }, &mut self.shared.get_mut().1);
        let first = ahead.orphans.partition_point(|made| made.span.start < start);
        let mut nearby = ahead.orphans.range(first..).take_while(|made| made.span.start == start);
        // Calls of zero width may be equal, so each that was made stands for only one.
        let made =
            nearby.position(|made| *made == call).and_then(|it| ahead.orphans.remove(first + it));
        let number = ahead.next_number();
        if made.is_some() { &mut ahead.made_early } else { &mut ahead.deferred }
            .push_back((number, call));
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
        ahead.get::<K>(n, queue, input, hooks)
    }

    /// The kind of the token that `next` will yield.
    #[inline(always)]
    pub fn peek_kind(&mut self) -> Option<K> {
        self.queue.peek_kind::<K>().or_else(|| self.look_at_kind())
    }

    #[cold]
    #[inline(never)]
    fn look_at_kind(&mut self) -> Option<K> {
        self.look_ahead(0).map(|token| K::from_known(token.kind))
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
