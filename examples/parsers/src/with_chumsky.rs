//! chumsky takes `spanned()` as a stream of kinds with spans.

use std::ops::Range;

use calc::Expr;
use calc::token::TokenKind::{self, Lpar, Minus, Name, Number, Plus, Rpar, Slash, Star};
use calc::token::lex;
use chumsky::input::{Stream, ValueInput};
use chumsky::prelude::*;

/// What chumsky found, what it expected, and where.
pub type Error<'s> = Rich<'s, TokenKind, Range<usize>>;

/// Parses an expression. An error token is one more kind that the grammar does not expect.
pub fn parse(source: &str) -> Result<Expr<'_>, Vec<Error<'_>>> {
    let end = source.len()..source.len();
    let input =
        Stream::from_iter(lex(source).spanned()).map(end, |(kind, span): (_, _)| (kind, span));
    sum(source).parse(input).into_result()
}

fn sum<'s, I>(source: &'s str) -> impl Parser<'s, I, Expr<'s>, extra::Err<Error<'s>>>
where
    I: ValueInput<'s, Token = TokenKind, Span = Range<usize>>,
{
    let join = |left, (operator, right)| Expr::Operation(operator, vec![left, right]);
    recursive(move |sum| {
        let atom = one_of([Number, Name])
            .to_span()
            .map(move |span: Range<usize>| Expr::Atom(&source[span]));
        let operand = just(Minus)
            .repeated()
            .foldr(atom.or(sum.delimited_by(just(Lpar), just(Rpar))), |minus, operand| {
                Expr::Operation(minus, vec![operand])
            });
        let product = operand.clone().foldl(one_of([Star, Slash]).then(operand).repeated(), join);
        product.clone().foldl(one_of([Plus, Minus]).then(product).repeated(), join)
    })
}
