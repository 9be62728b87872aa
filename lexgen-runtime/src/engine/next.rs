//! The loop that yields tokens, and its moves from one speed to another.

use core::marker::PhantomData;
use core::ops::ControlFlow::{self, Break, Continue};

use super::plain::MatchPlainly;
use super::{Engine, Input, Progress, Raw, Speed, Untaken};
use crate::hooks::Hooks;
use crate::tables::{Start, Tables};
use crate::{Kind, Token};

impl Engine<'_> {
    /// The next token, unless the input has ended or a stream must grow first.
    #[inline(always)]
    pub fn next<K: Kind>(&mut self, input: &Input, hooks: &mut dyn Hooks) -> Option<Token<K>> {
        loop {
            if let Some(token) = self.take(input) {
                return Some(token);
            }
            self.advance::<K>(input, hooks);
            if let Break(token) = self.outcome() {
                return token;
            }
        }
    }

    /// The next token, if a window or the batch has it.
    #[inline(always)]
    pub fn take<K: Kind>(&mut self, input: &Input) -> Option<Token<K>> {
        loop {
            if let Some(token) = self.take_from_window() {
                return Some(token);
            } else if !self.slide::<K>(input) {
                break;
            }
        }
        let (tables, with_hidden) = (self.tables_of::<K>(), self.yields_hidden());
        if tables.has_context() {
            return None;
        }
        self.batch.take(&tables.automaton, &mut self.offset, with_hidden).map(Token::plain)
    }

    /// Goes on where `take` has nothing.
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
        if self.progress == Progress::Found {
            return Break(Some(Token::with_kind(K::from_tag(self.found_kind), self.found)));
        }
        if self.progress == Progress::Moved { Continue(()) } else { Break(None) }
    }

    /// For code out of line to return, and its caller to pass to `set_untaken`.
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

    /// Makes `take` find nothing until `release`, so that a caller who has something else to yield
    /// first need not check for that on every token.
    pub fn hold(&mut self) {
        self.window.hold();
        self.batch.hold();
    }

    pub fn release(&mut self) {
        self.window.release();
        self.batch.release();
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

    /// With no need for general steps, lets the window take over if it can, or else plain matches.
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
