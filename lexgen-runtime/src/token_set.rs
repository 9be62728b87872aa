//! Constant sets of kinds.

use core::fmt;
use core::marker::PhantomData;

use crate::Kind;

/// A set of kinds, a bit each. Generated code names it `TokenSet`, and builds it with `token_set`.
///
/// `Display` lists the members as in "expected …".
///
/// ```
/// use calc::token::{TokenKind, TokenSet, token_set};
///
/// const SIGNS: TokenSet = token_set(&[TokenKind::Plus, TokenKind::Minus]);
/// const STARTS: TokenSet = SIGNS.union(token_set(&[TokenKind::Number]));
///
/// assert!(STARTS.contains(TokenKind::Minus));
/// assert_eq!(format!("expected {STARTS}"), "expected NUMBER, `+` or `-`");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TokenSet<K, const WORDS: usize> {
    words: [u64; WORDS],
    kind: PhantomData<K>,
}

impl<K: Kind, const WORDS: usize> TokenSet<K, WORDS> {
    /// The set with no member.
    pub const EMPTY: Self = Self { words: [0; WORDS], kind: PhantomData };

    /// Only generated code can take a kind's number in a constant.
    #[doc(hidden)]
    #[inline]
    pub const fn insert_number(&mut self, number: u16) {
        self.words[number as usize / 64] |= 1 << (number % 64);
    }

    /// The members of either set.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        self.complement().difference(other).complement()
    }

    /// The members of both sets.
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        self.difference(other.complement())
    }

    /// The members that are not in `other`.
    #[must_use]
    pub const fn difference(mut self, other: Self) -> Self {
        let mut index = 0;
        while index < WORDS {
            self.words[index] &= !other.words[index];
            index += 1;
        }
        self
    }

    /// Private, since it has bits that stand for no kind.
    const fn complement(self) -> Self {
        Self { words: [u64::MAX; WORDS], kind: PhantomData }.difference(self)
    }

    /// How many members it has.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has no member.
    pub fn is_empty(&self) -> bool {
        self.words == [0; WORDS]
    }

    /// The members, in numeric order.
    pub fn iter(&self) -> impl Iterator<Item = K> + use<K, WORDS> {
        let set = *self;
        (0..64 * WORDS as u16).filter(move |&number| set.has(number)).filter_map(K::from_number)
    }

    #[inline]
    fn has(&self, number: u16) -> bool {
        self.words[usize::from(number / 64)] >> (number % 64) & 1 != 0
    }
}

impl<K: Kind + Into<u16>, const WORDS: usize> TokenSet<K, WORDS> {
    /// Whether `kind` is a member.
    #[inline]
    pub fn contains(&self, kind: K) -> bool {
        self.has(kind.into())
    }

    /// Makes `kind` a member.
    #[inline]
    pub fn insert(&mut self, kind: K) {
        self.insert_number(kind.into());
    }
}

impl<K: Kind, const WORDS: usize> Default for TokenSet<K, WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<K: Kind + Into<u16>, const WORDS: usize> FromIterator<K> for TokenSet<K, WORDS> {
    fn from_iter<I: IntoIterator<Item = K>>(kinds: I) -> Self {
        let mut set = Self::EMPTY;
        kinds.into_iter().for_each(|kind| set.insert(kind));
        set
    }
}

impl<K: Kind + fmt::Debug, const WORDS: usize> fmt::Debug for TokenSet<K, WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<K: Kind + fmt::Display, const WORDS: usize> fmt::Display for TokenSet<K, WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(last) = self.len().checked_sub(1) else { return f.write_str("nothing") };
        self.iter().enumerate().try_for_each(|(index, kind)| match index {
            0 => write!(f, "{kind}"),
            _ if index == last => write!(f, " or {kind}"),
            _ => write!(f, ", {kind}"),
        })
    }
}
