//! Modes, and the part of the context that chooses where the automaton starts.
//!
//! Conditions that look back (`after`, `inside`, `at start`) are known before a match begins. The
//! generator sorts kinds and brackets into the classes that those conditions tell apart, and gives
//! each mode a start for each *situation*: a class of each and a [`Place`]. So a rule whose
//! condition fails is not even tried.

use super::{FoldedState, StateId, Tag};

/// A set of rules.
#[derive(Clone, Copy, Debug)]
pub struct Mode<'t> {
    /// For each situation, an index in [`Tables::starts`](super::Tables::starts).
    pub starts: &'t [u16],
    /// How far apart in `starts` the classes of previous token, of bracket and of place lie. A
    /// stride is 0 if the mode does not tell them apart.
    pub strides: [u16; 3],
    /// Its bit in a [`Scope`](super::Scope).
    pub bit: u32,
    /// The error for input that ends with this mode pushed, or [`SKIP`](super::tag::SKIP) if it may.
    pub unclosed: Tag,
}

impl Mode<'_> {
    /// The index of its start in a situation.
    #[inline(always)]
    pub fn start(&self, previous: u16, bracket: u8, place: Place) -> usize {
        let [by_previous, by_bracket, by_place] = self.strides;
        let index = previous * by_previous + u16::from(bracket) * by_bracket;
        self.starts[usize::from(index + place.index() * by_place)].into()
    }
}

/// Where matching starts in one situation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Start(
    /// For the rules that go `first`.
    pub StateId,
    /// For the rest.
    pub StateId,
    /// For the scanners, or [`LOST`](super::LOST) if they cannot read this mode.
    pub FoldedState,
);

/// Where in the input a match begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// 0 within a line, 1 at the start of a line, 2 at the start of the input.
    pub line: u8,
    /// Whether no text is left.
    pub is_end: bool,
}

impl Place {
    /// Within a line, with text ahead.
    pub const MIDDLE: Self = Self { line: 0, is_end: false };
    /// At the start of a later line than the first, with text ahead.
    pub const LINE_START: Self = Self { line: 1, is_end: false };
    /// Every place, in order of index.
    pub const ALL: [Self; 6] = [
        Self::MIDDLE,
        Self { line: 0, is_end: true },
        Self::LINE_START,
        Self { line: 1, is_end: true },
        Self { line: 2, is_end: false },
        Self { line: 2, is_end: true },
    ];

    /// Its index in [`Self::ALL`].
    #[inline(always)]
    pub fn index(self) -> u16 {
        u16::from(self.line) * 2 + u16::from(self.is_end)
    }
}

/// What a visible token of some kind does to the context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role {
    /// The class that it makes the previous token's, unless it is trivia.
    pub previous: Option<u16>,
    /// What it does to brackets.
    pub bracket: Option<Bracket>,
    /// Whether it ends a logical line.
    pub ends_line: bool,
}

/// What a token does to brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    /// It opens one of this class. Class 0 is also that of no bracket.
    Open(u8),
    /// It closes the innermost.
    Close,
}

impl Role {
    /// No effect, as for trivia or a hidden token.
    pub const NONE: Self = Self { previous: None, bracket: None, ends_line: false };

    /// It only becomes the previous token, of this class.
    pub const fn class(class: u16) -> Self {
        Self { previous: Some(class), ..Self::NONE }
    }

    /// The role of a match with `tag` and `kind`, given the `roles` of all kinds or of none.
    #[inline(always)]
    pub const fn of(roles: &[Self], tag: Tag, kind: u16) -> Self {
        let is_seen = super::tag::is_visible(tag) && (kind as usize) < roles.len();
        if is_seen { roles[kind as usize] } else { Self::NONE }
    }

    /// Whether the token's indentation counts, if it is the first on a logical line.
    #[inline(always)]
    pub const fn opens_line(&self) -> bool {
        self.previous.is_some() && !self.ends_line
    }
}

/// The off-side rule.
#[derive(Clone, Copy, Debug)]
pub struct Indent {
    /// The kind that opens a block.
    pub indent: Tag,
    /// The kind that closes one.
    pub dedent: Tag,
    /// The character that carries indentation over a line end.
    pub continued: Option<u8>,
}
