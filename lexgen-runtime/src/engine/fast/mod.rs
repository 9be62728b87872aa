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

use core::ops::ControlFlow::{self, Break, Continue};

use super::plain::MatchPlainly;
use super::{Engine, Input, Progress, Raw};
use crate::hooks::Hooks;
use crate::tables::{Inlined, Lookup, Role};
use crate::vector::{Job, Vector};
use crate::{Kind, Token};
pub(super) use window::Window;

impl Engine<'_> {
    /// The next token, unless the input has ended or a stream must grow first.
    #[inline(always)]
    pub fn next<K: Kind>(&mut self, input: &Input, hooks: &mut dyn Hooks) -> Option<Token<K>> {
        loop {
            if let Some(token) = self.take_token() {
                return Some(token);
            } else if let Break(token) = self.advance(input, hooks) {
                return token;
            }
        }
    }

    /// The next token, if the window has it ready.
    #[inline(always)]
    pub fn take_token<K: Kind>(&mut self) -> Option<Token<K>> {
        self.take(K::INLINED).map(Token::plain)
    }

    /// Goes on where the window has nothing ready. It breaks with what `next` is to return.
    #[inline(always)]
    pub fn advance<K: Kind>(
        &mut self,
        input: &Input,
        hooks: &mut dyn Hooks,
    ) -> ControlFlow<Option<Token<K>>> {
        let has_context = K::INLINED.map_or(self.has_context, |inlined| inlined.has_context);
        if let Some(raw) = if has_context { None } else { self.batch.take() } {
            self.offset = raw.end;
            return Break(Some(Token::plain(raw)));
        }
        // The masks come back in registers, which lets the user's loop keep them there.
        if self.window.is_empty() && self.window.may_slide {
            (self.window.starts, self.window.ends) = self.level.run(Slide { engine: self, input });
            if !self.window.is_empty() {
                return Continue(());
            }
        }
        (self.window.starts, self.window.ends) = if has_context {
            self.level.run(MatchPlainly::<true> { engine: self, input })
        } else {
            self.level.run(MatchPlainly::<false> { engine: self, input })
        };
        if self.progress == Progress::Found {
            return Break(Some(Token::plain(Raw::new(
                self.found.tag,
                self.found.start,
                self.found.end,
            ))));
        } else if self.progress == Progress::NeedsStep {
            (self.window.starts, self.window.ends) = self.step_on(input, hooks);
            match self.progress {
                Progress::Found => return Break(Some(Token::new(self.found, self.tables))),
                Progress::Ended | Progress::Starved => return Break(None),
                Progress::Moved | Progress::NeedsStep => {}
            }
        } else if self.progress == Progress::Ended {
            return Break(None);
        }
        Continue(())
    }

    /// Makes `take_token` find nothing until `release`, so that a caller who has something else to
    /// yield first need not check for that on every token.
    #[inline(always)]
    pub fn hold(&mut self) {
        self.window.held |= core::mem::take(&mut self.window.ends);
    }

    #[inline(always)]
    pub fn release(&mut self) {
        (self.window.starts, self.window.ends) = self.window.released();
    }

    #[inline(always)]
    fn take(&mut self, inlined: Option<Inlined>) -> Option<Raw> {
        match inlined {
            Some(Inlined {
                lookup: Some(lookup), has_other_lookups, roles, has_brackets, ..
            }) if !has_other_lookups || self.path_index == Some(0) => {
                self.take_with(&lookup, roles, has_brackets)
            }
            _ if self.window.is_empty() => None,
            _ => self.take_from_any_path(),
        }
    }

    #[inline(never)]
    fn take_from_any_path(&mut self) -> Option<Raw> {
        self.take_with(&self.path?.lookup, self.tables.roles, !self.tables.roles.is_empty())
    }

    #[inline(always)]
    fn take_with(&mut self, lookup: &Lookup, roles: &[Role], has_brackets: bool) -> Option<Raw> {
        if has_brackets && !self.context.nesting.is_shallow() {
            return None;
        }
        let after = if roles.is_empty() { 0 } else { self.context.previous & !0xffff };
        let raw = self.window.take(lookup, self.unwanted | after)?;
        if !roles.is_empty() {
            let role = Role::of(roles, raw.tag);
            self.context.follow(role);
            if has_brackets {
                self.context.nesting.nest_quickly(role);
            }
        }
        Some(raw)
    }

    /// Takes a general step.
    #[inline(never)]
    fn step_on(&mut self, input: &Input, hooks: &mut dyn Hooks) -> (u64, u64) {
        self.is_stepping = true;
        self.window.suspend();
        self.progress = self.step(input, hooks);
        self.try_resume(input);
        (self.window.starts, self.window.ends)
    }

    /// Lets the window take over from the general steps, if the context allows.
    #[inline(always)]
    pub(super) fn try_resume(&mut self, input: &Input) {
        if self.fast_path_holds(input) {
            self.is_stepping = false;
            if !self.window.resume_at(self.offset) {
                self.window.start_at(self.offset);
            }
        }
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
        let Self { engine, input } = self;
        let Some(path) = engine.path else { return (0, 0) };
        if engine.window.slide(input, &path.shapes.planes, vector) {
            (engine.window.starts, engine.window.ends)
        } else {
            engine.level.run(SlideToEnd { engine, input })
        }
    }
}

/// The same where less than a window is left. Apart, it spares `Slide` a stack frame.
struct SlideToEnd<'a, 't> {
    engine: &'a mut Engine<'t>,
    input: &'a Input<'a>,
}

impl Job for SlideToEnd<'_, '_> {
    type Output = (u64, u64);

    #[inline(always)]
    fn run(self, vector: impl Vector) -> (u64, u64) {
        let Engine { window, path: Some(path), .. } = self.engine else { return (0, 0) };
        window.slide_to_end(self.input, &path.shapes.planes, vector);
        (window.starts, window.ends)
    }
}
