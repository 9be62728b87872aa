//! lexgen's side of each row.

/// The contender for a module or crate that holds a generated lexer.
///
/// `$setting` is a method to call on each new lexer.
macro_rules! generated {
    ($lexer:ident $(, $setting:ident)?) => {{
        struct Generated;

        impl contender::Scan for Generated {
            fn kind_name(kind: u16) -> &'static str {
                $lexer::TokenKind::ALL[usize::from(kind)].name()
            }

            #[inline(always)]
            fn scan(source: &str, mut visit: impl FnMut(u16, std::ops::Range<usize>, bool)) {
                for token in $lexer::lex(source)$(.$setting())? {
                    visit(token.kind as u16, token.span(), token.is_error());
                }
            }
        }

        contender::Contender::new::<Generated>("lexgen")
    }};
}

/// The contender for `rules/$name.tokens`.
///
/// Each use compiles the lexer afresh, so rows that share rules should share a constant.
macro_rules! from_rules {
    ($name:literal) => {{
        mod rules {
            include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
        }
        crate::ours::generated!(rules)
    }};
}

pub(crate) use {from_rules, generated};
