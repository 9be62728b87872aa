//! A lexer's description: written by the generator, read by the engine. Not for use by hand.
//!
//! The engine is safe code and checks every index, so wrong tables give a panic or wrong tokens,
//! never undefined behaviour.

mod automaton;
mod byte_set;
mod fast_path;

pub use automaton::{Automaton, DEAD, Header, Loop, StateId};
pub use byte_set::ByteSet;
pub use fast_path::{Blanks, Classes, FastPath, Hash, Shapes, Verdict, Word};

/// The version of these types' meaning. Generated code asserts the one that it was written for.
pub const INTERFACE: u32 = 1;

/// Everything that the engine knows of a language.
#[derive(Debug)]
pub struct Tables<'t> {
    /// The rules, as one automaton.
    pub automaton: Automaton<'t>,
    /// Where a token starts in the automaton.
    pub start: StateId,
    /// A cache of the automaton's answers for common shapes of token.
    pub fast_path: FastPath<'t>,
    /// The kind given to text that no rule matches.
    pub error_kind: u16,
    /// Whether a leading byte order mark is lexed like any other character.
    pub keep_bom: bool,
}

/// What a match yields: a kind's number or one of the values in [`tag`], perhaps with
/// [`tag::HIDDEN`] set.
pub type Tag = u16;

/// The tags that are not kinds.
pub mod tag {
    use super::Tag;

    /// Set on a token that is yielded only on request.
    pub const HIDDEN: Tag = 0x8000;
    /// Nothing matched.
    pub const NONE: Tag = 0x7fff;
    /// The match is dropped.
    pub const SKIP: Tag = 0x7ffe;
    /// The token does not fit a slot, and is stored beside it.
    pub const WIDE: Tag = 0x7ffd;
    /// No rule matches this character.
    pub const UNEXPECTED: Tag = 0x7ffc;
    /// The input is longer than offsets can count.
    pub const TOO_LARGE: Tag = 0x7ffb;
}
