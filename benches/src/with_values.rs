//! lexgen's side of the rows with values.

/// A module for each named Tokens file of `rules/values/`, with its `LOOP`. In brackets are the
/// variants that have a value.
macro_rules! with_values {
    ($($name:ident($($variant:ident)*))*) => {$(
        pub mod $name {
            use std::ops::Range;

            use values::{Value, ValueLoop, Valued};

            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));

            pub static LOOP: ValueLoop = ValueLoop::new::<Generated>("values");

            struct Generated;

            impl Valued for Generated {
                type Lexer<'s> = Lexer<'s>;
                type Token<'s> = Result<TokenValue<'s>, ValueError>;

                fn kind_name(kind: u16) -> &'static str {
                    TokenKind::ALL[usize::from(kind)].name()
                }

                #[inline(always)]
                fn start(source: &str) -> Lexer<'_> {
                    lex(source)
                }

                #[inline(always)]
                fn peek_kind(lexer: &mut Lexer<'_>) -> Option<u16> {
                    lexer.peek_kind().map(|kind| kind as u16)
                }

                #[inline(always)]
                fn take<'s>(lexer: &mut Self::Lexer<'s>) -> Option<(Self::Token<'s>, Range<usize>)> {
                    lexer.next_value()
                }

                #[inline(always)]
                fn unpack<'s>(token: Self::Token<'s>) -> (u16, Value<'s>) {
                    let Ok(token) = token else { return (TokenKind::Errortoken as u16, Value::Error) };
                    let value = match token {
                        $(TokenValue::$variant(value) => value.into(),)*
                        _ => Value::None,
                    };
                    (token.kind() as u16, value)
                }
            }
        }
    )*};
}

with_values! {
    json_values(String Number)
    c_values(Identifier Integer Floating String)
    go_values(Ident Int Float String)
}
