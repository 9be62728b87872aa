//! Compares a lexer with another, whose tokens come as `lexgen lex --format tsv` prints them.

mod difference;
mod drawing;
mod dump;

pub use difference::{Difference, Freedom, Lexed, find};
pub use dump::{Dump, Section, Token, Verdict};
