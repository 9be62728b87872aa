//! The fast path.
//!
//! A lexer that reads a byte at a time mispredicts a branch or two for every token. This one cuts
//! 64 bytes into candidates at once (`cut.rs`), then takes each one's verdict from a perfect hash
//! table or, on a miss, from its first byte, by conditional moves (`window.rs`).
//!
//! A verdict lists *doubts*: for one, the bytes that could make the token longer, as `"` does after
//! Python's `b`. If none is raised, the verdict is the automaton's own, for the generator got it by
//! running the automaton. Otherwise `plain.rs` runs the automaton from the candidate's start.
//!
//! Only cutting needs vector instructions. Taking a candidate is inlined into the user's loop.

mod cut;
mod window;

use core::marker::PhantomData;
use core::ops::ControlFlow::{self, Break, Continue};

use super::plain::MatchPlainly;
use super::{Engine, Input, Progress, Raw, Speed};
use crate::hooks::Hooks;
use crate::tables::{FastPath, Lookup, Role, Start, Tables};
use crate::vector::{Job, Vector};
use crate::{Kind, Token};
use cut::Cutter;
pub(crate) use window::Untaken;
pub(super) use window::Window;

impl Engine<'_> {
    /// The next token, unless the input has ended or a stream must grow first.
    #[inline(always)]
    pub fn next<K: Kind>(&mut self, input: &Input, hooks: &mut dyn Hooks) -> Option<Token<K>> {
        loop {
            if let Some(token) = self.take_token() {
                return Some(token);
            } else if self.slide::<K>(input) {
                continue;
            } else if let Some(token) = self.take_from_batch() {
                return Some(token);
            }
            self.advance::<K>(input, hooks);
            if let Break(token) = self.outcome() {
                return token;
            }
        }
    }

    /// The next token, if the window has it ready.
    #[inline(always)]
    pub fn take_token<K: Kind>(&mut self) -> Option<Token<K>> {
        match self.known_path::<K>() {
            Some(path) => {
                let (raw, slot) = self.take(&path.lookup, self.tables_of::<K>())?;
                Some(Token::with_kind(K::BY_SLOT[slot], raw))
            }
            None if self.window.is_empty() => None,
            None => self.take_from_any_path().map(Token::plain),
        }
    }

    /// The next token, if a batch has it ready.
    #[inline(always)]
    pub fn take_from_batch<K: Kind>(&mut self) -> Option<Token<K>> {
        let (tables, with_hidden) = (self.tables_of::<K>(), self.yields_hidden());
        if tables.has_context() {
            return None;
        }
        self.batch.take(&tables.automaton, &mut self.offset, with_hidden).map(Token::plain)
    }

    /// Moves the window on, if that is all that is needed.
    #[inline(always)]
    pub fn slide<K: Kind>(&mut self, input: &Input) -> bool {
        let is_due = self.window.is_empty() && self.window.may_slide;
        if is_due {
            let untaken = self.level.run(Slide::<K, false>(self, input, PhantomData));
            self.window.set_untaken(untaken);
        }
        is_due
    }

    /// Goes on where the window has nothing ready. It breaks with what `next` is to return.
    #[inline(always)]
    pub fn advance<K: Kind>(&mut self, input: &Input, hooks: &mut dyn Hooks) {
        let untaken = self.level.run(MatchPlainly::<K>(self, input, PhantomData));
        self.window.set_untaken(untaken);
        if self.progress == Progress::NeedsStep {
            let untaken = self.step_on(input, hooks);
            self.window.set_untaken(untaken);
        }
    }

    /// What `next` is to return after the last `progress`, if anything.
    #[inline(always)]
    pub fn outcome<K: Kind>(&self) -> ControlFlow<Option<Token<K>>> {
        match self.progress {
            Progress::Found => {
                Break(Some(Token::with_kind(K::from_tag(self.found_kind), self.found)))
            }
            Progress::Ended | Progress::Starved => Break(None),
            Progress::Moved | Progress::NeedsStep => Continue(()),
        }
    }

    #[inline(always)]
    pub fn untaken(&self) -> Untaken {
        self.window.untaken()
    }

    #[inline(always)]
    pub fn set_untaken(&mut self, untaken: Untaken) {
        self.window.set_untaken(untaken);
    }

    /// Makes `token` the next outcome.
    pub fn repeat(&mut self, token: Option<Raw>) {
        self.progress = if token.is_some() { Progress::Found } else { Progress::Ended };
        self.found = token.unwrap_or_default();
        self.found_kind = self.tables.kind(self.found.tag);
    }

    /// Makes `take_token` find nothing until `release`, so that a caller who has something else to
    /// yield first need not check for that on every token.
    #[inline(always)]
    pub fn hold(&mut self) {
        self.window.hold();
    }

    #[inline(always)]
    pub fn release(&mut self) {
        self.window.release();
    }

    /// The current fast path as a constant, if it is the first of `K`'s.
    #[inline(always)]
    pub(super) fn known_path<K: Kind>(&self) -> Option<&'static FastPath<'static>> {
        let paths = K::TABLES?.fast_paths;
        paths.first().filter(|_| paths.len() == 1 || self.is_first_path)
    }

    #[inline(always)]
    pub(super) fn cutter<'p>(&self, path: &'p FastPath, input: &Input) -> Cutter<'p> {
        Cutter { shapes: &path.shapes, with_hidden: self.yields_hidden(), is_utf8: input.is_utf8 }
    }

    #[inline(never)]
    fn take_from_any_path(&mut self) -> Option<Raw> {
        Some(self.take(&self.path?.lookup, self.tables)?.0)
    }

    #[inline(always)]
    fn take(&mut self, lookup: &Lookup, tables: &Tables) -> Option<(Raw, usize)> {
        let Tables { roles, has_brackets, .. } = *tables;
        if roles.is_empty() {
            return self.window.take(lookup, self.unwanted);
        }
        let context = self.context.own()?;
        let (raw, slot) = self.window.take(lookup, self.unwanted | context.previous & !0xffff)?;
        let role = Role::of(roles, raw.tag);
        context.follow(role);
        if has_brackets {
            context.nesting.nest_quickly(role);
        }
        Some((raw, slot))
    }

    /// Takes a general step.
    #[inline(never)]
    fn step_on(&mut self, input: &Input, hooks: &mut dyn Hooks) -> Untaken {
        self.speed = Speed::Steps;
        self.window.suspend();
        self.progress = self.step(input, hooks);
        self.found_kind = self.tables.kind(self.found.tag);
        // While a search is starved, a new walk would only read its text again.
        let needs_care = self.starved.is_some() || self.memo.is_careful(self.offset);
        if self.origin.is_some() && self.context.is_plain() && !needs_care {
            self.speed_up(self.tables, input);
        }
        self.window.untaken()
    }

    /// Where general steps are not needed, lets the window take over if it can, or else plain matches.
    #[inline(always)]
    pub(super) fn speed_up(&mut self, tables: &Tables, input: &Input) {
        let is_settled = tables.indent.is_none() || self.context.indentation.is_settled();
        if !(is_settled && self.fast_path_holds(tables, input)) {
            self.speed = Speed::Plain;
            self.window.suspend();
        } else {
            self.speed = Speed::Window;
            if !self.window.resume_at(self.offset) {
                self.window.start_at(self.offset);
            }
        }
    }

    #[inline(always)]
    fn fast_path_holds(&self, tables: &Tables, input: &Input) -> bool {
        let Some(&byte) = input.rest(self.offset).first() else { return false };
        if self.mode.always_holds && self.origin != Some(self.offset) {
            return true;
        }
        let Start(.., hints) = self.start(tables, input);
        let hints = &tables.hints[usize::from(hints)];
        hints.always_holds || hints.holds.contains(byte)
    }
}

/// Moves the window on. Keeping apart the case where less than a window is left, `TO_END`, spares
/// the other a stack frame.
struct Slide<'a, 't, K, const TO_END: bool>(&'a mut Engine<'t>, &'a Input<'a>, PhantomData<K>);

impl<K: Kind, const TO_END: bool> Job for Slide<'_, '_, K, TO_END> {
    type Output = Untaken;

    #[inline(always)]
    fn run(self, vector: impl Vector) -> Untaken {
        match (self.0.known_path::<K>(), self.0.path) {
            (Some(path), _) => self.along(path, vector),
            (None, path) => self.along(path.expect("only a mode with a fast path slides"), vector),
        }
    }
}

impl<K: Kind, const TO_END: bool> Slide<'_, '_, K, TO_END> {
    #[inline(always)]
    fn along(self, path: &FastPath, vector: impl Vector) -> Untaken {
        let Self(engine, input, kind) = self;
        let cutter = engine.cutter(path, input);
        if engine.tables_of::<K>().has_brackets && !engine.context.nesting.is_shallow() {
            engine.window.may_slide = false;
        } else if TO_END {
            engine.window.slide_to_end(input, cutter, vector);
        } else if !engine.window.slide(input, cutter, vector) {
            return engine.level.run(Slide::<K, true>(engine, input, kind));
        }
        engine.window.untaken()
    }
}
