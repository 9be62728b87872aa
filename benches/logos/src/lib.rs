//! A module for each `rules/NAME.tokens`, whose `CONTENDER` is those rules compiled by logos.
//!
//! `cargo run -p write-rivals` writes the modules; `benches/run` does so first.

/// Follows a module's `Kind`, `NAMES` and `ERROR`.
macro_rules! contender {
    () => {
        /// A static, so that the timed loop is compiled here, where the lexer can be inlined.
        pub static CONTENDER: contender::Contender = contender::Contender::new::<Kind>("logos");

        impl contender::Scan for Kind {
            fn kind_name(kind: u16) -> &'static str {
                NAMES[usize::from(kind)]
            }

            #[inline(always)]
            fn scan(source: &str, mut visit: impl FnMut(u16, std::ops::Range<usize>, bool)) {
                let mut lexer = logos::Lexer::<Self>::new(source);
                while let Some(kind) = lexer.next() {
                    let mut span = lexer.span();
                    if kind.is_err() {
                        // logos's error takes all that it read, and lexgen's one character.
                        span.end = source.ceil_char_boundary(span.start + 1);
                        lexer = logos::Lexer::new(source);
                        lexer.bump(span.end);
                    }
                    visit(kind.unwrap_or(ERROR) as u16, span, kind.is_err());
                }
            }
        }
    };
}

include!("../generated.rs");
