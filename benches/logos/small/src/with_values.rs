//! The rules in `rules/values/`, with a callback for each `%value`.

/// A module for each named Tokens file, whose `LOGOS` is a parser's loop over its values.
macro_rules! with_values {
    ($($name:ident)*) => {$(
        pub mod $name {
            use std::ops::Range;

            use logos_loops::next_with_short_errors;
            use values::{Value, ValueLoop, Valued};

            include!(concat!("../../generated/", stringify!($name), ".rs"));

            pub static LOGOS: ValueLoop = ValueLoop::new::<Logos>("logos");

            struct Logos;

            type Next<'s> = Option<(Kind<'s>, Range<usize>)>;

            #[inline(always)]
            fn next<'s>(lexer: &mut logos::Lexer<'s, Kind<'s>>) -> Next<'s> {
                next_with_short_errors(lexer, ERROR).map(|(token, span, _)| (token, span))
            }

            impl Valued for Logos {
                /// logos cannot peek, so a parser keeps the next token beside it.
                type Lexer<'s> = (logos::Lexer<'s, Kind<'s>>, Next<'s>);
                type Token<'s> = Kind<'s>;

                fn kind_name(kind: u16) -> &'static str {
                    NAMES[usize::from(kind)]
                }

                #[inline(always)]
                fn start(source: &str) -> Self::Lexer<'_> {
                    let mut lexer = logos::Lexer::new(source);
                    let first = next(&mut lexer);
                    (lexer, first)
                }

                #[inline(always)]
                fn peek_kind((_, ahead): &mut Self::Lexer<'_>) -> Option<u16> {
                    ahead.as_ref().map(|(token, _)| token.number())
                }

                #[inline(always)]
                fn take<'s>((lexer, ahead): &mut Self::Lexer<'s>) -> Option<(Self::Token<'s>, Range<usize>)> {
                    std::mem::replace(ahead, next(lexer))
                }

                #[inline(always)]
                fn unpack<'s>(token: Self::Token<'s>) -> (u16, Value<'s>) {
                    (token.number(), token.value())
                }
            }
        }
    )*};
}

with_values!(json_values c_values go_values);
