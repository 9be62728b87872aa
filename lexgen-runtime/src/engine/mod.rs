//! Turns text into tokens. Every interface of the crate is a view of this one engine.
//!
//! Only `Engine::next` is inlined into users' code. The rest is compiled once for all languages, so
//! editing a rule recompiles little but constants.

mod cut;
mod input;
mod walk;
mod window;

use crate::tables::{Tables, Tag, Verdict, tag};
use crate::vector::{Job, Level, Vector};
use crate::{Kind, Token};
use cut::Cutter;
pub(crate) use input::Input;
use input::decode;
use walk::Walk;
use window::Window;

const BOM: &[u8] = "\u{feff}".as_bytes();

/// A token as the engine makes it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Raw {
    pub tag: Tag,
    pub start: usize,
    pub end: usize,
}

/// What came of a call to `advance`.
#[derive(Clone, Copy)]
enum Progress {
    /// There is a token in `found`.
    Found,
    /// There are candidates in the window.
    Loaded,
    Ended,
}

#[derive(Clone)]
pub(crate) struct Engine<'t> {
    pub tables: &'t Tables<'t>,
    pub level: Level,
    window: Window,
    cutter: Cutter,
    /// The doubts that hold whatever byte follows.
    raised: u32,
    found: Raw,
    progress: Progress,
}

impl<'t> Engine<'t> {
    #[inline]
    pub fn new(tables: &'t Tables<'t>, input: Input) -> Self {
        let start = if !tables.keep_bom && input.bytes.starts_with(BOM) { BOM.len() } else { 0 };
        Self {
            tables,
            level: Level::best(),
            window: Window::at(start),
            cutter: Cutter::new(&tables.fast_path.shapes, false),
            raised: Verdict::place(Verdict::HIDDEN),
            found: Raw::default(),
            progress: Progress::Loaded,
        }
    }

    #[inline]
    pub fn yield_hidden(&mut self) {
        self.cutter = Cutter::new(&self.tables.fast_path.shapes, true);
        self.raised = 0;
    }

    /// The next token.
    #[inline(always)]
    pub fn next<K: Kind>(&mut self, input: &Input) -> Option<Token<K>> {
        loop {
            let lookup = K::LOOKUP.as_ref().unwrap_or(&self.tables.fast_path.lookup);
            if let Some(raw) = self.window.take(lookup, self.raised) {
                return Some(Token::plain(raw));
            }
            // The masks come back in registers, which lets the caller's loop keep them there.
            if self.window.is_empty() && !self.window.cut.stuck {
                (self.window.cut.starts, self.window.cut.ends) =
                    self.level.run(Slide { engine: self, input });
                if !self.window.is_empty() {
                    continue;
                }
            }
            (self.window.cut.starts, self.window.cut.ends) =
                self.level.run(Advance { engine: self, input });
            match self.progress {
                Progress::Found => return Some(Token::new(self.found, self.tables)),
                Progress::Loaded => {}
                Progress::Ended => return None,
            }
        }
    }

    /// The longest match at `start`, or else an error.
    #[inline(always)]
    fn longest_match(&self, start: usize, input: Input, vector: impl Vector) -> Raw {
        let automaton = &self.tables.automaton;
        let mut walk = Walk { state: self.tables.start, at: start };
        walk.run(automaton, input, vector);
        match automaton.header(walk.state).tag() {
            tag::NONE => self.back_up(start, input),
            tag => Raw { tag, start, end: walk.at },
        }
    }

    /// Walks again, noting each match on the way.
    #[cold]
    fn back_up(&self, start: usize, input: Input) -> Raw {
        let automaton = &self.tables.automaton;
        let length = decode(&input.bytes[start..]).map_or(1, |(_, length)| length);
        let mut best = Raw { tag: tag::UNEXPECTED, start, end: start + length };
        let mut walk = Walk { state: self.tables.start, at: start };
        while walk.step(automaton, input) {
            let tag = automaton.header(walk.state).tag();
            if tag != tag::NONE {
                best = Raw { tag, start, end: walk.at };
            }
        }
        best
    }
}

/// Moves the window on, in the common case that nothing else is needed.
struct Slide<'a, 't> {
    engine: &'a mut Engine<'t>,
    input: &'a Input<'a>,
}

impl Job for Slide<'_, '_> {
    type Output = (u64, u64);

    #[inline(always)]
    fn run(self, vector: impl Vector) -> (u64, u64) {
        let Engine { window, cutter, tables, .. } = self.engine;
        let offset = window.last_bound();
        let text = self.input.bytes.get(offset..).unwrap_or_default();
        window.load_full(offset, text, &tables.fast_path.shapes.planes, cutter, vector);
        (window.cut.starts, window.cut.ends)
    }
}

/// Goes on from where the window stopped, until there is a token or a candidate.
struct Advance<'a, 't> {
    engine: &'a mut Engine<'t>,
    input: &'a Input<'a>,
}

impl Job for Advance<'_, '_> {
    type Output = (u64, u64);

    #[inline(always)]
    fn run(self, vector: impl Vector) -> (u64, u64) {
        self.engine.progress = self.engine.advance(*self.input, vector);
        (self.engine.window.cut.starts, self.engine.window.cut.ends)
    }
}

impl Engine<'_> {
    #[inline(always)]
    fn advance(&mut self, input: Input, vector: impl Vector) -> Progress {
        loop {
            let (mut offset, is_stuck) = self.window.stop();
            if offset >= input.bytes.len() {
                return Progress::Ended;
            }
            let mut progress = Progress::Loaded;
            if is_stuck {
                let found = self.longest_match(offset, input, vector);
                let is_unwanted = found.tag & tag::HIDDEN != 0 && self.raised != 0;
                if found.tag != tag::SKIP && !is_unwanted {
                    (self.found, progress) = (found, Progress::Found);
                }
                offset = found.end;
                if self.window.skip_to(offset) {
                    return progress;
                }
            }
            let planes = &self.tables.fast_path.shapes.planes;
            self.window.load(offset, &input.bytes[offset..], planes, &self.cutter, vector);
            if matches!(progress, Progress::Found) || !self.window.is_empty() {
                return progress;
            }
        }
    }
}
