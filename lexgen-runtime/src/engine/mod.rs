//! Turns text into tokens. Every interface of the crate is a view of this one engine.
//!
//! It has three speeds, and falls from each to the next:
//!
//! 1. `fast`: a candidate from the window, or a token from a `batch`;
//! 2. `plain`: a walk of the automaton to a rule that has nothing to it but a tag;
//! 3. `step`: a match with all of the `context` in play, for which `matching` may go a character at
//!    a time, to back up or to keep the time linear.
//!
//! It changes its context only for a token that is asked for, so that is always as the last token
//! yielded left it.
//!
//! The loop in `next` is inlined into users' code. The first two speeds are compiled for each
//! language, with its tables as constants, and the third once for all.

mod batch;
mod context;
mod fast;
mod input;
mod matching;
mod next;
mod open;
mod plain;
mod step;

use crate::Kind;
use crate::lazy::Lazy;
use crate::tables::{Action, FastPath, Mode, Tables, Tag, Verdict, tag};
use crate::vector::Level;
use batch::Batch;
use context::Context;
pub(crate) use fast::Untaken;
use fast::Window;
pub(crate) use input::{BOM, Input};
use matching::{Memo, Starved};
pub use open::Open;

/// A token as the engine makes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Raw {
    pub tag: Tag,
    /// For an unclosed mode, how far before `start` it was pushed. For an unexpected
    /// character, its code point.
    pub detail: u32,
    pub start: usize,
    pub end: usize,
}

impl Raw {
    #[inline(always)]
    pub fn new(tag: Tag, start: usize, end: usize) -> Self {
        Self { tag, detail: 0, start, end }
    }
}

/// The fastest way on that the context allows.
#[derive(Clone, Copy, PartialEq)]
enum Speed {
    Window,
    /// Batches, with the window suspended.
    Batch,
    /// Plain matches, with the window suspended.
    Plain,
    Steps,
}

/// What came of going on.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// There is a token in `found`.
    Found,
    /// There is no token yet, but more to do.
    Moved,
    /// Only a general step can go on.
    NeedsStep,
    Ended,
    /// Nothing can be decided until more of a stream comes.
    Starved,
}

#[derive(Clone)]
// Fields that start as zeros follow ones that do not. After padding or a `Lazy`, LLVM would build
// them apart and copy them in, which slows short inputs down.
#[repr(C)]
pub(crate) struct Engine<'t> {
    window: Window,
    pub tables: &'t Tables<'t>,
    /// Where the next match starts, unless the window has gone further.
    offset: usize,
    /// Tokens that come before the window's.
    batch: Batch,
    /// The current mode, and its fast path.
    mode: &'t Mode<'t>,
    path: Option<&'t FastPath<'t>>,
    found: Raw,
    /// The number of its kind, which an error's tag does not hold.
    found_kind: u16,
    is_first_path: bool,
    pub level: Level,
    speed: Speed,
    progress: Progress,
    /// The doubt against hidden tokens, if they are not wanted.
    unwanted: u32,
    /// Where the text starts, after any byte order mark; `None` until that is known.
    origin: Option<usize>,
    context: Lazy<Context>,
    memo: Lazy<Memo>,
    starved: Option<Starved>,
}

/// The engine's state between two tokens.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Snapshot {
    pub offset: usize,
    origin: Option<usize>,
    context: Lazy<Context>,
}

impl Snapshot {
    /// What it has allocated.
    pub fn heap_bytes(&self) -> usize {
        self.context.nesting.heap_bytes() + self.context.indentation.heap_bytes()
    }

    /// Moves every offset, as for an edit before them.
    pub fn map_offsets(&mut self, moved: impl Fn(usize) -> usize) {
        self.context
            .offsets()
            .chain([&mut self.offset])
            .for_each(|offset| *offset = moved(*offset));
    }
}

impl<'t> Engine<'t> {
    /// An engine for `input`, or for the stream that it is the start of.
    #[inline(always)]
    pub fn new(tables: &'t Tables<'t>, input: &Input) -> Self {
        let mode = &tables.modes[0];
        // Others begin with a general step. Doing no more here lets the lexer be built in place.
        let is_ready = !tables.has_context()
            && input.is_complete
            && !input.bytes.starts_with(BOM)
            && mode.always_holds;
        Self {
            tables,
            level: Level::best(),
            context: Lazy::Initial,
            origin: is_ready.then_some(0),
            offset: 0,
            speed: if is_ready { Speed::Window } else { Speed::Steps },
            window: Window::new(is_ready),
            batch: Batch::new(),
            mode,
            is_first_path: mode.fast_path == Some(0),
            path: mode.fast_path.map(|index| &tables.fast_paths[usize::from(index)]),
            unwanted: Verdict::place(Verdict::HIDDEN),
            memo: Lazy::Initial,
            starved: None,
            progress: Progress::Moved,
            found: Raw::default(),
            found_kind: 0,
        }
    }

    /// The tables, as constants if `K` has them.
    #[inline(always)]
    pub fn tables_of<K: Kind>(&self) -> &'t Tables<'t> {
        K::TABLES.unwrap_or(self.tables)
    }

    /// Yields hidden tokens too from now on.
    #[inline]
    pub fn yield_hidden(&mut self) {
        self.unwanted = 0;
        // Before the first match, there is nothing to undo.
        if self.offset != 0 || !self.window.is_new() {
            self.interrupt();
            self.window.forget();
        }
    }

    pub fn yields_hidden(&self) -> bool {
        self.unwanted == 0
    }

    /// The end of the last token, or of what was skipped in looking for the next.
    #[inline]
    pub fn offset(&self) -> usize {
        let taken_to = self.window.taken_to().filter(|_| self.speed == Speed::Window);
        taken_to.map_or(self.offset, |end| end.max(self.offset))
    }

    /// The offset before which no token is still to start.
    pub fn settled(&self) -> usize {
        self.context.earliest(self.offset())
    }

    /// The offset before which a stream's bytes are no longer needed.
    pub fn needs_from(&self) -> usize {
        // The byte before a match tells whether it starts a line.
        self.settled().saturating_sub(1)
    }

    /// The tokens so far depend on no byte at this offset or beyond.
    pub fn reach(&self) -> usize {
        self.memo.reach.max(self.offset() + 4)
    }

    /// How many bytes the automaton has read, counting each reading.
    pub fn steps(&self) -> u64 {
        self.memo.steps
    }

    pub fn snapshot(&self) -> Snapshot {
        let (offset, mut context) = (self.offset(), self.context.clone());
        // What no longer matters must not make equal states differ.
        if let Some(context) = context.own() {
            context.fired = context.fired.filter(|&(at, _)| at == offset);
        }
        Snapshot { offset, origin: self.origin, context }
    }

    /// Goes back, or on, to a state that an engine had on the same input.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.interrupt();
        (self.offset, self.origin) = (snapshot.offset, snapshot.origin);
        self.context.clone_from(&snapshot.context);
        if let Some(memo) = self.memo.own() {
            memo.forget_capture();
        }
        self.follow_mode();
    }

    pub fn mode(&self) -> u16 {
        self.context.nesting.top.mode
    }

    /// Changes the mode after the last token, unless that would pass the limit on depth.
    pub fn change_mode(&mut self, action: Action) -> bool {
        let has_room = self.context.nesting.has_room_for(&[action]);
        if has_room {
            self.interrupt();
            self.context.nesting.apply(action, None, self.offset);
            self.follow_mode();
        }
        has_room
    }

    /// Stops counting on what was found out about the text after the last token.
    #[inline]
    fn interrupt(&mut self) {
        self.offset = self.offset();
        self.speed = Speed::Steps;
        self.starved = None;
        self.batch.clear();
        self.window.suspend();
    }

    /// Brings the fields that depend on the mode up to date.
    #[inline]
    fn follow_mode(&mut self) {
        self.mode = &self.tables.modes[usize::from(self.mode())];
        // A mode with no fast path leaves the window for the next mode that has this one.
        let Some(index) = self.mode.fast_path else { return };
        let path = &self.tables.fast_paths[usize::from(index)];
        if !self.path.is_some_and(|current| core::ptr::eq(current, path)) {
            (self.path, self.is_first_path) = (Some(path), index == 0);
            self.window.forget();
        }
    }

    /// Hands `token` over, unless it is skipped or an unwanted hidden one.
    #[inline(always)]
    fn offer(&mut self, token: Raw) -> Progress {
        (self.found, self.found_kind) = (token, token.tag);
        if token.tag < tag::FIRST_LISTED {
            return Progress::Found;
        }
        let is_dropped =
            token.tag == tag::SKIP || token.tag & tag::HIDDEN != 0 && self.unwanted != 0;
        if is_dropped { Progress::Moved } else { Progress::Found }
    }
}
