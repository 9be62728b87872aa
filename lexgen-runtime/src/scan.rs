//! Scanning by hand.

use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use crate::Reason;
use crate::tables::{Tag, tag};

/// A match in the hands of a `scan` hook, which may lengthen it and say what it is.
///
/// Of `set_kind`, `skip` and `fail`, the last counts.
pub struct Scan<'s, K> {
    source: &'s str,
    bytes: &'s [u8],
    /// The match, as its rule has it.
    found: Scanned,
    now: Scanned,
    has_bad_end: bool,
    kind: PhantomData<K>,
}

/// What a match is, before or after its hook has had it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scanned {
    pub tag: Tag,
    pub start: usize,
    pub end: usize,
    /// Why the hook failed, if it did.
    pub message: &'static str,
}

impl<'s, K> Scan<'s, K> {
    pub(crate) fn new(source: &'s str, bytes: &'s [u8], found: Scanned) -> Self {
        Self { source, bytes, found, now: found, has_bad_end: false, kind: PhantomData }
    }

    pub(crate) fn finish(self) -> Scanned {
        if self.has_bad_end {
            Scanned { tag: Reason::BadOffset.tag(), ..self.found }
        } else {
            self.now
        }
    }

    /// All of the input.
    #[inline]
    pub fn source(&self) -> &'s str {
        self.source
    }

    /// The same as it was given, even where it is not UTF-8.
    #[inline]
    pub fn source_bytes(&self) -> &'s [u8] {
        self.bytes
    }

    /// The token's place in the source, so far.
    #[inline]
    pub fn span(&self) -> Range<usize> {
        self.now.start..self.now.end
    }

    /// The token's text, so far.
    #[inline]
    pub fn text(&self) -> &'s str {
        &self.source[self.span()]
    }

    /// The text after it. After a bad end this is empty, so that a loop over it stops.
    #[inline]
    pub fn remainder(&self) -> &'s str {
        if self.has_bad_end { "" } else { &self.source[self.now.end..] }
    }

    /// Adds the first `bytes` of the remainder to the token, as [`set_end`](Self::set_end) would.
    #[inline]
    pub fn bump(&mut self, bytes: usize) {
        self.set_end(self.now.end.saturating_add(bytes));
    }

    /// Ends the token at this offset in the source.
    ///
    /// An end inside a character, before that of the match or past the input is bad. The match is
    /// then an error token with [`Reason::BadOffset`], whatever else the hook does.
    #[inline]
    pub fn set_end(&mut self, offset: usize) {
        if offset >= self.found.end && self.source.is_char_boundary(offset) {
            self.now.end = offset;
        } else {
            self.has_bad_end = true;
        }
    }

    /// Makes the token one of `kind`. It is hidden if the rule says so.
    #[inline]
    pub fn set_kind(&mut self, kind: K)
    where
        K: Into<u16>,
    {
        self.now.tag = kind.into() | self.found.tag & tag::HIDDEN;
    }

    /// Drops the token.
    #[inline]
    pub fn skip(&mut self) {
        self.now.tag = tag::SKIP;
    }

    /// Makes the token an error with this message. Lexing goes on at its end.
    #[inline]
    pub fn fail(&mut self, message: &'static str) {
        (self.now.tag, self.now.message) = (tag::FAILED, message);
    }
}

impl<K> fmt::Debug for Scan<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scan").field("span", &self.span()).finish_non_exhaustive()
    }
}
