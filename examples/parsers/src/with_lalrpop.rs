//! LALRPOP takes `triples()` as an external lexer. The grammar is `grammar.lalrpop`.

use calc::Expr;
use calc::token::{LexError, TokenKind, lex};
use lalrpop_util::{ParseError, lalrpop_mod};

lalrpop_mod!(
    #[allow(clippy::all)]
    grammar
);

/// Parses an expression. An error token comes back as `ParseError::User`.
pub fn parse(source: &str) -> Result<Expr<'_>, ParseError<usize, TokenKind, LexError>> {
    grammar::SumParser::new().parse(source, lex(source).triples())
}
