//! A lexer for a target with no standard library. The final program must supply an allocator.

#![no_std]
#![forbid(unsafe_code)]

pub mod token {
    include!(concat!(env!("OUT_DIR"), "/token.rs"));
}

use token::TokenKind;

/// The pins that `commands` name.
pub fn pins(commands: &str) -> impl Iterator<Item = &str> {
    let tokens = token::lex(commands).filter(|token| token.kind == TokenKind::Pin);
    tokens.map(|token| token.text(commands))
}
