//! The fast path.
//!
//! A lexer that reads a byte at a time mispredicts a branch or two for every token. This one cuts
//! 64 bytes into candidates at once (`cut.rs`), then takes each one's verdict from a perfect hash
//! table or, on a miss, from its first byte, by conditional moves (`window.rs`).
//!
//! A verdict lists *doubts*: for one, the bytes that could make the token longer, as `"` does after
//! Python's `b`. If none is raised, the verdict is the automaton's own, for the generator got it by
//! running the automaton. Otherwise the automaton runs here, from the candidate's start.
//!
//! Only cutting needs vector instructions. Taking a candidate is inlined into the user's loop.

mod cut;
mod window;

use super::matching::Walk;
use super::{Engine, Input, Progress, Raw};
use crate::hooks::Hooks;
use crate::tables::{FastPath, Inlined, Role, tag};
use crate::vector::{Job, Vector};
use crate::{Kind, Token};
pub(super) use window::Window;

impl Engine<'_> {
    /// The next token, unless the input has ended or a stream must grow first.
    #[inline(always)]
    pub fn next<K: Kind>(&mut self, input: &Input, hooks: &mut dyn Hooks) -> Option<Token<K>> {
        loop {
            if let Some(raw) = self.take(K::INLINED) {
                return Some(Token::plain(raw));
            }
            // The masks come back in registers, which lets the user's loop keep them there.
            if self.window.is_empty() && self.window.may_slide {
                (self.window.starts, self.window.ends) =
                    self.level.run(Slide { engine: self, input });
                if !self.window.is_empty() {
                    continue;
                }
            }
            (self.window.starts, self.window.ends) =
                self.level.run(Advance { engine: self, input, hooks });
            match self.progress {
                Progress::Found => return Some(Token::new(self.found, self.tables)),
                Progress::Moved => {}
                Progress::Ended | Progress::Starved => return None,
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, inlined: Option<Inlined>) -> Option<Raw> {
        match inlined {
            Some(Inlined { lookup: Some(lookup), has_other_lookups, roles, has_brackets })
                if !has_other_lookups || self.path_index == Some(0) =>
            {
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
    fn take_with(
        &mut self,
        lookup: &crate::tables::Lookup,
        roles: &[Role],
        has_brackets: bool,
    ) -> Option<Raw> {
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

    /// Goes on from where the window stopped, until there is a token or a candidate.
    #[inline(always)]
    fn advance(&mut self, input: &Input, hooks: &mut dyn Hooks, vector: impl Vector) -> Progress {
        let mut needs_match = false;
        loop {
            if !self.is_stepping {
                self.offset = self.window.stop();
                needs_match = !self.window.is_empty() || !self.window.may_slide;
            }
            let mut progress = Progress::Moved;
            if needs_match {
                progress = match self.match_quickly(input, vector) {
                    Some(progress) => progress,
                    None => self.step(input, hooks),
                };
            }
            if self.is_stepping {
                self.window.suspend();
                if matches!(progress, Progress::Ended | Progress::Starved) {
                    return progress;
                }
                self.is_stepping = !self.fast_path_holds(input);
                needs_match = true;
            }
            if let (false, Some(path)) = (self.is_stepping, self.path)
                && !self.window.resume_at(self.offset)
            {
                self.window.load(self.offset, input, &path.shapes.planes, vector);
            }
            if progress == Progress::Found || !self.window.is_empty() {
                return progress;
            }
        }
    }

    /// Takes a match that needs the automaton but nothing of the context, as most comments do.
    #[inline(always)]
    fn match_quickly(&mut self, input: &Input, vector: impl Vector) -> Option<Progress> {
        let &FastPath { start: state, ref steady, steady_unicode, .. } =
            self.path.filter(|_| !self.is_stepping)?;
        let (automaton, start) = (&self.tables.automaton, self.offset);
        let &byte = input.rest(start).first()?;
        let is_steady = if byte.is_ascii() { steady.contains(byte) } else { steady_unicode };
        if !is_steady || self.memo.is_careful(start) {
            return None;
        }
        let last = Walk { state, at: start }.run(automaton, input, vector);
        self.memo.read(start, last.at);
        let tag = automaton.header(last.state).tag();
        if !tag::is_kind(tag) && tag != tag::SKIP
            || last.at == start
            || last.is_starved(automaton, input)
        {
            return None;
        }
        if !self.tables.roles.is_empty() {
            let role = Role::of(self.tables.roles, tag);
            if !role.is_quiet || !self.context.nesting.is_shallow() {
                return None;
            }
            self.context.follow(role);
            self.context.nesting.nest_quickly(role);
        }
        self.offset = last.at;
        Some(self.offer(Raw::new(tag, start, last.at)))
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
        let Engine { window, path, .. } = self.engine;
        if let Some(path) = path {
            window.slide(self.input, &path.shapes.planes, vector);
        }
        (window.starts, window.ends)
    }
}

/// [`Engine::advance`] as a job.
struct Advance<'a, 't> {
    engine: &'a mut Engine<'t>,
    input: &'a Input<'a>,
    hooks: &'a mut dyn Hooks,
}

impl Job for Advance<'_, '_> {
    type Output = (u64, u64);

    #[inline(always)]
    fn run(self, vector: impl Vector) -> (u64, u64) {
        let Self { engine, input, hooks } = self;
        engine.progress = engine.advance(input, hooks, vector);
        (engine.window.starts, engine.window.ends)
    }
}
