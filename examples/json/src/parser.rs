//! A recursive-descent parser.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use crate::token::TokenKind::{Colon, Comma, Rbrace, Rbracket};
use crate::token::{Lexer, TokenKind, TokenValue, lex, token_set};
use crate::{Error, Json};

/// How deep arrays and objects may nest, as in `serde_json`. It bounds the recursion in parsing
/// and in dropping a value.
pub const MAX_DEPTH: usize = 127;

/// Parses all of `source` as one value.
///
/// ```
/// use json_parser::{Json, parse};
///
/// assert_eq!(parse("[1e3]"), Ok(Json::Array(vec![Json::Number(1000.0)])));
/// assert_eq!(parse("[1 2]").unwrap_err().message, "expected `]` or `,`, found NUMBER");
/// ```
///
/// # Errors
///
/// At the first token that is an error, has no value or is out of place.
pub fn parse(source: &str) -> Result<Json<'_>, Error> {
    let mut parser = Parser { lexer: lex(source), depth: 0 };
    let value = parser.value()?;
    if parser.lexer.peek().is_none() {
        Ok(value)
    } else {
        Err(unexpected("the end", parser.next()?))
    }
}

struct Parser<'s> {
    lexer: Lexer<'s>,
    depth: usize,
}

/// A token, or `None` at the end, and where that is.
type Next<'s> = (Option<TokenValue<'s>>, Range<usize>);

impl<'s> Parser<'s> {
    fn value(&mut self) -> Result<Json<'s>, Error> {
        let (token, span) = self.next()?;
        Ok(match token {
            Some(TokenValue::Null) => Json::Null,
            Some(TokenValue::True) => Json::Bool(true),
            Some(TokenValue::False) => Json::Bool(false),
            Some(TokenValue::Number(number)) => Json::Number(number),
            Some(TokenValue::String(text)) => Json::String(text),
            Some(TokenValue::Lbracket) => Json::Array(self.list(span, Self::value, Rbracket)?),
            Some(TokenValue::Lbrace) => Json::Object(self.list(span, Self::member, Rbrace)?),
            other => return Err(unexpected("a value", (other, span))),
        })
    }

    fn member(&mut self) -> Result<(Cow<'s, str>, Json<'s>), Error> {
        match self.next()? {
            (Some(TokenValue::String(name)), _) if self.accept(Colon) => Ok((name, self.value()?)),
            (Some(TokenValue::String(_)), _) => Err(unexpected(Colon, self.next()?)),
            other => Err(unexpected(TokenKind::String, other)),
        }
    }

    /// What follows `opener`: items with commas between them, and `closer`.
    fn list<T, List: Default + Extend<T>>(
        &mut self,
        opener: Range<usize>,
        item: fn(&mut Self) -> Result<T, Error>,
        closer: TokenKind,
    ) -> Result<List, Error> {
        if self.depth == MAX_DEPTH {
            let message = format!("values nest more than {MAX_DEPTH} deep");
            return Err(Error { message, span: opener });
        }
        self.depth += 1;
        let (mut list, mut is_first) = (List::default(), true);
        while !self.accept(closer) {
            if !std::mem::take(&mut is_first) && !self.accept(Comma) {
                return Err(unexpected(token_set(&[closer, Comma]), self.next()?));
            }
            list.extend([item(self)?]);
        }
        self.depth -= 1;
        Ok(list)
    }

    fn accept(&mut self, kind: TokenKind) -> bool {
        self.lexer.next_if(|token| token.kind == kind).is_some()
    }

    fn next(&mut self) -> Result<Next<'s>, Error> {
        let end = self.lexer.source().len();
        let Some((value, span)) = self.lexer.next_value() else { return Ok((None, end..end)) };
        Ok((Some(value?), span))
    }
}

fn unexpected(expected: impl Display, (token, span): Next) -> Error {
    let found = token.map_or("the end".to_owned(), |token| token.to_string());
    Error { message: format!("expected {expected}, found {found}"), span }
}
