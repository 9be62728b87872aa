//! A recursive-descent parser.

use std::fmt::Display;

use crate::token::TokenKind::{Lpar, Minus, Name, Number, Plus, Rpar, Slash, Star};
use crate::token::{Lexer, Token, TokenSet, TokenValue, lex, token_set};
use crate::{Error, Expr};

const SUM: TokenSet = token_set(&[Plus, Minus]);
const PRODUCT: TokenSet = token_set(&[Star, Slash]);
const OPERATORS: TokenSet = SUM.union(PRODUCT);
const OPERAND_STARTS: TokenSet = token_set(&[Number, Name, Minus, Lpar]);

/// Bounds the recursion in parsing, drawing and dropping a tree.
const MAX_OPERANDS: usize = 256;

/// Parses all of `source` as one expression.
///
/// ```
/// assert_eq!(calc::parse("-x")?.to_string(), "-\n└─ x\n");
/// # Ok::<(), calc::Error>(())
/// ```
///
/// # Errors
///
/// At the first token that is an error or out of place.
pub fn parse(source: &str) -> Result<Expr<'_>, Error> {
    let mut parser = Parser { lexer: lex(source), operands: 0 };
    let tree = parser.sum()?;
    if parser.lexer.peek().is_none() { Ok(tree) } else { Err(parser.unexpected(OPERATORS)) }
}

struct Parser<'s> {
    lexer: Lexer<'s>,
    operands: usize,
}

type Parsed<'s> = Result<Expr<'s>, Error>;

impl<'s> Parser<'s> {
    fn sum(&mut self) -> Parsed<'s> {
        self.chain(SUM, |parser| parser.chain(PRODUCT, Self::operand))
    }

    /// Parts joined by `operators`, grouped from the left.
    fn chain(&mut self, operators: TokenSet, part: fn(&mut Self) -> Parsed<'s>) -> Parsed<'s> {
        let mut left = part(self)?;
        while let Some(operator) = self.accept(operators) {
            left = Expr::Operation(operator.kind, vec![left, part(self)?]);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<'s> {
        let token = self.accept(OPERAND_STARTS).ok_or_else(|| self.unexpected(OPERAND_STARTS))?;
        self.operands += 1;
        if self.operands > MAX_OPERANDS {
            let message = format!("more than {MAX_OPERANDS} operands");
            return Err(Error { message, span: token.span() });
        }
        match token.value(self.lexer.source())? {
            TokenValue::Number(number) => Ok(Expr::Number(number)),
            TokenValue::Name(name) => Ok(Expr::Name(name)),
            TokenValue::Minus => Ok(Expr::Operation(Minus, vec![self.operand()?])),
            _ => self.rest_of_group(),
        }
    }

    fn rest_of_group(&mut self) -> Parsed<'s> {
        let (inner, closer) = (self.sum()?, token_set(&[Rpar]));
        self.accept(closer).ok_or_else(|| self.unexpected(OPERATORS.union(closer)))?;
        Ok(inner)
    }

    fn accept(&mut self, kinds: TokenSet) -> Option<Token> {
        self.lexer.next_if(|token| kinds.contains(token.kind))
    }

    /// The error for a next token that is not `expected`.
    fn unexpected(&mut self, expected: TokenSet) -> Error {
        let end = self.lexer.offset();
        let message = |found: &dyn Display| format!("expected {expected}, found {found}");
        match self.lexer.next_value() {
            Some((Err(error), _)) => error.into(),
            Some((Ok(value), span)) => Error { message: message(&value), span },
            None => Error { message: message(&"the end"), span: end..end },
        }
    }
}
