//! What a lexer yields.

use core::ops::Range;

use crate::engine::Raw;
use crate::tables::{Lookup, Tables, Tag, tag};

/// A generated token enum.
pub trait Kind: Copy {
    /// The lexer's look-up tables, if it has only one set. As a constant they make a tighter loop.
    #[doc(hidden)]
    const LOOKUP: Option<Lookup<'static>> = None;

    /// The kind with this number.
    #[doc(hidden)]
    fn from_number(number: u16) -> Option<Self>;

    /// The same for a number that is known to be in range, and may have [`tag::HIDDEN`] set.
    #[doc(hidden)]
    #[inline]
    fn from_tag(tag: Tag) -> Self {
        Self::from_number(tag & !tag::HIDDEN).expect("the tables and the kinds come from one file")
    }
}

/// A kind and the bytes of the source that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token<K> {
    /// What sort of token this is.
    pub kind: K,
    tag: Tag,
    start: usize,
    end: usize,
}

impl<K: Kind> Token<K> {
    /// A token that is no error.
    #[inline(always)]
    pub(crate) fn plain(Raw { tag, start, end }: Raw) -> Self {
        Self { kind: K::from_tag(tag), tag, start, end }
    }

    #[inline(always)]
    pub(crate) fn new(Raw { tag, start, end }: Raw, tables: &Tables) -> Self {
        let number = if tag == tag::UNEXPECTED { tables.error_kind } else { tag };
        Self { kind: K::from_tag(number), tag, start, end }
    }
}

impl<K> Token<K> {
    /// Its place in the source, in bytes.
    #[inline]
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether its rule says `-> hidden`.
    #[inline]
    pub fn is_hidden(&self) -> bool {
        self.tag & tag::HIDDEN != 0
    }
}
