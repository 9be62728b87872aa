//! Values in the shapes that parser libraries take.

use core::ops::Range;

use super::{ValueError, Valued};
use crate::{Dispatch, Lexer};

/// The iterator that [`Lexer::values`] returns.
#[derive(Clone, Debug)]
#[must_use = "a lexer does nothing until it is iterated"]
pub struct Values<'s, K, S = ()>(Lexer<'s, K, S>);

/// The iterator that [`Lexer::spanned_values`] returns.
#[derive(Clone, Debug)]
#[must_use = "a lexer does nothing until it is iterated"]
pub struct SpannedValues<'s, K, S = ()>(Lexer<'s, K, S>);

/// A token's value or its error, with its span.
type Spanned<V> = (Result<V, ValueError>, Range<usize>);

impl<'s, K: Valued + Dispatch<S>, S> Lexer<'s, K, S> {
    /// Each value between its start and its end, or else the token's error, as LALRPOP takes them.
    ///
    /// ```
    /// # use calc::token::{TokenValue, lex};
    /// let mut values = lex("12?").values();
    /// assert_eq!(values.next(), Some(Ok((0, TokenValue::Number(12.0), 2))));
    /// assert_eq!(values.next().unwrap().unwrap_err().span(), 2..3);
    /// ```
    pub fn values(self) -> Values<'s, K, S> {
        Values(self)
    }

    /// Each value or error with its span, as chumsky takes them.
    pub fn spanned_values(self) -> SpannedValues<'s, K, S> {
        SpannedValues(self)
    }

    /// Takes the next token, as an item of [`spanned_values`](Self::spanned_values).
    #[inline(always)]
    pub fn next_value(&mut self) -> Option<Spanned<K::Value<'s>>> {
        let token = self.next()?;
        let span = token.span();
        Some((token.value_with(|| self.input.text(span.start, span.end)), span))
    }
}

impl<'s, K: Valued + Dispatch<S>, S> Iterator for SpannedValues<'s, K, S> {
    type Item = Spanned<K::Value<'s>>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next_value()
    }
}

impl<'s, K: Valued + Dispatch<S>, S> Iterator for Values<'s, K, S> {
    type Item = Result<(usize, K::Value<'s>, usize), ValueError>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (value, span) = self.0.next_value()?;
        Some(value.map(|value| (span.start, value, span.end)))
    }
}
