//! lexgen's side of each row: a generated lexer behind each of its interfaces.

use std::cell::Cell;

use lexgen_runtime::Level;

thread_local! {
    /// The row's level, for the loops that ask, so that one copy of each serves every level.
    pub static LEVEL: Cell<Level> = const { Cell::new(Level::PORTABLE) };
}

/// What a stream is fed at a time.
pub const CHUNK: usize = 64 * 1024;

/// A lexer as a parser uses it.
pub struct Peeking<L>(pub L);

/// The contender whose token loop is `$scan`, which passes each token of `$lexer` to `$visit`:
/// whole, or after `parts` as its kind, its span and whether it is an error.
macro_rules! contender {
    ($name:literal, $lexer:ident, |$source:ident, $visit:ident| $scan:expr) => {
        crate::ours::contender!(
            $name,
            $lexer,
            parts | $source,
            parts | {
                let mut $visit =
                    |token: $lexer::Token| parts(token.kind as u16, token.span(), token.is_error());
                $scan
            }
        )
    };
    ($name:literal, $lexer:ident, parts |$source:ident, $visit:ident| $scan:expr) => {{
        struct Generated;

        impl ::contender::Scan for Generated {
            fn kind_name(kind: u16) -> &'static str {
                $lexer::TokenKind::ALL[usize::from(kind)].name()
            }

            #[inline(always)]
            fn scan($source: &str, mut $visit: impl FnMut(u16, std::ops::Range<usize>, bool)) {
                $scan
            }
        }

        ::contender::Contender::new::<Generated>($name)
    }};
}

/// The contender for one interface of a module or crate that holds a generated lexer.
///
/// `$setting` is a method to call on each new lexer. Each use compiles the loop afresh, so rows
/// should share a static.
macro_rules! interface {
    (iterator $lexer:ident $($setting:ident $(($value:expr))?)?) => {
        crate::ours::contender!("iterator", $lexer, |source, visit| {
            for token in $lexer::lex(source)$(.$setting($($value)?))? {
                visit(token);
            }
        })
    };
    (bytes $lexer:ident $($setting:ident)?) => {
        crate::ours::contender!("bytes", $lexer, |source, visit| {
            for token in $lexer::lex_bytes(source.as_bytes())$(.$setting())? {
                visit(token);
            }
        })
    };
    (peek $lexer:ident $($setting:ident)?) => {
        crate::ours::contender!("peek", $lexer, |source, visit| {
            let mut lexer = $lexer::lex(source)$(.$setting())?;
            while let Some(token) = lexer.peek() {
                visit(token);
                lexer.next();
            }
        })
    };
    (peek_nth $lexer:ident $($setting:ident)?) => {
        crate::ours::contender!("peek-nth", $lexer, |source, visit| {
            let mut lexer = $lexer::lex(source)$(.$setting())?;
            while let Some(token) = lexer.next() {
                visit(token);
                std::hint::black_box(lexer.peek_nth(1).map(|token| token.kind));
            }
        })
    };
    (buffer $lexer:ident $($setting:ident)?) => {{
        fn with_filled<R>(source: &str, read: impl FnOnce(&$lexer::TokenBuffer) -> R) -> R {
            thread_local!(static REUSED: std::cell::RefCell<$lexer::TokenBuffer> = Default::default());
            REUSED.with_borrow_mut(|buffer| {
                buffer.fill($lexer::lex(source)$(.$setting())?).expect("inputs are under 4 GiB");
                read(buffer)
            })
        }
        let read_back = crate::ours::contender!("buffer-read", $lexer, |source, visit| {
            with_filled(source, |buffer| buffer.iter().for_each(&mut visit))
        });
        let checksum = |source: &str| with_filled(source, |buffer| std::hint::black_box(buffer).len() as u64);
        [::contender::Contender { name: "buffer-fill", checksum, ..read_back }, read_back]
    }};
    (stream $lexer:ident $($setting:ident)?) => {
        crate::ours::contender!("stream", $lexer, |source, visit| {
            let mut stream = $lexer::stream()$(.$setting())?;
            let mut chunks = source.as_bytes().chunks(crate::ours::CHUNK);
            while !stream.is_finished() {
                match chunks.next() {
                    Some(chunk) => stream.feed(chunk).expect("the stream is open"),
                    None => stream.finish(),
                }
                for (token, _) in stream.tokens() {
                    visit(token);
                }
            }
        })
    };
}

/// The `for` loop and the parser's loop of a lexer.
macro_rules! loops {
    ($lexer:ident $($setting:ident $(($value:expr))?)?) => {
        ::contender::Loops {
            for_loop: crate::ours::interface!(iterator $lexer $($setting $(($value))?)?),
            parser: crate::ours::contender!("parser", $lexer, parts |source, visit| {
                let lexer = $lexer::lex(source)$(.$setting($($value)?))?;
                ::contender::parser::parse(&mut crate::ours::Peeking(lexer), &mut visit)
            }),
        }
    };
}

/// A module around the generated lexer that `$items` holds or imports, with its `LOOPS`.
macro_rules! lexer {
    ($name:ident $($setting:ident)? { $($items:tt)* }) => {
        #[allow(dead_code)]
        pub mod $name {
            $($items)*

            use super::$name as this;

            pub static LOOPS: ::contender::Loops = loops!(this $($setting)?);

            impl ::contender::parser::Cursor for super::Peeking<Lexer<'_>> {
                #[inline(always)]
                fn peek_kind(&mut self) -> Option<u16> {
                    self.0.peek_kind().map(|kind| kind as u16)
                }

                #[inline(always)]
                fn take(&mut self) -> Option<::contender::parser::Found> {
                    self.0.next().map(|token| (token.kind as u16, token.span(), token.is_error()))
                }
            }
        }
    };
}

/// A module for each named Tokens file of `rules/`, with its `LOOPS` and `NAME`.
macro_rules! rules {
    ($($name:ident $(($setting:ident))?)*) => {$(
        lexer!($name $($setting)? {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));

            pub const NAME: &str = stringify!($name);
        });
    )*};
}

rules!(python go c javascript rust sql held_out_1 held_out_2);
rules!(xml html assembly css tex json csv toml prose word_pieces markup arithmetic);

// logos yields comments, so these do. Rust's only hidden token is white space, which logos skips.
rules!(whole_shell(with_hidden) whole_yaml(with_hidden));
lexer!(whole_javascript with_hidden { pub use javascript_lexer::*; });
lexer!(whole_python { pub use python_lexer::*; });
lexer!(whole_go { pub use go_lexer::*; });
lexer!(whole_html { pub use html_lexer::*; });
lexer!(whole_rust { pub use rust_lexer::*; });

pub(crate) use {contender, interface, loops};
