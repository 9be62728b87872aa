//! A lexer's description: written by the generator, read by the engine. Not for use by hand.
//!
//! The engine is safe code and checks every index, so wrong tables give a panic or wrong tokens,
//! never undefined behaviour.

mod automaton;
mod byte_set;
mod fast_path;
mod lookup;

pub use automaton::{Automaton, DEAD, Header, Loop, StateId};
pub use byte_set::ByteSet;
pub use fast_path::{Blanks, Classes, FastPath, Planes, Shapes};
pub use lookup::{ByteTables, Expanded, Hash, Listing, Lookup, Verdict};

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

/// `kinds`, then its first again up to `N`, so that the low bits of a tag index it unchecked.
pub const fn padded<K: Copy, const N: usize>(kinds: &[K]) -> [K; N] {
    let mut padded = [kinds[0]; N];
    padded.split_at_mut(kinds.len()).0.copy_from_slice(kinds);
    padded
}

/// The tags that are not kinds.
pub mod tag {
    use super::Tag;

    /// Set on a token that is yielded only on request.
    pub const HIDDEN: Tag = 0x8000;
    /// Nothing matched.
    pub const NONE: Tag = 0x7fff;
    /// The match is dropped.
    pub const SKIP: Tag = 0x7ffe;
    /// No rule matches this character.
    pub const UNEXPECTED: Tag = 0x7ffc;
}
