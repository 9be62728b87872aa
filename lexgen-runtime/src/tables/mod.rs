//! A lexer's description: written by the generator, read by the engine. Not for use by hand.
//!
//! The engine is safe code and checks every index, so wrong tables give a panic or wrong tokens,
//! never undefined behaviour.

mod automaton;
mod byte_set;
mod case;
mod context;
mod effect;
mod folded;
mod rows;
mod rule;
mod states;

pub use crate::reason::Reason;
pub use automaton::{Automaton, CharRange, DEAD, Header, Loop, StateId, blocks, index_blocks};
pub use byte_set::ByteSet;
pub use case::{Case, Clause, Extra, MAX_NEXT_SETS, cases};
pub use context::{Bracket, Gap, Indent, Mode, Place, Role, Start};
pub(crate) use effect::Effect;
pub use effect::{Previous, Scope};
pub use folded::{Folded, FoldedState, LOST, ROW_UNIT, Uses, column, next_bits, table, unfold};
pub use rows::{Change, Row};
pub use rule::{Action, Closer, CloserText, Piece, Repeat, Rule, Template, Test};
pub use states::{States, exceptions};
pub use tag::{HIDDEN, NONE, SKIP};

/// Everything that the engine knows of a language.
#[derive(Debug)]
pub struct Tables<'t> {
    /// Every pattern, as one automaton with many starts.
    pub automaton: Automaton<'t>,
    /// The modes, `main` first.
    pub modes: &'t [Mode<'t>],
    /// What their situations refer to.
    pub starts: &'t [Start],
    /// The scanners' cache of the automaton.
    pub folded: Folded<'t>,
    /// The rules that need more than a tag.
    pub rules: &'t [Rule<'t>],
    /// For each tag from [`tag::FIRST_LISTED`] on a state, the `rules` to try in order.
    pub choices: &'t [&'t [u16]],
    /// For each tag from [`tag::FIRST_LISTED`] on a token, its kind and what is wrong.
    pub faults: &'t [(u16, Reason<'t>)],
    /// What a token of each kind does to the context. Empty if none does anything.
    pub roles: &'t [Role],
    /// The kinds that pushes wait for, each list in order.
    pub awaited: &'t [&'t [u16]],
    /// The class of having no previous token.
    pub no_previous: u16,
    /// Whether any match opens a bracket or changes the mode.
    pub nests: bool,
    /// Whether any rule has a hook.
    pub has_hooks: bool,
    /// Whether any has a `scan` hook.
    pub has_scans: bool,
    /// Whether a run of unmatched text is one error token.
    pub joins_unmatched: bool,
    /// Whether an unclosed token is an error at its opener alone.
    pub stops_at_opener: bool,
    /// Whether any rule asks about the gap before its match.
    pub asks_gap: bool,
    /// Whether any says `open-block`.
    pub opens_blocks: bool,
    /// How bytes outside ASCII are read.
    pub encoding: Encoding,
    /// The off-side rule.
    pub indent: Option<Indent>,
    /// The kind of the errors that no rule names.
    pub error_kind: u16,
    /// Whether a leading byte order mark is lexed like any other character.
    pub keep_bom: bool,
    /// Whether a CR with no LF after it ends a line.
    pub cr_ends_line: bool,
}

/// How bytes are read as characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    /// As UTF-8. No rule matches what is not.
    #[default]
    Utf8,
    /// As UTF-8, with U+FFFD for each byte that is not.
    Lossy,
    /// Each as the character with its number.
    Bytes,
}

impl<'t> Tables<'t> {
    /// Whether the file says `%layout`.
    #[inline(always)]
    pub(crate) fn has_layout(&self) -> bool {
        self.indent.is_some_and(|indent| indent.separator.is_some())
    }

    /// Whether it says `%indent`.
    #[inline(always)]
    pub(crate) fn has_logical_lines(&self) -> bool {
        self.indent.is_some() && !self.has_layout()
    }

    /// Whether the context must follow the gap before each token.
    #[inline(always)]
    pub(crate) fn tracks_gap(&self) -> bool {
        self.asks_gap || self.has_layout()
    }

    /// Whether it must follow the column.
    #[inline(always)]
    pub(crate) fn tracks_column(&self) -> bool {
        self.opens_blocks || self.has_layout()
    }

    /// The tag and the kind that a match with this tag has outside the engine.
    #[inline]
    pub(crate) fn yielded(&self, tag: Tag) -> (Tag, u16) {
        self.role(tag).yielded(tag, self.kind(tag))
    }

    /// Whether there are modes or brackets to keep a stack of.
    #[inline(always)]
    pub(crate) fn has_scopes(&self) -> bool {
        self.modes.len() > 1 || self.nests
    }

    /// Whether most tokens neither test the context nor change it.
    #[inline(always)]
    pub(crate) fn has_direct_tokens(&self) -> bool {
        self.roles.is_empty() && self.modes.len() == 1
    }

    /// Whether no match reads or changes the context, so that there need be none.
    #[inline(always)]
    pub(crate) fn is_context_free(&self) -> bool {
        self.has_direct_tokens() && self.rules.is_empty() && !self.joins_unmatched
    }

    /// The role of a match with this tag.
    #[inline]
    pub fn role(&self, tag: Tag) -> Role {
        Role::of(self.roles, tag, self.kind(tag))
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

/// `kinds`, then its first again up to `N`, so that a number indexes it unchecked.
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
    /// A `scan` hook failed. The token holds its message.
    pub const FAILED: Tag = 0x7ffd;
    /// The first of the errors that need no entry in the tables.
    pub const FIRST_BUILT_IN: Tag = 0x7fe0;
    /// The first of the tags that index the choices or the faults. Kinds lie below it.
    pub const FIRST_LISTED: Tag = 30_000;

    /// Whether a match with this tag needs nothing more: it is a kind's, or is skipped.
    #[inline]
    pub const fn is_plain(tag: Tag) -> bool {
        is_kind(tag) | (tag == SKIP)
    }

    /// Whether a match with this tag is a token, and not a hidden one.
    #[inline(always)]
    pub const fn is_visible(tag: Tag) -> bool {
        tag < SKIP
    }

    /// Whether `tag` is a kind's number, hidden or not.
    #[inline]
    pub const fn is_kind(tag: Tag) -> bool {
        tag & !HIDDEN < FIRST_LISTED
    }
}
