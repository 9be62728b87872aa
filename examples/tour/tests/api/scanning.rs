//! `scan` hooks.

use lexgen_runtime::Reason;
use tour::scanned::{
    Hooks, Runs, Scan, Token, TokenBuffer, TokenKind, lex_bytes_with, lex_with, stream_with,
};

const SOURCE: &str = "a 3:x y #c\n  1:é\n# d\n  ##e\n300: 9:z";

fn show(tokens: impl IntoIterator<Item = Token>, source: &[u8]) -> String {
    let show = |token: Token| {
        let text = String::from_utf8_lossy(token.text(source));
        token.error().map_or(format!("{}[{text}]", token.kind.name()), |it| {
            format!("{:?}[{text}]", it.reason())
        })
    };
    Vec::from_iter(tokens.into_iter().map(show)).join(" ")
}

#[test]
fn a_hook_lengthens_changes_drops_or_fails() {
    let mut lexer = lex_with(SOURCE, Runs(0));
    let expected = "NAME[a] BLOB[3:x y] NL[\n] INDENT[  ] BadOffset[1:] UnexpectedCharacter[é] NL[\n] \
        NL[\n] DOC[##e] NL[\n] DEDENT[] Hook(\"a blob has at most 255 bytes\")[300:] BadOffset[9:] \
        NAME[z] EOF[]";
    assert_eq!(show(&mut lexer, SOURCE.as_bytes()), expected);
    assert_eq!(lexer.state().0, 7, "each hook runs once, though an INDENT goes before its token");
}

#[test]
fn peeks_and_rewinds_repeat_no_hook() {
    let source = SOURCE.replace("9:z", "\n").repeat(40);
    let mut plain = lex_with(&source, Runs(0));
    let expected = Vec::from_iter(&mut plain);
    for depth in [0, 1, 5, 100] {
        let mut lexer = lex_with(&source, Runs(0));
        for (index, &token) in expected.iter().enumerate() {
            assert_eq!(lexer.peek_nth(depth), expected.get(index + depth).copied());
            let checkpoint = lexer.checkpoint();
            lexer.nth(index % 4);
            lexer.rewind(&checkpoint);
            assert_eq!(lexer.next(), Some(token));
        }
        assert_eq!(lexer.state().0, plain.state().0);
    }
    let mut buffer = TokenBuffer::new();
    buffer.fill(lex_with(&source, Runs(0))).unwrap();
    assert!(buffer.iter().eq(expected));
}

#[test]
fn a_stream_waits_at_a_hook_until_it_is_finished() {
    let (mut stream, mut tokens) = (stream_with(Runs(0)), Vec::new());
    for byte in SOURCE.bytes() {
        stream.feed(&[byte]).unwrap();
        tokens.extend(stream.tokens().map(|(token, _)| token));
    }
    assert_eq!((tokens.len(), stream.state().0), (1, 0));
    stream.finish();
    tokens.extend(stream.tokens().map(|(token, _)| token));
    assert!(lex_with(SOURCE, Runs(0)).eq(tokens));
}

#[test]
fn bytes_that_are_not_utf8_move_no_offset() {
    let source = b"\xff 2:ab 2:\xffb c";
    let expected = "InvalidUtf8[\u{fffd}] BLOB[2:ab] InvalidUtf8[2:\u{fffd}b] NAME[c] EOF[]";
    assert_eq!(show(lex_bytes_with(source, Runs(0)), source), expected);
}

struct With(fn(&mut Scan<'_>));

impl Hooks for With {
    fn comment(&mut self, _: &mut Scan<'_>) {}

    fn blob(&mut self, scan: &mut Scan<'_>) {
        self.0(scan);
    }
}

#[test]
fn a_bad_end_is_an_error_token_whatever_follows() {
    let hooks: [fn(&mut Scan<'_>); 5] = [
        |scan| scan.set_end(0),
        |scan| scan.set_end(scan.span().end - 1),
        |scan| scan.bump(usize::MAX),
        |scan| {
            scan.bump(1);
            scan.bump(2);
            scan.skip();
        },
        |scan| {
            while !scan.remainder().is_empty() {
                scan.bump(1);
            }
        },
    ];
    for hook in hooks {
        let tokens = Vec::from_iter(lex_with("a 1:é", With(hook)));
        let error = tokens[1].error().unwrap();
        assert_eq!((error.reason(), error.span()), (Reason::BadOffset, 2..4));
        assert_eq!((tokens.len(), tokens[3].kind), (4, TokenKind::EOF));
    }
}

#[test]
fn only_a_lexer_that_scans_has_room_for_a_message() {
    assert_eq!(size_of::<tour::hooked::Token>(), 8 + 2 * size_of::<usize>());
}
