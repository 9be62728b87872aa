//! One face for every lexer, so that all are checked alike and do the same work when timed.

pub mod parser;

use std::ops::Range;

/// A lexer's token loop.
pub trait Scan {
    /// A kind's name, as in the Tokens file.
    fn kind_name(kind: u16) -> &'static str;

    /// Passes each token's kind, its span and whether it is an error to `visit`. Mark it
    /// `#[inline(always)]`, so that what is timed is a plain `for` loop.
    fn scan(source: &str, visit: impl FnMut(u16, Range<usize>, bool));
}

/// A token in a form that can be compared across lexers.
#[derive(Debug, PartialEq)]
pub enum Token {
    Matched {
        name: &'static str,
        span: Range<usize>,
    },
    /// It has no end, since lexers differ in how much text an error takes.
    Error {
        start: usize,
    },
}

/// A lexer in the race.
pub struct Contender {
    pub name: &'static str,
    /// What is checked.
    pub tokens: fn(&str) -> Vec<Token>,
    /// What is timed.
    pub checksum: fn(&str) -> u64,
}

impl Contender {
    pub const fn new<S: Scan>(name: &'static str) -> Self {
        Self { name, tokens: tokens::<S>, checksum: checksum::<S> }
    }
}

/// One lexer in the two loops that programs write.
pub struct Loops {
    pub for_loop: Contender,
    pub parser: Contender,
}

fn tokens<S: Scan>(source: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    S::scan(source, |kind, span, is_error| {
        tokens.push(if is_error {
            Token::Error { start: span.start }
        } else {
            Token::Matched { name: S::kind_name(kind), span }
        });
    });
    tokens
}

fn checksum<S: Scan>(source: &str) -> u64 {
    let mut sum = 0;
    S::scan(source, |kind, span, _| sum = fold(sum, kind, span));
    sum
}

/// Adds a token to a checksum, carrying only two instructions from token to token.
#[inline(always)]
pub fn fold(sum: u64, kind: u16, span: Range<usize>) -> u64 {
    let token = u64::from(kind) ^ ((span.start as u64) << 16) ^ ((span.end as u64) << 40);
    sum.rotate_left(1).wrapping_add(token)
}
