//! chumsky takes `spanned_values()` as a stream of values with spans.

use std::ops::Range;

use calc::Expr;
use calc::token::TokenValue::{self, Lpar, Minus, Name, Number, Plus, Rpar, Slash, Star};
use calc::token::{ValueError, lex};
use chumsky::input::{Stream, ValueInput};
use chumsky::prelude::*;

/// An error is one more token that the grammar does not expect.
pub type Token<'s> = Result<TokenValue<'s>, ValueError>;

/// What chumsky found, what it expected, and where.
pub type Error<'s> = Rich<'s, Token<'s>, Range<usize>>;

/// Parses an expression.
pub fn parse(source: &str) -> Result<Expr<'_>, Vec<Error<'_>>> {
    let end = source.len()..source.len();
    let input = Stream::from_iter(lex(source).spanned_values()).map(end, |item: (_, _)| item);
    sum().parse(input).into_result()
}

fn sum<'s, I>() -> impl Parser<'s, I, Expr<'s>, extra::Err<Error<'s>>>
where
    I: ValueInput<'s, Token = Token<'s>, Span = Range<usize>>,
{
    let operator = |value: TokenValue<'s>| just(Ok(value.clone())).to(value.kind());
    let join = |left, (operator, right)| Expr::Operation(operator, vec![left, right]);
    recursive(move |sum| {
        let atom = select! {
            Ok(Number(number)) => Expr::Number(number),
            Ok(Name(name)) => Expr::Name(name),
        };
        let group = sum.delimited_by(just(Ok(Lpar)), just(Ok(Rpar)));
        let negate = |minus, operand| Expr::Operation(minus, vec![operand]);
        let operand = operator(Minus).repeated().foldr(atom.or(group), negate);
        let factors = operator(Star).or(operator(Slash)).then(operand.clone()).repeated();
        let product = operand.foldl(factors, join);
        product.clone().foldl(operator(Plus).or(operator(Minus)).then(product).repeated(), join)
    })
}
