//! A lexer's description: written by the generator, read by the engine. Not for use by hand.
//!
//! The engine is safe code and checks every index, so wrong tables give a panic or wrong tokens,
//! never undefined behaviour.

mod automaton;
mod byte_set;
mod context;
mod fast_path;
mod letters;
mod lookup;
mod rule;

pub use crate::reason::Reason;
pub use automaton::{Automaton, CharRange, DEAD, Header, Loop, StateId};
pub use byte_set::ByteSet;
pub use context::{Hints, Indent, Mode, Place, Role, Situations, Start};
pub use fast_path::{Blanks, Classes, FastPath, Planes, Shapes};
pub use letters::{CharSet, Letters};
pub use lookup::{ByteTables, Expanded, Listing, Lookup, Tuning, Verdict, key};
pub use rule::{Action, Closer, Piece, Rule, Template, Test};

/// Everything that the engine knows of a language.
#[derive(Debug)]
pub struct Tables<'t> {
    /// Every pattern, as one automaton with many starts.
    pub automaton: Automaton<'t>,
    /// The modes, `main` first.
    pub modes: &'t [Mode<'t>],
    /// Caches of the automaton's answers for common shapes of token. Modes may share one.
    pub fast_paths: &'t [FastPath<'t>],
    /// The rules that need more than a tag.
    pub rules: &'t [Rule<'t>],
    /// For each tag from [`tag::FIRST_LISTED`] on a state, the `rules` to try in order.
    pub choices: &'t [&'t [u16]],
    /// For each tag from [`tag::FIRST_LISTED`] on a token, its kind and what is wrong.
    pub faults: &'t [(u16, Reason<'t>)],
    /// What a token of each kind does to the context, then [`Role::NONE`]. Empty if none does.
    pub roles: &'t [Role],
    /// What the modes' starts refer to.
    pub hints: &'t [Hints],
    /// The contexts that rules tell apart.
    pub situations: Situations,
    /// Whether any role opens a bracket.
    pub has_brackets: bool,
    /// The off-side rule.
    pub indent: Option<Indent>,
    /// The kind of the errors that no rule names.
    pub error_kind: u16,
    /// Whether a leading byte order mark is lexed like any other character.
    pub keep_bom: bool,
    /// Whether a CR with no LF after it ends a line.
    pub cr_ends_line: bool,
}

impl<'t> Tables<'t> {
    /// Whether there is more than one mode or situation, or any role.
    #[inline]
    pub fn has_context(&self) -> bool {
        self.modes.len() > 1 || self.modes[0].starts.len() > 1 || !self.roles.is_empty()
    }

    /// The rules that a state with this tag tries, if it has a list.
    #[inline]
    pub(crate) fn choice(&self, tag: Tag) -> Option<&'t [u16]> {
        self.choices.get(usize::from(tag.wrapping_sub(tag::FIRST_LISTED))).copied()
    }

    /// The kind's number and the reason, if `tag` is an error's.
    #[inline]
    pub fn fault(&self, tag: Tag) -> Option<(u16, Reason<'t>)> {
        if tag::is_kind(tag) {
            return None;
        }
        let listed = self.faults.get(usize::from(tag - tag::FIRST_LISTED)).copied();
        listed.or_else(|| Some((self.error_kind, Reason::built_in(tag)?)))
    }

    /// The number of the kind of a token with this tag.
    #[inline]
    pub fn kind(&self, tag: Tag) -> u16 {
        self.fault(tag).map_or(tag & !tag::HIDDEN, |(kind, _)| kind)
    }
}

/// What a match yields: a kind's number, perhaps with [`tag::HIDDEN`] set, or a value in [`tag`].
pub type Tag = u16;

/// `kinds`, then its first again up to `N`, so that the low bits of a tag index it unchecked.
pub const fn padded<K: Copy, const N: usize>(kinds: &[K]) -> [K; N] {
    let mut padded = [kinds[0]; N];
    padded.split_at_mut(kinds.len()).0.copy_from_slice(kinds);
    padded
}

/// Of `kinds`, the one in each slot of the first fast path, or any where a slot has none.
pub const fn by_slot<K: Copy, const SLOTS: usize>(kinds: &[K], tables: &Tables) -> [K; SLOTS] {
    let (mut by_slot, mut slot) = ([kinds[0]; SLOTS], 0);
    while slot < SLOTS {
        let tag = tables.fast_paths[0].lookup.verdicts[slot] as Tag;
        by_slot[slot] = kinds[(tag & !tag::HIDDEN) as usize % kinds.len()];
        slot += 1;
    }
    by_slot
}

/// The role of the token in each of those slots.
pub const fn roles_by_slot<const SLOTS: usize>(tables: &Tables) -> [Role; SLOTS] {
    let (mut by_slot, mut slot) = ([Role::NONE; SLOTS], 0);
    while slot < SLOTS {
        by_slot[slot] = *Role::of(tables.roles, tables.fast_paths[0].lookup.verdicts[slot] as Tag);
        slot += 1;
    }
    by_slot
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
    /// The first of the errors that need no entry in the tables.
    pub const FIRST_BUILT_IN: Tag = 0x7fe0;
    /// The first of the tags that index the choices or the faults. Kinds lie below it.
    pub const FIRST_LISTED: Tag = 30_000;

    /// Whether a match with this tag needs nothing more: it is a kind's, or is skipped.
    #[inline]
    pub const fn is_plain(tag: Tag) -> bool {
        is_kind(tag) | (tag == SKIP)
    }

    /// Whether `tag` is a kind's number, hidden or not.
    #[inline]
    pub const fn is_kind(tag: Tag) -> bool {
        tag & !HIDDEN < FIRST_LISTED
    }
}
