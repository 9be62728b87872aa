//! Tokens that are ready to be yielded.
//!
//! The engine makes them a batch at a time, so taking one is a few loads and peeking is the same.
//! That it has gone ahead must not show. So the queue keeps the state from before the batch, and
//! when the state after the last token yielded is needed, it lexes that far again. No hook runs in
//! a batch, which makes this safe. Batches are small after that, and double as they are used up.

mod direct;
mod far;
mod place;

use crate::engine::{Engine, Input, Lanes, Raw, Ready, State, Stop};
use crate::hooks::Hooks;
use crate::tables::{Tables, Tag, tag};
use crate::{Kind, Level};
use far::{Far, Lease};
pub(crate) use place::Mark;

/// How many tokens a batch may have while nothing is allocated.
const NEAR: usize = 16;
/// And otherwise.
const FAR: usize = 256;
/// A lexer with less text than this allocates nothing, but may use what its thread has.
const MIN_ALLOCATING: usize = 512;
/// The size of the first batch after the lexer has gone back.
const CAUTIOUS: usize = 4;

pub(crate) struct Queue<'t> {
    /// How many tokens of the batch have been yielded, and how many it has.
    taken: usize,
    len: usize,
    /// The tag of the next token, if that comes straight from the lanes, and its index there.
    next_tag: Tag,
    cursor: usize,
    /// The bits of a tag that tell whether its token is wanted.
    wanted: Tag,
    far: Lease,
    near: [Ready; NEAR],
    pub engine: Engine<'t>,
    /// The state from which `passed` tokens lead to the batch's first.
    anchor: State,
    passed: usize,
    progress: Progress,
    /// The most tokens in the next batch.
    limit: usize,
}

/// Where the engine is.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// Just after the last token yielded, with no batch.
    Level,
    /// Before the candidate at `first`, with no batch: tokens come straight from the lanes.
    Direct { first: usize },
    /// Where the batch stopped.
    Stopped(Stop),
    /// Anywhere.
    Astray,
}

impl<'t> Queue<'t> {
    #[inline(always)]
    pub fn new(tables: &'t Tables<'t>) -> Self {
        // With no call among them, the fields are written in place.
        let level = Level::best();
        Self {
            taken: 0,
            len: 0,
            next_tag: tag::NONE,
            cursor: 0,
            wanted: !0,
            far: Lease(None),
            near: [Ready::NONE; NEAR],
            engine: Engine::new(tables, level),
            anchor: State::new(),
            passed: 0,
            progress: Progress::Level,
            limit: FAR,
        }
    }

    #[inline(always)]
    fn token(&self, index: usize) -> &Ready {
        match &self.far.0 {
            Some(far) => &far.tokens[index % FAR],
            None => {
                rarely();
                &self.near[index % NEAR]
            }
        }
    }

    /// How many tokens are ready.
    #[inline(always)]
    pub fn ready(&self) -> usize {
        self.len - self.taken
    }

    /// The token after the next `skipped`, if it is ready.
    #[inline(always)]
    pub fn get(&self, skipped: usize) -> Option<&Ready> {
        (self.taken < self.len && skipped < self.ready()).then(|| self.token(self.taken + skipped))
    }

    /// As `get`, but the token may be in the lanes' list.
    #[inline(always)]
    pub fn peek<K: Kind>(&self, skipped: usize) -> Option<Raw> {
        self.listed_nth::<K>(skipped).or_else(|| Some(self.get(skipped)?.token))
    }

    /// The next token's kind, if that token is ready or in the list.
    #[inline(always)]
    pub fn peek_kind<K: Kind>(&self) -> Option<K> {
        let listed = self.listed_tag::<K>().map(|tag| K::from_known(tag & !tag::HIDDEN));
        listed.or_else(|| Some(K::from_known(self.get(0)?.token.kind)))
    }

    /// Yields the next token, likewise.
    #[inline(always)]
    pub fn take<K: Kind>(&mut self) -> Option<Raw> {
        if let Some(token) = self.listed::<K>() {
            self.move_cursor::<K>(self.cursor + 1);
            return Some(token);
        }
        let token = self.get(0)?.token;
        self.taken += 1;
        Some(token)
    }

    /// Adds a batch after the tokens that are ready, unless the last was cut short. Tells why it
    /// stops.
    #[inline]
    pub fn refill<K: Kind>(&mut self, input: &Input) -> Stop {
        self.leave_list();
        match self.progress {
            Progress::Stopped(stop @ (Stop::Hook | Stop::Ended)) => return stop,
            Progress::Stopped(_) => self.limit = FAR.min(2 * self.limit),
            Progress::Astray => self.replay::<K>(input),
            Progress::Level | Progress::Direct { .. } => {}
        }
        self.allocate_if_due(input);
        if self.ready() == 0 {
            self.drop_anchor();
        } else {
            self.make_room();
        }
        let (count, stop) = self.fill::<K>(input, None, self.limit);
        (self.len, self.progress) = (self.len + count, Progress::Stopped(stop));
        stop
    }

    #[inline(always)]
    fn allocate_if_due(&mut self, input: &Input) {
        let remaining = input.end() - self.engine.state().offset;
        if self.far.0.is_none() && self.limit > 2 * NEAR && remaining >= Lanes::MIN_INPUT {
            self.far.begin(&self.near[..self.len], remaining >= MIN_ALLOCATING);
        }
    }

    /// Starts an empty batch where the engine is.
    #[inline]
    fn drop_anchor(&mut self) {
        self.engine.save(&mut self.anchor);
        (self.passed, self.taken, self.len) = (0, 0, 0);
        self.far.0.iter_mut().for_each(|far| far.later = None);
    }

    /// Drops the tokens before the last one yielded, and keeps the anchor from falling far behind.
    #[cold]
    fn make_room(&mut self) {
        let (first, len) = (self.taken.saturating_sub(1), self.len);
        self.tokens_mut().copy_within(first..len, 0);
        (self.taken, self.len, self.passed) =
            (self.taken - first, len - first, self.passed + first);
        let Some(far) = &mut self.far.0 else { return };
        if let Some((state, count)) = far.later.take_if(|(_, count)| *count <= self.passed) {
            (self.anchor, self.passed) = (state, self.passed - count);
        }
        far.later.get_or_insert_with(|| (self.engine.snapshot(), self.passed + self.len));
    }

    fn tokens_mut(&mut self) -> &mut [Ready] {
        self.far.0.as_mut().map_or(&mut self.near, |far| &mut far.tokens)
    }

    /// Has the engine write up to `limit` tokens after the batch's.
    #[inline(always)]
    fn fill<K: Kind>(
        &mut self,
        input: &Input,
        hooks: Option<&mut dyn Hooks>,
        limit: usize,
    ) -> (usize, Stop) {
        let (lanes, room) = match self.far.0.as_deref_mut() {
            Some(Far { lanes, tokens, .. }) => (Some(lanes), &mut tokens[self.len..]),
            None => (None, &mut self.near[self.len..]),
        };
        let limit = limit.min(room.len());
        self.engine.fill::<K>(input, lanes, hooks, &mut room[..limit])
    }

    /// Yields the next token, when [`take`](Self::take) has none.
    #[inline(never)]
    pub fn advance<K: Kind>(&mut self, input: &Input, hooks: &mut dyn Hooks) -> Option<Raw> {
        if !self.enter_list::<K>(input) {
            let stop = self.refill::<K>(input);
            if self.ready() == 0 {
                self.level();
                if stop == Stop::Hook {
                    self.len = self.fill::<K>(input, Some(hooks), 1).0;
                }
            }
        }
        self.take::<K>()
    }

    /// Takes the engine's state as that after the last token yielded.
    #[inline]
    fn level(&mut self) {
        (self.taken, self.len, self.passed, self.next_tag) = (0, 0, 0, tag::NONE);
        self.progress = Progress::Level;
    }

    /// Takes `state` as that after the last token yielded.
    pub fn jump(&mut self, state: &State) {
        self.engine.restore(state);
        self.level();
    }

    /// Takes the engine from the anchor to the last token yielded. The batch is lost.
    #[inline(never)]
    fn replay<K: Kind>(&mut self, input: &Input) {
        let mut count = self.passed + self.taken;
        self.engine.restore(&self.anchor);
        self.level();
        // Even an empty batch would pass a byte order mark.
        while count > 0 {
            let (made @ 1.., _) = self.fill::<K>(input, None, count) else { break };
            count -= made;
        }
        self.limit = CAUTIOUS;
    }

    /// The engine, just after the last token yielded. What is ready is dropped.
    #[inline]
    pub fn settle<K: Kind>(&mut self, input: &Input) -> &mut Engine<'t> {
        self.leave_list();
        match self.progress {
            Progress::Level => self.level(),
            Progress::Stopped(Stop::Full) if self.ready() == 0 => {
                self.level();
                self.limit = CAUTIOUS;
            }
            _ => self.replay::<K>(input),
        }
        &mut self.engine
    }

    /// The engine, to run on from `state` or else from the last token yielded. No token stays ready.
    pub fn lend_engine<K: Kind>(
        &mut self,
        input: &Input,
        state: Option<&State>,
    ) -> &mut Engine<'t> {
        self.leave_list();
        if state.is_none() && (self.ready() > 0 || self.progress == Progress::Astray) {
            self.replay::<K>(input);
        }
        if self.progress == Progress::Level {
            self.drop_anchor();
        }
        if let Some(state) = state {
            self.engine.restore(state);
        }
        self.progress = Progress::Astray;
        &mut self.engine
    }

    /// Drops the tokens that are ready.
    pub fn abandon_batch(&mut self) {
        if self.ready() > 0 {
            (self.len, self.progress) = (self.taken, Progress::Astray);
        }
    }

    /// Yields hidden tokens too, from the next on.
    #[inline]
    pub fn yield_hidden<K: Kind>(&mut self, input: &Input) {
        self.settle::<K>(input).yield_hidden();
        self.wanted = !tag::HIDDEN;
        self.far.0.iter_mut().for_each(|far| far.lanes.clear());
    }
}

/// Has the compiler branch around a path, rather than pay for both.
#[cold]
fn rarely() {}
