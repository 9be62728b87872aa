//! What a stream promises beyond the right tokens: promptness, bounded memory and linear time.

use std::io::{self, ErrorKind, Read};

use lexgen::internals::input::Root;
use lexgen_runtime::{Kind, Open, Stream, StreamError};
use python_lexer::{TokenKind, stream};

#[derive(Clone, Copy)]
struct AnyKind;

impl lexgen_runtime::Dispatch<()> for AnyKind {}

impl Kind for AnyKind {
    type Message = ();

    fn from_number(_: u16) -> Option<Self> {
        Some(Self)
    }
}

fn with_stream<R>(rules: &str, run: impl FnOnce(Stream<AnyKind>) -> R) -> R {
    let root = Root { path: "Tokens".into(), bytes: rules.into() };
    let analysis =
        lexgen::internals::analyze(&root, &mut |path| std::fs::read(path), &Default::default());
    analysis.unwrap().plan.unwrap().with_tables(|tables| run(Stream::new(tables)))
}

#[test]
fn a_long_token_fed_a_byte_at_a_time_is_linear() {
    let cases = [
        ("A /[aé]+/", "", "aé", ""),
        ("A /(ab)+c/\nB /[ab]/", "", "ab", ""),
        ("A '/*' .. '*/' nested escape '\\\\'", "/*", "/* *\\é*/", "*/"),
        ("A /r(?<n>#*)\"/ .. '\"{n}'", "r##\"", "\"#", "\"##"),
        ("A 'a' before / *b/\nB /[ab]| +/", "a", " ", "b"),
        ("A /a+/ before 'b'\nB 'b'", "", "a", "b"),
        ("A /#.*?/ before '!'", "#", "a", "!"),
        ("A /#.*?/ before / *!/\nB / +!/", "#", " ", "!"),
        ("A /a+/ at end", "", "a", ""),
        ("A /a/ -> join", "", "a", ""),
        ("A /a+/ before /a*c/\nB /[ab]/", "", "a", "b"),
        // Reading in vain makes the engine careful before the long token comes.
        ("A /x+y/\nX 'x'\nB /a+/ before 'b'", &"x".repeat(3000), "a", "b"),
    ];
    for (rules, start, middle, end) in cases {
        let steps = |repeats: usize| {
            with_stream(rules, |mut stream| {
                for byte in [start, &middle.repeat(repeats), end].concat().bytes() {
                    stream.feed(&[byte]).unwrap();
                    stream.tokens().for_each(drop);
                }
                stream.finish();
                stream.tokens().for_each(drop);
                stream.work().steps
            })
        };
        let [short, middling, long] = [2000, 4000, 8000].map(steps);
        // Linear growth doubles the difference, and quadratic growth quadruples it.
        assert!(long - middling <= 3 * (middling - short), "{rules}: {short} {middling} {long}");
    }
}

#[test]
fn a_token_comes_as_soon_as_it_is_certain() {
    let rules = "A 'a' before /b+/\nB /a|b+/\nC '+' | '+='\nD '<' .. '>'";
    for (text, certain) in [("a", 0), ("ab", 1), ("abb+", 2), ("+=", 1), ("<x", 0), ("<x>", 1)] {
        with_stream(rules, |mut stream| {
            stream.feed(text.as_bytes()).unwrap();
            assert_eq!(stream.tokens().count(), certain, "{text}");
        });
    }
}

#[test]
fn text_that_has_become_tokens_is_let_go() {
    let mut stream = stream();
    for line in ["page = f'''{[\n"].into_iter().chain(["  item, # note\n\n"; 5000]) {
        stream.feed(line.as_bytes()).unwrap();
        stream.tokens().for_each(drop);
        assert!(stream.text().1.len() < 64);
    }
}

#[test]
fn tells_what_is_open() {
    let cases = [
        ("", None),
        ("x = 1\n", None),
        ("# note\n", None),
        ("x = (1,\n", Some(Open::Bracket)),
        ("x = '''a\n", Some(Open::Token)),
        ("x = f'''a\n", Some(Open::Mode)),
        ("x = 1 + \\\n", Some(Open::Token)),
        ("x = 1", Some(Open::Line)),
        ("if x:\n  y\n", Some(Open::Block)),
        ("if x:\n  y\nz\n", None),
    ];
    for (text, open) in cases {
        let mut stream = stream();
        stream.feed(text.as_bytes()).unwrap();
        stream.tokens().for_each(drop);
        assert_eq!(stream.open(), open, "{text:?}");
    }
}

#[test]
fn what_is_open_does_not_depend_on_the_cuts() {
    for chunks in [&["a\nb"][..], &["a\n", "b"], &["a", "\n", "b"]] {
        with_stream("%indent IN OUT after NL\nNL '\\n'\nA /[a-z]+/\n%skip / +/", |mut stream| {
            for chunk in chunks {
                stream.feed(chunk.as_bytes()).unwrap();
                stream.tokens().for_each(drop);
            }
            assert_eq!(stream.open(), Some(Open::Line), "{chunks:?}");
        });
    }
}

#[test]
fn a_finished_stream_refuses_more() {
    let mut stream = stream();
    stream.finish();
    assert_eq!(stream.feed(b"x"), Err(StreamError::Finished));
}

/// Gives each of its outcomes in turn.
struct Flaky(std::vec::IntoIter<Result<&'static [u8], ErrorKind>>);

impl Read for Flaky {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.next().unwrap_or(Ok(b""))?.read(buffer)
    }
}

#[test]
fn a_failed_read_loses_nothing() {
    let outcomes =
        [Ok(&b"na"[..]), Err(ErrorKind::WouldBlock), Err(ErrorKind::Interrupted), Ok(b"me")];
    let (mut stream, mut reader) = (stream(), Flaky(Vec::from(outcomes).into_iter()));
    let reads = [(); 5].map(|()| stream.read_from(&mut reader).map_err(|error| error.kind()));
    assert_eq!(reads, [Ok(true), Err(ErrorKind::WouldBlock), Ok(true), Ok(true), Ok(false)]);
    let (token, text) = stream.tokens().next().unwrap();
    assert_eq!((token.kind, text), (TokenKind::Name, &b"name"[..]));
}
