//! winnow takes a slice of tokens, each of which equals its kind.

use calc::Expr;
use calc::token::TokenKind::{self, Lpar, Minus, Plus, Rpar, Slash, Star};
use calc::token::{Token, TokenValue, lex};
use winnow::combinator::{alt, delimited, opt, preceded};
use winnow::stream::{Stateful, TokenSlice};
use winnow::token::{any, literal, one_of};
use winnow::{Parser, Result};

/// The tokens, and the source that they index.
type Input<'t, 's> = Stateful<TokenSlice<'t, Token>, &'s str>;

/// Parses an expression, or else gives the offset in `source` at which it failed.
pub fn parse(source: &str) -> Result<Expr<'_>, usize> {
    let tokens = Vec::from_iter(lex(source));
    sum.parse(Input { input: TokenSlice::new(&tokens), state: source }).map_err(|error| {
        tokens.get(error.offset()).map_or(source.len(), |token| token.span().start)
    })
}

fn sum<'s>(input: &mut Input<'_, 's>) -> Result<Expr<'s>> {
    chain(input, [Plus, Minus], |input| chain(input, [Star, Slash], operand))
}

fn chain<'t, 's>(
    input: &mut Input<'t, 's>,
    operators: [TokenKind; 2],
    part: fn(&mut Input<'t, 's>) -> Result<Expr<'s>>,
) -> Result<Expr<'s>> {
    let mut left = part(input)?;
    while let Some(operator) = opt(any_of(operators)).parse_next(input)? {
        left = Expr::Operation(operator.kind, vec![left, part(input)?]);
    }
    Ok(left)
}

fn operand<'s>(input: &mut Input<'_, 's>) -> Result<Expr<'s>> {
    let source = input.state;
    alt((
        any.verify_map(|token: &Token| match token.value(source).ok()? {
            TokenValue::Number(number) => Some(Expr::Number(number)),
            TokenValue::Name(name) => Some(Expr::Name(name)),
            _ => None,
        }),
        preceded(literal(Minus), operand).map(|operand| Expr::Operation(Minus, vec![operand])),
        delimited(literal(Lpar), sum, literal(Rpar)),
    ))
    .parse_next(input)
}

fn any_of<'t, 's>(
    kinds: [TokenKind; 2],
) -> impl Parser<Input<'t, 's>, &'t Token, winnow::error::ContextError> {
    one_of(move |token: &Token| kinds.contains(&token.kind))
}
