//! The fast path.
//!
//! A lexer that reads a byte at a time mispredicts a branch or two for every token. This one cuts
//! 64 bytes into candidates at once (`cut.rs`), then takes each one's verdict from a perfect hash
//! table or, on a miss, from its first byte, by conditional moves (`window/take.rs`).
//!
//! A verdict lists *doubts*: for one, the bytes that could make the token longer, as `"` does after
//! Python's `b`. If none is raised, the verdict is the automaton's own, for the generator got it by
//! running the automaton. Otherwise `plain` runs the automaton from the candidate's start.
//!
//! Only cutting needs vector instructions. Taking a candidate is inlined into the user's loop.

mod cut;
mod numbers;
mod respell;
mod window;

use core::marker::PhantomData;

use super::{Engine, Input, Raw};
use crate::tables::{FastPath, Lookup, Role, Tables, Tag};
use crate::vector::{Job, Vector};
use crate::{Kind, Token};
use cut::Cutter;
pub(crate) use window::Untaken;
pub(super) use window::Window;

impl Engine<'_> {
    /// The next token, if the window has it ready.
    #[inline(always)]
    pub(super) fn take_from_window<K: Kind>(&mut self) -> Option<Token<K>> {
        match self.known_path::<K>() {
            Some(path) => {
                let role = |_, slot: usize| &K::ROLES_BY_SLOT[slot];
                let (raw, slot) = self.take_with(&path.lookup, self.tables_of::<K>(), role)?;
                Some(Token::with_kind(K::BY_SLOT[slot], raw))
            }
            None if self.window.is_empty() => None,
            None => self.take_from_any_path().map(Token::plain),
        }
    }

    /// What `take` would give, if a window has it. Nothing is taken.
    #[inline(always)]
    pub fn preview<K: Kind>(&mut self, input: &Input) -> Option<Token<K>> {
        if self.window.is_empty() && self.window.may_slide {
            self.offset = self.offset();
            self.slide::<K>(input);
        }
        let (path, untaken) = (self.known_path::<K>().or(self.path)?, self.window.untaken());
        let taken = self.window.take(&path.lookup, self.unwanted | self.context.doubts());
        self.window.set_untaken(untaken);
        Some(Token::plain(taken?.0))
    }

    /// Moves the window on, if that is all that is needed.
    #[inline(always)]
    pub(super) fn slide<K: Kind>(&mut self, input: &Input) -> bool {
        let is_due = self.window.is_empty() && self.window.may_slide;
        if is_due {
            let untaken = self.level.run(Slide::<K, false>(self, input, PhantomData));
            self.window.set_untaken(untaken);
        }
        is_due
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
        let tables = self.tables;
        Some(self.take_with(&self.path?.lookup, tables, |tag, _| Role::of(tables.roles, tag))?.0)
    }

    /// Takes a candidate and applies its role, which `role` finds from its tag or its slot.
    #[inline(always)]
    fn take_with<'r>(
        &mut self,
        lookup: &Lookup,
        tables: &Tables,
        role: impl Fn(Tag, usize) -> &'r Role,
    ) -> Option<(Raw, usize)> {
        let Tables { roles, has_brackets, .. } = *tables;
        if roles.is_empty() {
            return self.window.take(lookup, self.unwanted);
        }
        let context = self.context.own()?;
        let (raw, slot) = self.window.take(lookup, self.unwanted | context.doubts())?;
        let role = role(raw.tag, slot);
        context.follow(role);
        if has_brackets {
            context.nesting.nest_quickly(role);
        }
        Some((raw, slot))
    }
}

/// Moves the window on. Keeping the rarer cases apart, `WITH_CARE`, makes the usual one tighter.
struct Slide<'a, 't, K, const WITH_CARE: bool>(&'a mut Engine<'t>, &'a Input<'a>, PhantomData<K>);

impl<K: Kind, const WITH_CARE: bool> Job for Slide<'_, '_, K, WITH_CARE> {
    type Output = Untaken;

    #[inline(always)]
    fn run(self, vector: impl Vector) -> Untaken {
        match (self.0.known_path::<K>(), self.0.path) {
            (Some(path), _) => self.along(path, vector),
            (None, path) => self.along(path.expect("only a mode with a fast path slides"), vector),
        }
    }
}

impl<K: Kind, const WITH_CARE: bool> Slide<'_, '_, K, WITH_CARE> {
    #[inline(always)]
    fn along(self, path: &FastPath, vector: impl Vector) -> Untaken {
        let Self(engine, input, kind) = self;
        let (tables, cutter) = (engine.tables_of::<K>(), engine.cutter(path, input));
        if tables.has_brackets && !engine.context.nesting.is_shallow() {
            // General steps take over until enough brackets have closed.
            engine.window.may_slide = false;
        } else if WITH_CARE {
            engine.window.slide_with_care(input, cutter, path, vector);
        } else if !engine.window.slide(input, cutter, vector) {
            return engine.level.run(Slide::<K, true>(engine, input, kind));
        }
        engine.window.untaken()
    }
}

/// Keeps the registers for the path that does not call this.
#[cold]
#[inline]
fn unlikely() {}
