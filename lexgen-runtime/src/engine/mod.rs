//! Turns text into tokens: find, then commit.
//!
//! - `scan` finds *candidates*, many at a time: extents, and the state in which each ended. It
//!   never touches the context.
//! - `matching` finds one match exactly, wherever a candidate is no answer.
//! - `commit` applies either to the `context`, and yields tokens.
//! - `driver` chooses among them, to fill a batch of tokens.
//!
//! [`Engine::fill`] and the commit of candidates are compiled for each language, with its tables as
//! constants. The rest is compiled once.

mod commit;
mod context;
mod driver;
mod input;
mod matching;
mod open;
mod scan;
#[cfg(feature = "trace")]
pub mod trace;

use core::ops::Range;

use crate::lazy::Lazy;
use crate::tables::{Action, Gap, Place, Scope, Start, Tables, Tag};
use crate::vector::Level;
use context::Context;
pub(crate) use driver::Stop;
pub(crate) use input::{BOM, Input};
use matching::{Memo, Starved};
pub use open::Open;
pub(crate) use scan::Lanes;
use scan::Serial;
pub use scan::Work;

/// A token as the engine makes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Raw {
    pub tag: Tag,
    /// The number of its kind, which an error's tag does not hold.
    pub kind: u16,
    /// For an unclosed mode, how far before `start` it was pushed. For an error that names a
    /// character, its code point.
    pub detail: u32,
    pub start: usize,
    pub end: usize,
}

impl Raw {
    #[inline(always)]
    pub const fn new(tag: Tag, kind: u16, Range { start, end }: Range<usize>) -> Self {
        Self { tag, kind, detail: 0, start, end }
    }
}

/// A token in a batch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ready {
    pub token: Raw,
    /// The scope after it, as far as the mode goes.
    pub scope: Scope,
}

impl Ready {
    pub const NONE: Self = Self { token: Raw::new(0, 0, 0..0), scope: Scope(0) };
}

#[derive(Clone)]
pub(crate) struct Engine<'t> {
    pub tables: &'t Tables<'t>,
    pub level: Level,
    with_hidden: bool,
    state: State,
    serial: Serial,
    memo: Lazy<Memo>,
    starved: Option<Starved>,
    /// All but the matcher's steps, which are in `memo`.
    pub work: Work,
}

/// All that the tokens to come depend on, besides the text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    /// Where the next match starts.
    pub offset: usize,
    /// Where the text starts, after any byte order mark; `None` until that is known.
    origin: Option<u8>,
    context: Lazy<Context>,
}

impl State {
    /// That at the start of the input. A constant would be copied whole, unused context and all.
    #[inline(always)]
    pub fn new() -> Self {
        Self { offset: 0, origin: None, context: Lazy::Initial }
    }

    #[inline(always)]
    pub fn scope(&self) -> Scope {
        self.context.nesting.scope()
    }

    /// The offset before which no token is still to start.
    pub fn settled(&self) -> usize {
        self.context.earliest(self.offset)
    }

    /// The message of the token that it follows, if a hook failed on that.
    #[cold]
    pub fn message(&self) -> &'static str {
        self.context.message
    }

    /// What it has allocated.
    pub fn heap_bytes(&self) -> usize {
        self.context.nesting.heap_bytes() + self.context.indentation.heap_bytes()
    }

    /// Moves every offset, as for an edit before them.
    pub fn map_offsets(&mut self, moved: impl Fn(usize) -> usize) {
        let in_context = self.context.own().into_iter().flat_map(Context::offsets);
        in_context.chain([&mut self.offset]).for_each(|offset| *offset = moved(*offset));
    }

    #[inline(always)]
    fn is_at_origin(&self) -> bool {
        self.origin.map(usize::from) == Some(self.offset)
    }

    #[inline(always)]
    fn place(&self, input: &Input, tables: &Tables) -> Place {
        let starts_line = input.follows_line_end(self.offset, tables.cr_ends_line);
        let line = if self.is_at_origin() { 2 } else { u8::from(starts_line) };
        let gap = if tables.asks_gap { self.context.trail.gap } else { Gap::Empty };
        Place { line, is_end: self.offset == input.end(), gap }
    }

    /// Where the automata start for a match in `place`.
    #[inline(always)]
    fn start(&self, place: Place, tables: &Tables) -> Start {
        if let [only] = tables.starts {
            return *only;
        }
        let (previous, scope) = (self.context.previous.class(), self.context.nesting.scope());
        tables.starts
            [tables.modes[usize::from(scope.mode())].start(previous, scope.bracket(), place)]
    }
}

impl<'t> Engine<'t> {
    #[inline(always)]
    pub fn new(tables: &'t Tables<'t>, level: Level) -> Self {
        Self {
            tables,
            level,
            with_hidden: false,
            state: State::new(),
            serial: Serial::EMPTY,
            memo: Lazy::Initial,
            starved: None,
            work: Work::default(),
        }
    }

    /// Yields hidden tokens too from now on. Any [`Lanes`] must be cleared.
    #[inline]
    pub fn yield_hidden(&mut self) {
        self.with_hidden = true;
        self.serial.clear();
    }

    #[inline]
    pub fn yields_hidden(&self) -> bool {
        self.with_hidden
    }

    #[inline]
    pub fn state(&self) -> &State {
        &self.state
    }

    /// A copy of the state, in which nothing that no longer matters makes equal states differ.
    #[inline]
    pub fn snapshot(&self) -> State {
        let mut state = self.state.clone();
        if let Some(context) = state.context.own() {
            context.fired = context.fired.filter(|&(at, _)| at == state.offset);
        }
        state
    }

    /// Makes `state` a [`snapshot`](Self::snapshot).
    #[inline(always)]
    pub fn save(&mut self, state: &mut State) {
        match (self.state.context.own(), state.context.own()) {
            (None, None) => (state.offset, state.origin) = (self.state.offset, self.state.origin),
            _ => *state = self.snapshot(),
        }
    }

    /// Passes tokens that leave no trace in the context.
    #[inline]
    pub fn move_to(&mut self, offset: usize) {
        self.state.offset = offset;
    }

    /// Goes back, or on, to a state that an engine had on the same input.
    pub fn restore(&mut self, state: &State) {
        // The notes would hide reading in vain that `state` has yet to count.
        if state.context.rereading != self.state.context.rereading {
            self.memo.forget_capture();
        }
        self.state.clone_from(state);
        self.starved = None;
    }

    /// The tokens so far depend on no byte at this offset or beyond.
    pub fn reach(&self) -> usize {
        self.memo.reach.max(self.state.offset + 4)
    }

    pub fn work(&self) -> Work {
        Work { steps: self.work.steps + self.memo.steps, ..self.work }
    }

    /// Changes the mode after the last token, unless that would pass the limit on depth.
    pub fn change_mode(&mut self, action: Action) -> bool {
        let State { context, offset, .. } = &mut self.state;
        let has_room = context.nesting.has_room_for(&[action]);
        if has_room {
            context.nesting.change(action, None, *offset, self.tables);
            context.scanned = None;
        }
        has_room
    }

    /// Closes the innermost block with no token, and tells whether there was one.
    pub fn close_block(&mut self) -> bool {
        self.state.context.own().is_some_and(|context| context.indentation.close_silently())
    }

    /// Goes on at `offset` in the whole `input`, in the same modes, brackets and blocks.
    pub fn seek(&mut self, input: &Input, offset: usize) {
        if self.state.origin.is_none() {
            self.begin(input, self.tables);
        }
        let old = self.state.offset;
        self.state.offset = offset.max(self.state.origin.map_or(0, usize::from));
        let (offset, place) = (self.state.offset, self.state.place(input, self.tables));
        if let Some(context) = self.state.context.own() {
            if context.rereading.is_some() {
                self.memo.forget_capture();
            }
            // Zero-width rules stay spent only if the lexer stays where it is.
            context.fired.take_if(|_| offset != old);
            context.jump(input.slice(0, offset), place.line > 0, self.tables);
        }
    }
}
