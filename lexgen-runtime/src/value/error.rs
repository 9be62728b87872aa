//! Why a token has no value.

use alloc::boxed::Box;
use core::fmt;
use core::ops::Range;

use super::{Failure, Valued};
use crate::{LexError, Token};

/// An error token, or a text that could not be converted. `Display` gives the message, with no
/// position.
// Boxed, so that a result is no larger than its value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ValueError(Box<Cause>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Cause {
    Lex(LexError<'static>),
    Conversion { kind: &'static str, span: Range<usize>, failure: Failure },
}

impl ValueError {
    #[cold]
    #[inline(never)]
    pub(super) fn of_conversion<K: Valued>(token: Token<K>, failure: Failure) -> Self {
        Self(Box::new(Cause::Conversion { kind: token.kind.name(), span: token.span(), failure }))
    }

    /// The token's place in the source, in bytes.
    pub fn span(&self) -> Range<usize> {
        match &*self.0 {
            Cause::Lex(error) => error.span(),
            Cause::Conversion { span, .. } => span.clone(),
        }
    }

    /// What is wrong with the token, if it is an error token.
    pub fn lex_error(&self) -> Option<LexError<'static>> {
        if let Cause::Lex(error) = *self.0 { Some(error) } else { None }
    }

    /// What the conversion said, if that is what failed.
    pub fn failure(&self) -> Option<&str> {
        if let Cause::Conversion { failure, .. } = &*self.0 { Some(&failure.0) } else { None }
    }
}

impl From<LexError<'static>> for ValueError {
    #[cold]
    fn from(error: LexError<'static>) -> Self {
        Self(Box::new(Cause::Lex(error)))
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Cause::Lex(error) => error.fmt(f),
            Cause::Conversion { kind, failure, .. } => write!(f, "invalid {kind}: {}", failure.0),
        }
    }
}

impl core::error::Error for ValueError {}
