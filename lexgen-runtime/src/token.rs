//! What a lexer yields.

use core::ops::Range;

use crate::engine::Wide;
use crate::tables::{Tables, Tag, tag};

/// A generated token enum.
pub trait Kind: Copy {
    /// The kind with this number.
    #[doc(hidden)]
    fn from_number(number: u16) -> Option<Self>;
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
    /// The token, if it is of the usual sort: no error, and of a size that fits a slot.
    #[inline]
    pub(crate) fn plain(Wide { tag, start, end }: Wide) -> Option<Self> {
        K::from_number(tag & !tag::HIDDEN).map(|kind| Self { kind, tag, start, end })
    }

    #[cold]
    pub(crate) fn new(wide: Wide, tables: &Tables) -> Self {
        Self::plain(wide).unwrap_or_else(|| {
            let kind =
                K::from_number(tables.error_kind).expect("tables and kinds come from one file");
            Self { kind, tag: wide.tag, start: wide.start, end: wide.end }
        })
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
