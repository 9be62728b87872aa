//! `rules/own/arithmetic.tokens`. No rule can fail after its first character, so logos's errors are
//! lexgen's with no restart. A catch-all rule is slower.

use contender::Loops;
use contender::parser::Found;
use logos::{Lexer, Logos};
use logos_loops::{Rival, loops};

pub static LOGOS: Loops = loops::<Kind>();

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[ \t\r\n]+")]
enum Kind {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    #[regex("[0-9]+")]
    Number,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Star,
    #[token("/")]
    Slash,
    #[token("(")]
    LeftParenthesis,
    #[token(")")]
    RightParenthesis,
    Error,
}

impl Rival for Kind {
    const NAMES: &[&str] = &["NAME", "NUMBER", "PLUS", "MINUS", "STAR", "SLASH", "LPAR", "RPAR"];
    type Lexer<'s> = Lexer<'s, Self>;

    #[inline(always)]
    fn start(source: &str) -> Self::Lexer<'_> {
        Lexer::new(source)
    }

    #[inline(always)]
    fn next(lexer: &mut Self::Lexer<'_>) -> Option<Found> {
        let kind = lexer.next()?.unwrap_or(Self::Error);
        Some((kind as u16, lexer.span(), kind == Self::Error))
    }
}
