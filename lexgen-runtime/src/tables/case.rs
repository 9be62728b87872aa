//! What a candidate turns out to be, in each situation.
//!
//! The state in which a candidate ends names the first of a list of cases. The first that holds
//! decides. For `)` in a file with `RPAR_HEAD ')' inside LPAR_HEAD`:
//!
//! ```text
//! RPAR        unless inside LPAR_HEAD
//! RPAR_HEAD   unless inside anything else
//! redo        always: the matcher takes over
//! ```

use super::{Action, Bracket, Effect, Previous, Role, Scope, Tag, tag};

/// The bit that every next byte has. It marks the cases that are not usual, at no further cost.
pub(super) const UNUSUAL: u16 = 1 << MAX_NEXT_SETS;

/// How many tests of the next byte there are bits for.
pub const MAX_NEXT_SETS: usize = 15;

/// A [`Case`] in the short form that generated code lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clause {
    /// What the match yields.
    pub tag: Tag,
    /// The number of its kind.
    pub kind: u16,
    /// It does not hold if the [`Scope`], the [`Previous`] token or the next byte has any of these
    /// bits. [`Folded::next_bits`](super::Folded::next_bits) has those of bytes.
    pub unless: [u32; 3],
    /// Nor in the places that have these [bits](super::Place::bit).
    pub unless_at: u8,
    /// How it changes the mode, and the bit of the new one.
    pub change: Option<(Action, u32)>,
    /// Whether its rule says `join`.
    pub joins: bool,
    /// What else there is to do.
    pub extra: Extra,
}

/// What a case needs besides its [`Effect`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Extra {
    /// Nothing.
    None,
    /// The candidate is no answer, and the matcher must find one.
    Redo,
    /// No rule matches, so the token is an error that names its character.
    Unexpected,
    /// Its rule says `open-block`.
    OpensBlock,
    /// The zero-width rule with this number comes first, and the candidate is still to be decided.
    ZeroWidth(u8),
}

impl Clause {
    /// Ends every list.
    pub const REDO: Self = Self { extra: Extra::Redo, ..Self::SKIP };
    /// Drops the match.
    pub const SKIP: Self = Self::new(tag::SKIP, 0);

    /// A match that yields `tag`, in any situation.
    pub const fn new(tag: Tag, kind: u16) -> Self {
        Self {
            tag,
            kind,
            unless: [0; 3],
            unless_at: 0,
            change: None,
            joins: false,
            extra: Extra::None,
        }
    }

    /// A visible token.
    pub const fn token(kind: u16) -> Self {
        Self::new(kind, kind)
    }

    /// A hidden one.
    pub const fn hidden(kind: u16) -> Self {
        Self::new(kind | tag::HIDDEN, kind)
    }

    /// The same, with these bits as [`Self::unless`].
    pub const fn unless(self, scope: u32, previous: u32, next: u32) -> Self {
        Self { unless: [scope, previous, next], ..self }
    }

    /// The same, with these bits as [`Self::unless_at`].
    pub const fn unless_at(self, places: u8) -> Self {
        Self { unless_at: places, ..self }
    }

    /// The engine's form, given the `roles` of all kinds or of none.
    pub const fn case(&self, roles: &[Role]) -> Case {
        let role = Role::of(roles, self.tag, self.kind);
        let (mut effect, [unless_scope, mut unless_previous, unless_next]) =
            (Effect::new(role), self.unless);
        if let Some((change, bit)) = self.change {
            effect = effect.with_change(change, bit);
        }
        if self.joins {
            (effect, unless_previous) = (effect.joining(), unless_previous | Previous::JOINING);
        }
        // In these scopes there is more to do than move the top of the stack.
        let awkward = match (self.change, role.bracket) {
            (Some((Action::Pop, _)), _) => Scope::ANCHORED,
            (Some((Action::Switch(_), _)), _) => Scope::IN_BRACKET,
            (None, Some(Bracket::Close)) => Scope::NO_BRACKET,
            _ => 0,
        };
        let is_usual = self.unless_at == 0 && !role.ends_line && matches!(self.extra, Extra::None);
        let (tag, kind) = role.yielded(self.tag, self.kind);
        Case {
            tag,
            kind,
            no_detail: 0,
            extra: self.extra,
            yields: [tag::is_visible(self.tag) as u8, (self.tag != tag::SKIP) as u8],
            unless_scope: unless_scope | awkward,
            unless_previous,
            unless_next: unless_next as u16 | if is_usual { 0 } else { UNUSUAL },
            unless_at: self.unless_at,
            ends_line: role.ends_line,
            effect,
        }
    }
}

/// A [`Clause`] laid out to be tested and applied without a branch.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Case {
    pub(crate) tag: Tag,
    pub(crate) kind: u16,
    /// Zero, so that these three fields are copied to a token as one word.
    pub(crate) no_detail: u32,
    pub(crate) extra: Extra,
    /// How many tokens it yields, without and with hidden ones.
    pub(crate) yields: [u8; 2],
    pub(crate) unless_scope: u32,
    pub(crate) unless_previous: u32,
    pub(crate) unless_next: u16,
    pub(crate) unless_at: u8,
    pub(crate) ends_line: bool,
    pub(crate) effect: Effect,
}

impl Case {
    /// Whether it has no condition, and so can end a list.
    pub const fn always_holds(&self) -> bool {
        self.holds([!0; 3], !0)
    }

    /// Whether it holds for a candidate that has these bits, as in [`Clause::unless`].
    #[inline(always)]
    pub(crate) const fn holds(&self, [scope, previous, next]: [u32; 3], place: u8) -> bool {
        self.is_usual([scope, previous, next & !UNUSUAL as u32]) && self.unless_at & place == 0
    }

    /// Whether it holds in any place, has no extra and ends no logical line.
    #[inline(always)]
    pub(crate) const fn is_usual(&self, [scope, previous, next]: [u32; 3]) -> bool {
        scope & self.unless_scope | previous & self.unless_previous | next & self.unless_next as u32
            == 0
    }

    /// Its tag, if it always holds, is no error and changes no mode. Otherwise [`tag::NONE`].
    pub(crate) const fn plain_tag(&self) -> Tag {
        let does_no_more = matches!(self.extra, Extra::None) && self.effect.keeps_scope();
        let is_plain = self.always_holds() && does_no_more && tag::is_plain(self.tag);
        if is_plain { self.tag } else { tag::NONE }
    }
}

const _: () = assert!(size_of::<Case>() == 64);

/// The case for each of `clauses`.
pub const fn cases<const N: usize>(clauses: &[Clause; N], roles: &[Role]) -> [Case; N] {
    let (mut cases, mut index) = ([Clause::REDO.case(&[]); N], 0);
    while index < N {
        cases[index] = clauses[index].case(roles);
        index += 1;
    }
    cases
}
