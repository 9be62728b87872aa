//! The example lexers, and where each may differ from the real one.

use lexgen::internals::comparison::{Freedom, Lexed, Token};

use crate::freedom;

/// An example lexer that has a real counterpart.
pub struct Language {
    /// As `setup.sh` and `probes.py` know it.
    pub name: &'static str,
    /// Gives nothing if the lexer is only meant for UTF-8 and the file is not.
    pub lex: fn(&[u8]) -> Option<Lexed<'static>>,
    pub freedom: Option<Freedom>,
    /// The probes that are left different on purpose. The example's README gives the reasons.
    pub probes_that_differ: &'static [&'static str],
}

macro_rules! lex_with {
    ($library:ident) => {
        lex_with!(|source| $library::lex(str::from_utf8(source).ok()?))
    };
    (|$source:ident| $lexer:expr) => {
        |$source| {
            let mut lexed = Lexed::default();
            for token in $lexer.with_hidden() {
                let (name, hidden) = (token.kind.name(), token.is_hidden());
                lexed.push(Token { name, span: token.span(), hidden }, token.is_error());
            }
            Some(lexed)
        }
    };
}

pub const LANGUAGES: &[Language] = &[
    Language {
        name: "python",
        lex: lex_with!(python_lexer),
        freedom: None,
        probes_that_differ: &["09", "56", "57", "63", "66"],
    },
    Language {
        name: "go",
        lex: lex_with!(go_lexer),
        freedom: Some(freedom::semicolon_after_comment),
        probes_that_differ: &["36"],
    },
    Language {
        name: "html",
        lex: lex_with!(|source| html_lexer::lex_bytes(source)),
        freedom: None,
        probes_that_differ: &[],
    },
    Language {
        name: "groovy",
        lex: lex_with!(groovy_lexer),
        freedom: None,
        probes_that_differ: &[],
    },
    Language {
        name: "rust",
        lex: lex_with!(rust_lexer),
        freedom: None,
        probes_that_differ: &["12", "18", "19"],
    },
];
