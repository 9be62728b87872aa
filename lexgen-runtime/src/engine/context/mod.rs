//! All that a lexer remembers of the text behind it.

mod blocks;
mod indentation;
mod margin;
mod nesting;
mod rereading;
mod stack;
mod trail;
mod window;

use super::matching::Match;
use crate::lazy::Initial;
use crate::scan::Scanned;
use crate::tables::{Effect, Gap, Piece, Previous, Role, Tables, Tag};
pub(super) use blocks::{Alignment, Arrival};
pub(super) use indentation::Indentation;
use nesting::Nesting;
pub(super) use rereading::Rereading;
pub(super) use stack::Stack;
pub(super) use trail::Trail;
pub(super) use window::Window;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Context {
    pub previous: Previous,
    pub nesting: Nesting,
    pub indentation: Indentation,
    pub trail: Trail,
    /// Matches that are not a token yet.
    pub held: Option<Held>,
    /// The offset at which zero-width rules last fired, and a bit for each that did.
    pub fired: Option<(usize, u128)>,
    pub rereading: Option<Rereading>,
    /// The next match and what a `scan` hook made of it, while other tokens go before that.
    pub scanned: Option<(Match, Scanned)>,
    /// The message of the last `scan` hook to be committed.
    pub message: &'static str,
    /// How many unclosed tokens have been an error at their opener alone.
    pub unclosed: usize,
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
        previous: Previous::of(0),
        nesting: Nesting::new(),
        indentation: Indentation::new(),
        trail: Trail::EMPTY,
        held: None,
        fired: None,
        rereading: None,
        scanned: None,
        message: "",
        unclosed: 0,
    };
}

impl Context {
    /// Readies the context for the first token, at `origin`.
    pub fn begin(&mut self, tables: &Tables, origin: usize) {
        self.previous = Previous::of(tables.no_previous);
        if tables.tracks_gap() {
            self.trail.gap = Gap::Line;
        }
        if tables.has_logical_lines() {
            self.indentation.begin(origin);
        }
    }

    /// Forgets all that holds only at the old offset, for going on after the text `before`.
    pub fn jump(&mut self, before: &[u8], starts_line: bool, tables: &Tables) {
        (self.held, self.rereading, self.scanned) = (None, None, None);
        self.indentation.jump(before.len(), starts_line);
        let text = before.strip_prefix(super::BOM).unwrap_or(before);
        self.trail = Trail::EMPTY.after(text, Some(text.len()), tables);
        if tables.tracks_gap() {
            self.trail.gap = if starts_line { Gap::Line } else { Gap::Space };
        }
    }

    /// Follows a token with `role`, but for what it does to brackets.
    #[inline]
    pub fn pass(&mut self, role: Role) {
        self.previous = Effect::new(role).previous(self.previous);
        if role.previous.is_some() {
            (self.trail.gap, self.indentation.alignment) = (Gap::Empty, Alignment::Usual);
        }
        if role.ends_line {
            self.indentation.end_line();
        }
    }

    /// Whether nothing is pending that every match, even a blank, would have to be shown to,
    /// and no limit is near.
    #[inline(always)]
    pub fn is_at_rest(&self) -> bool {
        let is_pending =
            self.held.is_some() | self.nesting.is_waiting() | self.indentation.is_due();
        !is_pending & self.rereading.is_none() & self.scanned.is_none() & self.nesting.is_shallow()
    }

    /// Notes that the zero-width rule with this number has fired at `offset`.
    #[inline]
    pub fn fire(&mut self, number: u8, offset: usize) {
        self.fired = Some((offset, self.fired_at(offset) | 1 << number));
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
