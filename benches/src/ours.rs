//! lexgen's side of each row: a generated lexer behind each of its interfaces.

/// What a stream is fed at a time.
pub const CHUNK: usize = 64 * 1024;

/// The contender whose token loop is `$scan`, which passes each token of `$lexer` to `$visit`.
macro_rules! contender {
    ($name:literal, $lexer:ident, |$source:ident, $visit:ident| $scan:expr) => {{
        struct Generated;

        impl ::contender::Scan for Generated {
            fn kind_name(kind: u16) -> &'static str {
                $lexer::TokenKind::ALL[usize::from(kind)].name()
            }

            #[inline(always)]
            fn scan($source: &str, mut visit: impl FnMut(u16, std::ops::Range<usize>, bool)) {
                let mut $visit =
                    |token: $lexer::Token| visit(token.kind as u16, token.span(), token.is_error());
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
    (iterator $lexer:ident $($setting:ident)?) => {
        crate::ours::contender!("iterator", $lexer, |source, visit| {
            for token in $lexer::lex(source)$(.$setting())? {
                visit(token);
            }
        })
    };
    (portable $lexer:ident) => {
        crate::ours::contender!("portable", $lexer, |source, visit| {
            for token in $lexer::lex(source).with_level(lexgen_runtime::Level::PORTABLE) {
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

/// A module for each named file of `rules/`, with its `ITERATOR`, `LOGOS` and `NAME`.
macro_rules! rules {
    ($($name:ident)*) => {$(
        #[allow(dead_code)]
        pub mod $name {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));

            use super::$name as this;
            pub use logos_lexers::$name::CONTENDER as LOGOS;

            pub const NAME: &str = stringify!($name);
            pub static ITERATOR: ::contender::Contender = crate::ours::interface!(iterator this);
        }
    )*};
}

rules!(python go c javascript rust sql xml assembly css tex json csv prose word_pieces held_out_1 held_out_2);

pub(crate) use {contender, interface};
