//! Modes, and the part of the context that chooses where the automaton starts.
//!
//! Conditions that look back (`after`, `inside`, `at start`) are known before a match begins. The
//! generator sorts kinds and brackets into the classes that those conditions tell apart, and gives
//! each mode a start state for each *situation*: a class of each and a [`Place`]. So a rule whose
//! condition fails is not even tried.

use super::{ByteSet, StateId, Tag, Verdict};

/// A set of rules.
#[derive(Clone, Copy, Debug)]
pub struct Mode<'t> {
    /// By [`Situations::index`].
    pub starts: &'t [Start],
    /// Its index in [`Tables::fast_paths`](super::Tables::fast_paths).
    pub fast_path: Option<u16>,
    /// Whether only the start and the end of the input are places that differ from the middle.
    pub ignores_lines: bool,
    /// Whether, besides, its fast path holds after any token.
    pub always_holds: bool,
    /// The bytes before which spaces are surely skipped, if the language has indentation.
    pub after_spaces: ByteSet,
    /// Those of them that surely start a token whose indentation counts.
    pub line_openers: ByteSet,
    /// The error for input that ends with this mode pushed.
    pub unclosed: Tag,
}

/// Where the automaton starts in one situation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start(
    /// For the rules that go `first`.
    pub StateId,
    /// For the rest.
    pub StateId,
    /// An index in [`Tables::hints`](super::Tables::hints).
    pub u16,
);

/// What the first byte of a match tells, in some situations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hints {
    /// Whether the mode's fast path holds.
    pub always_holds: bool,
    /// Otherwise, the bytes before which it does.
    pub holds: ByteSet,
    /// The bytes before which a rule that goes `first` may match.
    pub preempted: ByteSet,
    /// Those before which a zero-width rule with no action surely does, with its tag and number.
    pub sure: Option<(ByteSet, Tag, u8)>,
}

/// How many classes of each sort there are.
#[derive(Clone, Copy, Debug)]
pub struct Situations {
    /// Of previous token.
    pub previous: u16,
    /// Of innermost bracket. Class 0 is that of no bracket.
    pub brackets: u16,
    /// Of place: [`Place::ALL`]'s length, or 1 if no rule asks.
    pub places: u16,
    /// The class of having no previous token.
    pub no_previous: u16,
}

impl Situations {
    /// A situation's index in [`Mode::starts`].
    #[inline]
    pub fn index(&self, previous: u16, bracket: u8, place: Place) -> usize {
        let place =
            if self.places == 1 { 0 } else { place.line as usize * 2 + usize::from(place.is_end) };
        (place * usize::from(self.brackets) + usize::from(bracket)) * usize::from(self.previous)
            + usize::from(previous)
    }
}

/// Where in the input a match begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// 0 within a line, 1 at the start of a line, 2 at the start of the input.
    pub line: u8,
    /// Whether no text is left.
    pub is_end: bool,
}

impl Place {
    /// Within a line, with text ahead.
    pub const MIDDLE: Self = Self { line: 0, is_end: false };
    /// Every place, in order of index.
    pub const ALL: [Self; 6] = [
        Self::MIDDLE,
        Self { line: 0, is_end: true },
        Self { line: 1, is_end: false },
        Self { line: 1, is_end: true },
        Self { line: 2, is_end: false },
        Self { line: 2, is_end: true },
    ];
}

/// What a visible token does to the context, laid out to be applied without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(16))]
pub struct Role {
    /// All ones if the previous token stays what it was, else 0.
    pub keep: u32,
    /// Otherwise, its class in the low half, and in the high half the doubt that it raises.
    pub previous: u32,
    /// 1 if it opens a bracket, -1 if it closes one.
    pub nesting: i8,
    /// The class of the bracket that it opens.
    pub bracket: u8,
    /// Whether it ends a logical line.
    pub ends_line: bool,
    /// Whether a fast path still holds after it.
    pub is_quiet: bool,
}

impl Role {
    /// No effect, as for a hidden token.
    pub const NONE: Self = Self::new(None, 0, 0, false, true);

    /// A role, from the class that the token becomes the previous one of, and the other fields.
    pub const fn new(
        class: Option<u16>,
        nesting: i8,
        bracket: u8,
        ends_line: bool,
        is_quiet: bool,
    ) -> Self {
        let (keep, previous) = match class {
            Some(class) => (0, class as u32 | Verdict::place(Verdict::after(class))),
            None => (!0, 0),
        };
        Self { keep, previous, nesting, bracket, ends_line, is_quiet }
    }

    /// The role of a token with this tag, among `roles`, which end with [`Role::NONE`].
    #[inline(always)]
    pub const fn of(roles: &[Self], tag: Tag) -> &Self {
        let Some(last) = roles.len().checked_sub(1) else { return &Self::NONE };
        &roles[if (tag as usize) < last { tag as usize } else { last }]
    }

    /// The class that the token becomes the previous one of.
    pub fn class(&self) -> Option<u16> {
        (self.keep == 0).then_some(self.previous as u16)
    }

    /// Whether the token's indentation counts, if it is the first on a logical line.
    pub fn opens_line(&self) -> bool {
        self.keep == 0 && !self.ends_line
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
