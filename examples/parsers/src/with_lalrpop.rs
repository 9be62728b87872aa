//! LALRPOP takes `values()` as an external lexer. The grammar is `grammar.lalrpop`.

use calc::Expr;
use calc::token::{TokenValue, ValueError, lex};
use lalrpop_util::{ParseError, lalrpop_mod};

lalrpop_mod!(
    #[allow(clippy::all)]
    grammar
);

/// Parses an expression. An error token comes back as `ParseError::User`.
pub fn parse(source: &str) -> Result<Expr<'_>, ParseError<usize, TokenValue<'_>, ValueError>> {
    grammar::SumParser::new().parse(lex(source).values())
}
