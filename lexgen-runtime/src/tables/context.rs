//! Modes, and the part of the context that chooses where the automaton starts.
//!
//! Conditions that look back (`after`, `inside`, most of `at`) are known before a match begins. The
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
    /// Always [`Gap::Empty`], unless some rule asks.
    pub gap: Gap,
}

/// What lies between the previous token and a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Gap {
    /// Nothing.
    Empty,
    /// Text on one line.
    Space,
    /// A line end, or the start of the input.
    Line,
}

impl Gap {
    /// Each, in order.
    pub const ALL: [Self; 3] = [Self::Empty, Self::Space, Self::Line];
}

impl Place {
    /// Within a line, with text ahead.
    pub const MIDDLE: Self = Self { line: 0, is_end: false, gap: Gap::Empty };
    /// At the start of a later line than the first, with text ahead.
    pub const LINE_START: Self = Self { line: 1, ..Self::MIDDLE };
    /// How many places there are for each gap.
    pub const PER_GAP: u16 = 6;

    /// The place with this index.
    pub fn at(index: usize) -> Self {
        let gap = Gap::ALL[index / usize::from(Self::PER_GAP)];
        Self { line: (index / 2 % 3) as u8, is_end: index % 2 == 1, gap }
    }

    /// Its index among all places.
    #[inline(always)]
    pub fn index(self) -> u16 {
        self.gap as u16 * Self::PER_GAP + u16::from(self.line) * 2 + u16::from(self.is_end)
    }

    /// Its bit in a [`Clause`](super::Clause), which knows nothing of the input's start or end.
    #[inline(always)]
    pub fn bit(self) -> u8 {
        1 << (2 * self.gap as u8 + self.line.min(1))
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
    /// For a sub-kind, the kind that is yielded.
    pub yields: Option<u16>,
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
    pub const NONE: Self = Self { previous: None, bracket: None, ends_line: false, yields: None };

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

    /// The tag and the kind that a token with this role has outside the engine.
    #[inline(always)]
    pub const fn yielded(&self, tag: Tag, kind: u16) -> (Tag, u16) {
        match self.yields {
            Some(kind) if super::tag::is_kind(tag) => (kind, kind),
            Some(kind) => (tag, kind),
            None => (tag, kind),
        }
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
    /// Under `%layout`, the kind that comes before each line of a block but the first.
    pub separator: Option<Tag>,
    /// The character that carries indentation over a line end.
    pub continued: Option<u8>,
}
