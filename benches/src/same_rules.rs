//! The lexers that the build script makes from one file in `rules/`.

/// The contenders for `rules/$name.tokens`: lexgen, then logos.
///
/// Each use compiles them afresh, so rows that share rules should share a constant.
macro_rules! same_rules {
    ($name:literal) => {{
        use std::ops::Range;

        use crate::contender::{Contender, Scan};

        mod with_lexgen {
            include!(concat!(env!("OUT_DIR"), "/lexgen/", $name, ".rs"));
        }
        mod with_logos {
            include!(concat!(env!("OUT_DIR"), "/logos/", $name, ".rs"));
        }

        impl Scan for with_lexgen::TokenKind {
            // Both enums number their kinds as the Tokens file does.
            const ERROR: u16 = with_logos::ERROR as u16;

            fn kind_name(kind: u16) -> &'static str {
                Self::ALL[usize::from(kind)].name()
            }

            #[inline(always)]
            fn scan(source: &str, mut visit: impl FnMut(u16, Range<usize>)) {
                for token in with_lexgen::lex(source) {
                    visit(token.kind as u16, token.span());
                }
            }
        }

        impl Scan for with_logos::Kind {
            const ERROR: u16 = with_logos::ERROR as u16;

            fn kind_name(kind: u16) -> &'static str {
                with_logos::NAMES[usize::from(kind)]
            }

            #[inline(always)]
            fn scan(source: &str, mut visit: impl FnMut(u16, Range<usize>)) {
                for (kind, span) in logos::Lexer::<Self>::new(source).spanned() {
                    visit(kind.unwrap_or(with_logos::ERROR) as u16, span);
                }
            }
        }

        &[
            Contender::new::<with_lexgen::TokenKind>("lexgen"),
            Contender::new::<with_logos::Kind>("logos"),
        ]
    }};
}

pub(crate) use same_rules;
