//! All that a lexer remembers of the text behind it.

mod indentation;
mod nesting;
mod rereading;
mod stack;

use crate::lazy::Initial;
use crate::tables::{Piece, Role, Tables, Tag, Verdict};
use indentation::Indentation;
use nesting::Nesting;
pub(super) use rereading::Rereading;
pub(super) use stack::Stack;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Context {
    /// As [`Role::previous`].
    pub previous: u32,
    pub nesting: Nesting,
    pub indentation: Indentation,
    /// Matches that are not a token yet.
    pub held: Option<Held>,
    /// The offset at which zero-width rules last fired, and a bit for each that did.
    pub fired: Option<(usize, u128)>,
    pub rereading: Option<Rereading>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Held {
    pub piece: Piece,
    pub tag: Tag,
    pub start: usize,
}

impl Initial for Context {
    const SHARED: &'static Self = &Self::INITIAL;
    const INITIAL: Self = Self {
        previous: 0,
        nesting: Nesting::new(),
        indentation: Indentation::new(),
        held: None,
        fired: None,
        rereading: None,
    };
}

impl Context {
    /// Readies the context for the first token, at `origin`.
    pub fn begin(&mut self, tables: &Tables, origin: usize) {
        self.follow(&Role::new(Some(tables.situations.no_previous), 0, 0, false, true));
        if tables.indent.is_some() {
            self.indentation.begin(origin);
        }
    }

    /// Makes a token with `role` the previous one, unless it is trivia.
    #[inline(always)]
    pub fn follow(&mut self, role: &Role) {
        self.previous = self.previous & role.keep | role.previous;
    }

    /// The doubt that the previous token raises.
    #[inline(always)]
    pub fn doubts(&self) -> u32 {
        self.previous & Verdict::place(Verdict::AFTER_ANY)
    }

    /// Follows a token with any role, which may also end a logical line.
    #[inline(always)]
    pub fn pass(&mut self, role: &Role) {
        self.follow(role);
        if role.ends_line {
            self.indentation.end_line();
        }
    }

    /// Whether nothing is pending but, perhaps, sound indentation.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        let is_pending =
            self.held.is_some() || self.nesting.is_waiting() || self.indentation.has_error();
        !is_pending && self.rereading.is_none() && self.nesting.is_shallow()
    }

    /// The zero-width rules that have fired at `offset`.
    #[inline]
    pub fn fired_at(&self, offset: usize) -> u128 {
        self.fired.filter(|&(at, _)| at == offset).map_or(0, |(_, rules)| rules)
    }

    /// Where a token that is still to come may start, if the next match starts at `offset`.
    pub fn earliest(&self, offset: usize) -> usize {
        [self.held.map(|held| held.start), self.indentation.earliest()]
            .into_iter()
            .flatten()
            .fold(offset, usize::min)
    }

    /// Every offset held.
    pub fn offsets(&mut self) -> impl Iterator<Item = &mut usize> {
        let own = self
            .held
            .iter_mut()
            .map(|held| &mut held.start)
            .chain(self.fired.iter_mut().map(|(at, _)| at))
            .chain(self.rereading.iter_mut().map(|rereading| &mut rereading.until));
        own.chain(self.nesting.offsets()).chain(self.indentation.offsets())
    }
}
