//! The timed loops around a logos lexer.
//!
//! Any edit here, or in `contender`, recompiles every enum, which takes minutes. For the same
//! reason, no crate in `logos/` may depend on lexgen.

use std::marker::PhantomData;
use std::mem;
use std::ops::Range;

use contender::parser::{Cursor, Found, parse};
use contender::{Contender, Loops, Scan};
use logos::{Lexer, Logos};

/// A lexer made with logos. Mark its functions `#[inline(always)]`.
pub trait Rival {
    /// The name of each kind, as in the Tokens file.
    const NAMES: &[&str];
    type Lexer<'s>;

    fn start(source: &str) -> Self::Lexer<'_>;
    fn next(lexer: &mut Self::Lexer<'_>) -> Option<Found>;
}

/// Keep the result in a static beside the enum, so that the loops are compiled where the lexer can
/// be inlined.
pub const fn loops<R: Rival>() -> Loops {
    Loops {
        for_loop: Contender::new::<ForLoop<R>>("logos"),
        parser: Contender::new::<ParserLoop<R>>("logos"),
    }
}

/// The next kind, or `error`, with its span and whether it is an error. logos's error takes all
/// that it read and lexgen's one character, so the lexer is restarted after that character.
#[inline(always)]
pub fn next_with_short_errors<'s, K: Logos<'s, Source = str, Extras = ()>>(
    lexer: &mut Lexer<'s, K>,
    error: K,
) -> Option<(K, Range<usize>, bool)> {
    let kind = lexer.next()?;
    let (mut span, is_error) = (lexer.span(), kind.is_err());
    if is_error {
        let source = lexer.source();
        span.end = source.ceil_char_boundary(span.start + 1);
        *lexer = Lexer::new(source);
        lexer.bump(span.end);
    }
    Some((kind.unwrap_or(error), span, is_error))
}

struct ForLoop<R>(PhantomData<R>);

impl<R: Rival> Scan for ForLoop<R> {
    fn kind_name(kind: u16) -> &'static str {
        R::NAMES[usize::from(kind)]
    }

    #[inline(always)]
    fn scan(source: &str, mut visit: impl FnMut(u16, Range<usize>, bool)) {
        let mut lexer = R::start(source);
        while let Some((kind, span, is_error)) = R::next(&mut lexer) {
            visit(kind, span, is_error);
        }
    }
}

struct ParserLoop<R>(PhantomData<R>);

impl<R: Rival> Scan for ParserLoop<R> {
    fn kind_name(kind: u16) -> &'static str {
        ForLoop::<R>::kind_name(kind)
    }

    #[inline(always)]
    fn scan(source: &str, visit: impl FnMut(u16, Range<usize>, bool)) {
        let mut lexer = R::start(source);
        let next = R::next(&mut lexer);
        parse(&mut OneAhead::<R> { lexer, next }, visit);
    }
}

/// logos cannot peek, so a parser keeps the next token in a field.
struct OneAhead<'s, R: Rival> {
    lexer: R::Lexer<'s>,
    next: Option<Found>,
}

impl<R: Rival> Cursor for OneAhead<'_, R> {
    #[inline(always)]
    fn peek_kind(&mut self) -> Option<u16> {
        self.next.as_ref().map(|&(kind, ..)| kind)
    }

    #[inline(always)]
    fn take(&mut self) -> Option<Found> {
        mem::replace(&mut self.next, R::next(&mut self.lexer))
    }
}

/// A module for each named Tokens file, whose `LOGOS` is those rules compiled by logos.
///
/// `cargo run -p write-rivals` writes the enums; `benches/run` does so first.
#[macro_export]
macro_rules! from_rules {
    ($($name:ident)*) => {$(
        pub mod $name {
            include!(concat!("../../generated/", stringify!($name), ".rs"));

            pub static LOGOS: contender::Loops = $crate::loops::<Kind>();

            impl $crate::Rival for Kind {
                const NAMES: &[&str] = NAMES;
                type Lexer<'s> = logos::Lexer<'s, Self>;

                #[inline(always)]
                fn start(source: &str) -> Self::Lexer<'_> {
                    logos::Lexer::new(source)
                }

                #[inline(always)]
                fn next(lexer: &mut Self::Lexer<'_>) -> Option<contender::parser::Found> {
                    let (kind, span, is_error) = $crate::next_with_short_errors(lexer, ERROR)?;
                    Some((kind as u16, span, is_error))
                }
            }
        }
    )*};
}
