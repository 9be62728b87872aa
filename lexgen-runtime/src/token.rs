//! What a lexer yields.

use core::fmt;
use core::hash::Hash;
use core::ops::{Index, Range};

use crate::engine::Raw;
use crate::tables::{Tables, Tag, tag};

/// A generated token enum.
pub trait Kind: Copy + 'static {
    /// `&'static str` if the lexer has `scan` hooks, and otherwise `()`.
    #[doc(hidden)]
    type Message: Message;

    /// The lexer's tables, unless they are made at run time. The engine's hot paths are compiled
    /// with them as constants, which drops all that the language does not use.
    #[doc(hidden)]
    const TABLES: Option<&'static Tables<'static>> = None;

    /// The kind with this number.
    #[doc(hidden)]
    fn from_number(number: u16) -> Option<Self>;

    /// The same for a number that is known to be in range.
    #[doc(hidden)]
    #[inline]
    fn from_known(number: u16) -> Self {
        Self::from_number(number).expect("the tables and the kinds come from one file")
    }
}

/// A token's room for the message of a hook that failed. Most lexers need none.
#[doc(hidden)]
pub trait Message: Copy + Eq + Hash + Send + Sync + Unpin {
    fn keep(message: impl FnOnce() -> &'static str) -> Self;
    fn text(self) -> &'static str;
}

impl Message for () {
    #[inline(always)]
    fn keep(_: impl FnOnce() -> &'static str) {}

    fn text(self) -> &'static str {
        ""
    }
}

impl Message for &'static str {
    #[inline(always)]
    fn keep(message: impl FnOnce() -> &'static str) -> Self {
        message()
    }

    fn text(self) -> &'static str {
        self
    }
}

/// A generated token enum together with its lexer's tables, which hold the reasons for errors.
pub trait Language: Kind {
    #[doc(hidden)]
    fn tables() -> &'static Tables<'static>;
}

/// A kind and the bytes of the source that it covers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Token<K: Kind> {
    /// What sort of token this is.
    pub kind: K,
    pub(crate) tag: Tag,
    pub(crate) detail: u32,
    start: usize,
    end: usize,
    pub(crate) message: K::Message,
}

impl<K: Kind + fmt::Debug> fmt::Debug for Token<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Token");
        fields.field("kind", &self.kind).field("span", &self.span());
        if self.is_error() {
            fields.field("is_error", &true);
        } else if self.is_hidden() {
            fields.field("is_hidden", &true);
        }
        fields.finish()
    }
}

impl<K: Kind> Token<K> {
    #[inline(always)]
    pub(crate) fn new(raw: Raw) -> Self {
        Self::with_message(raw, || "")
    }

    /// `message` is asked for only if a hook failed on the token.
    #[inline(always)]
    pub(crate) fn with_message(raw: Raw, message: impl FnOnce() -> &'static str) -> Self {
        let Raw { tag, kind, detail, start, end } = raw;
        let message = Message::keep(|| if tag == tag::FAILED { message() } else { "" });
        Self { kind: K::from_known(kind), tag, detail, start, end, message }
    }

    /// Its text in `source`, which is the string or the bytes that were lexed.
    ///
    /// ```
    /// let source = " pi*r";
    /// assert_eq!(calc::token::lex(source).next().unwrap().text(source), "pi");
    /// ```
    #[inline]
    pub fn text<'s, T: Index<Range<usize>> + ?Sized>(&self, source: &'s T) -> &'s T::Output {
        &source[self.span()]
    }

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

    /// Whether no rule matched it, its rule says `-> error`, or the context makes it an error.
    #[inline]
    pub fn is_error(&self) -> bool {
        !tag::is_kind(self.tag)
    }
}
