//! The context as two words, and what a match does to them.
//!
//! The low half of each word has one bit set for each thing that conditions ask about, so one `&`
//! tests any set of situations. The high half has the same facts as numbers, for those too many to
//! have a bit. Every change is `word & keep`, plus a constant, so applying one takes no branch.
//!
//! ```text
//! scope     low: bracket bit | mode bit | flags     high: mode, bracket class, modes pushed
//! previous  low: class bit | flags                  high: class
//! ```

use super::{Action, Bracket, Role};

/// The mode and the innermost bracket. Each open bracket or pushed mode adds one to a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope(pub u64);

impl Scope {
    /// How many classes of bracket have a bit of their own. The rest share the next.
    pub const BRACKETS: u32 = 9;
    /// Likewise for modes.
    pub const MODES: u32 = 18;
    /// The bits of all brackets.
    pub const ANY_BRACKET: u32 = (2 << Self::BRACKETS) - 1;
    /// The bits of all modes.
    pub const ANY_MODE: u32 = ((2 << Self::MODES) - 1) << (Self::BRACKETS + 1);

    /// A bracket opened this scope.
    pub(crate) const IN_BRACKET: u32 = 1 << 29;
    /// None did.
    pub(crate) const NO_BRACKET: u32 = 1 << 30;
    /// A `pop` takes more than dropping this scope: it is a bracket's, the bottom one, or has a
    /// capture.
    pub(crate) const ANCHORED: u32 = 1 << 31;
    /// This mode, or one below it, was pushed after waiting for a line.
    pub(crate) const HAS_WAITED: u64 = 1 << 60;

    const MODE_SHIFT: u32 = 32;
    const BRACKET_SHIFT: u32 = 42;
    const DEPTH_SHIFT: u32 = 50;
    const MODE: u64 = 0x3ff << Self::MODE_SHIFT | Self::ANY_MODE as u64;
    const INHERITED: u64 = !0 << Self::DEPTH_SHIFT;

    /// That of the start of the input.
    pub(crate) const BOTTOM: Self =
        Self((Self::mode_bit(0) | Self::bracket_bit(0) | Self::NO_BRACKET | Self::ANCHORED) as u64);

    /// The bit of a class of bracket.
    pub const fn bracket_bit(class: u8) -> u32 {
        1 << at_most(class as u32, Self::BRACKETS)
    }

    /// The bit of the mode that has this rank among those that scanners read. `main` has rank 0.
    pub const fn mode_bit(rank: u32) -> u32 {
        2 << Self::BRACKETS << at_most(rank, Self::MODES)
    }

    #[inline(always)]
    pub(crate) fn has(self, flag: u32) -> bool {
        self.0 as u32 & flag != 0
    }

    #[inline(always)]
    pub(crate) fn mode(self) -> u16 {
        (self.0 >> Self::MODE_SHIFT) as u16 & 0x3ff
    }

    #[inline(always)]
    pub(crate) fn bracket(self) -> u8 {
        (self.0 >> Self::BRACKET_SHIFT) as u8
    }

    /// How many modes are pushed.
    #[inline(always)]
    pub(crate) fn depth(self) -> usize {
        (self.0 >> Self::DEPTH_SHIFT) as usize & 0x3ff
    }
}

/// The class of the previous token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Previous(pub u64);

impl Previous {
    /// How many classes have a bit of their own. The rest share the next.
    pub const CLASSES: u32 = 30;
    /// The last match said `join`, and its token is still among those being committed.
    pub(crate) const JOINING: u32 = 1 << 31;

    /// A token of `class`.
    pub const fn of(class: u16) -> Self {
        Self((class as u64) << 32 | 1 << at_most(class as u32, Self::CLASSES))
    }

    #[inline(always)]
    pub(crate) fn without_joining(self) -> Self {
        Self(self.0 & !u64::from(Self::JOINING))
    }

    #[inline(always)]
    pub(crate) fn class(self) -> u16 {
        (self.0 >> 32) as u16
    }
}

/// What a match does to the previous token and to the stack of scopes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effect {
    keep_previous: u64,
    add_previous: u64,
    keep_scope: u64,
    add_scope: u64,
    /// How far the top of the stack moves.
    pub rise: i8,
}

impl Effect {
    /// That of a token with `role`.
    #[inline(always)]
    pub const fn new(role: Role) -> Self {
        let (keep_previous, add_previous) = match role.previous {
            Some(class) => (0, Previous::of(class).0),
            None => (!(Previous::JOINING as u64), 0),
        };
        let (rise, add_scope) = match role.bracket {
            Some(Bracket::Open(class)) => {
                let bits = Scope::bracket_bit(class) | Scope::IN_BRACKET | Scope::ANCHORED;
                (1, (class as u64) << Scope::BRACKET_SHIFT | bits as u64)
            }
            Some(Bracket::Close) => (-1, 0),
            None => (0, 0),
        };
        let keep_scope = if rise == 0 { !0 } else { Scope::MODE | Scope::INHERITED };
        Self { keep_previous, add_previous, keep_scope, add_scope, rise }
    }

    /// The same with `change` in place of what it does to brackets. `bit` is the new mode's.
    #[inline(always)]
    pub const fn with_change(self, change: Action, bit: u32) -> Self {
        match change {
            Action::Push(mode) => {
                let bits = bit | Scope::bracket_bit(0) | Scope::NO_BRACKET;
                let numbers = (mode as u64) << Scope::MODE_SHIFT | 1 << Scope::DEPTH_SHIFT;
                let add_scope = numbers | bits as u64;
                Self { keep_scope: Scope::INHERITED, add_scope, rise: 1, ..self }
            }
            Action::Switch(mode) => {
                let add_scope = (mode as u64) << Scope::MODE_SHIFT | bit as u64;
                Self { keep_scope: !Scope::MODE, add_scope, rise: 0, ..self }
            }
            Action::Pop => Self { rise: -1, ..self },
            Action::PushAtNextLine(_) | Action::PushAfter(..) | Action::Call(_) => self,
        }
    }

    /// The same for a match that says `join`.
    pub const fn joining(self) -> Self {
        Self { add_previous: self.add_previous | Previous::JOINING as u64, ..self }
    }

    /// Whether its token becomes the previous one.
    #[inline(always)]
    pub const fn counts(&self) -> bool {
        self.keep_previous == 0
    }

    pub const fn keeps_scope(&self) -> bool {
        self.rise == 0 && self.add_scope == 0
    }

    #[inline(always)]
    pub fn previous(&self, before: Previous) -> Previous {
        Previous(before.0 & self.keep_previous | self.add_previous)
    }

    #[inline(always)]
    pub fn scope(&self, top: Scope) -> Scope {
        Scope((top.0 & self.keep_scope).wrapping_add(self.add_scope))
    }
}

const fn at_most(number: u32, limit: u32) -> u32 {
    if number < limit { number } else { limit }
}
