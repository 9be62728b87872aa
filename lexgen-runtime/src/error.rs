//! Error tokens as values that `?` can return.

use core::fmt;
use core::ops::Range;

use crate::tables::{Tables, tag};
use crate::{Kind, Language, Message, Reason, Token};

/// What is wrong with an error token, and where. `Display` gives the message, with no position.
///
/// A generated lexer's errors borrow nothing: its `LexError` is this type with `'static`.
///
/// ```
/// use lexgen_runtime::Reason;
///
/// let error = calc::token::lex("1 ? 2").find_map(|token| token.error()).unwrap();
/// assert_eq!((error.reason(), error.span()), (Reason::UnexpectedCharacter, 2..3));
/// assert_eq!(error.to_string(), "unexpected character `?`");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LexError<'t> {
    reason: Reason<'t>,
    detail: u32,
    start: usize,
    end: usize,
}

impl<'t> LexError<'t> {
    pub(crate) fn at(offset: usize, reason: Reason<'t>) -> Self {
        Self { reason, detail: 0, start: offset, end: offset }
    }

    /// The cause.
    pub fn reason(&self) -> Reason<'t> {
        self.reason
    }

    /// The token's place in the source, in bytes.
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The offset at which an unclosed token or mode was opened, unless that is 4 GiB back or more.
    pub fn opened(&self) -> Option<usize> {
        match self.reason {
            Reason::Unclosed(_) => Some(self.start),
            Reason::UnclosedMode(_) if self.detail < u32::MAX => {
                self.start.checked_sub(self.detail as usize)
            }
            _ => None,
        }
    }

    /// The character to blame, for [`Reason::UnexpectedCharacter`] and
    /// [`Reason::UnusualIndentation`].
    pub fn character(&self) -> Option<char> {
        let has_one =
            matches!(self.reason, Reason::UnexpectedCharacter | Reason::UnusualIndentation);
        char::from_u32(self.detail).filter(|_| has_one)
    }
}

impl fmt::Display for LexError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = self.reason;
        match self.character() {
            None => reason.fmt(f),
            Some(plain) if plain.is_ascii_graphic() => write!(f, "{reason} `{plain}`"),
            Some(other) => write!(f, "{reason} `{}`", other.escape_debug()),
        }
    }
}

impl core::error::Error for LexError<'_> {}

impl<K: Kind> Token<K> {
    /// [`Token::error`] for a token from tables that were made at run time.
    #[doc(hidden)]
    #[inline]
    pub fn error_in<'t>(&self, tables: &Tables<'t>) -> Option<LexError<'t>> {
        let (Range { start, end }, (_, reason)) = (self.span(), tables.fault(self.tag)?);
        let reason =
            if self.tag == tag::FAILED { Reason::Hook(self.message.text()) } else { reason };
        Some(LexError { reason, detail: self.detail, start, end })
    }
}

impl<K: Language> Token<K> {
    /// What is wrong, if this is an error token.
    #[inline]
    pub fn error(&self) -> Option<LexError<'static>> {
        self.error_in(K::tables())
    }

    /// The token itself, or else its error, for `?`.
    ///
    /// ```
    /// # use calc::token::{LexError, Token, lex};
    /// let tokens: Vec<_> = lex("x*i+1").map(Token::into_result).collect::<Result<_, _>>()?;
    /// assert_eq!(tokens.len(), 5);
    /// # Ok::<(), LexError>(())
    /// ```
    #[inline]
    pub fn into_result(self) -> Result<Self, LexError<'static>> {
        self.error().map_or(Ok(self), Err)
    }
}
