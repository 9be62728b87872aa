//! Tokens in the shapes that parser libraries take.

use core::iter;
use core::ops::Range;

use crate::engine::BOM;
use crate::{Dispatch, Kind, Language, LexError, Lexer, Token};

impl<K: Kind + Dispatch<S>, S> Lexer<'_, K, S> {
    /// Each kind with its span, as chumsky takes them. Error tokens are among them.
    ///
    /// ```
    /// # use calc::token::{TokenKind, lex};
    /// assert_eq!(lex(" 12").spanned().next(), Some((TokenKind::Number, 1..3)));
    /// ```
    pub fn spanned(self) -> iter::Map<Self, impl FnMut(Token<K>) -> (K, Range<usize>) + Clone> {
        self.map(|token| (token.kind, token.span()))
    }

    /// Spans that cover the rest of the source, as rowan needs. Hidden tokens are among them, and
    /// text that was skipped has no kind.
    ///
    /// ```
    /// # use calc::token::{TokenKind, lex};
    /// let pieces: Vec<_> = lex(" 12 ").lossless().collect();
    /// assert_eq!(pieces, [(None, 0..1), (Some(TokenKind::Number), 1..3), (None, 3..4)]);
    /// ```
    pub fn lossless(self) -> impl Iterator<Item = (Option<K>, Range<usize>)> {
        let (mut covered, end) = (self.covered(), self.input.end());
        let mut tokens = self.with_hidden().peekable();
        iter::from_fn(move || {
            let next_start = tokens.peek().map_or(end, |token| token.span().start);
            let (kind, span) = if covered < next_start {
                (None, covered..next_start)
            } else {
                tokens.next().map(|token| (Some(token.kind), token.span()))?
            };
            covered = span.end;
            Some((kind, span))
        })
    }

    /// The offset, but before a byte order mark that is all that has been passed.
    fn covered(&self) -> usize {
        let (offset, is_skipped) = (self.offset(), !self.queue.engine.tables.keep_bom);
        if is_skipped && self.input.slice(0, offset) == BOM { 0 } else { offset }
    }
}

impl<K: Language + Dispatch<S>, S> Lexer<'_, K, S> {
    /// Each kind between its start and its end, or else the token's error, as LALRPOP takes them.
    ///
    /// ```
    /// # use calc::token::{TokenKind, lex};
    /// let mut triples = lex("12?").triples();
    /// assert_eq!(triples.next(), Some(Ok((0, TokenKind::Number, 2))));
    /// assert!(triples.next().unwrap().is_err());
    /// ```
    pub fn triples(self) -> impl Iterator<Item = Result<(usize, K, usize), LexError<'static>>> {
        let triple = |token: Token<K>| (token.span().start, token.kind, token.span().end);
        self.map(move |token| token.into_result().map(triple))
    }
}

/// A token equals its kind, which is how winnow's `literal` matches one.
///
/// ```
/// # use calc::token::{TokenKind, lex};
/// assert_eq!(lex("+").next().unwrap(), TokenKind::Plus);
/// ```
impl<K: Kind + PartialEq> PartialEq<K> for Token<K> {
    #[inline]
    fn eq(&self, kind: &K) -> bool {
        self.kind == *kind
    }
}
