//! `source`, `remainder` and `seek`.

use lexgen_runtime::Reason;
use tour::script::{Mode, TokenKind, lex, lex_bytes};

use crate::SOURCES;

#[test]
fn the_remainder_follows_the_last_token_whatever_is_peeked() {
    let source = SOURCES[1].repeat(30);
    let mut lexer = lex(&source);
    while let Some(token) = lexer.next() {
        lexer.peek_nth(2);
        assert_eq!(lexer.remainder(), &source[token.span().end..]);
    }
    assert_eq!(lexer.source(), source);
}

#[test]
fn a_parser_can_take_a_stretch_of_text() {
    let line = "a + '€ ( \"' + (b +\n c)\n";
    let source = line.repeat(100);
    let (mut lexer, mut tokens) = (lex(&source), Vec::new());
    while let Some(token) = lexer.next() {
        tokens.push(token);
        if lexer.peek_kind() == Some(TokenKind::Chars) {
            lexer.seek(lexer.offset() + lexer.remainder().find(" +").unwrap()).unwrap();
        }
    }
    assert!(lex(&source).filter(|token| token.kind != TokenKind::Chars).eq(tokens));
}

#[test]
fn a_lexer_can_start_anywhere_and_go_back() {
    let source = "?\n  a b\n";
    let kinds_from = |offset| {
        let mut lexer = lex(source);
        lexer.seek(offset).unwrap();
        Vec::from_iter(lexer.take(2).map(|token| (token.kind, token.span())))
    };
    assert_eq!(kinds_from(2), [(TokenKind::Indent, 2..4), (TokenKind::Name, 4..5)]);
    assert_eq!(kinds_from(3), [(TokenKind::Name, 4..5), (TokenKind::Name, 6..7)]);

    let mut lexer = lex("ab \"cd");
    assert_eq!(lexer.nth(1).unwrap().span(), 3..4);
    lexer.seek(1).unwrap();
    assert_eq!((lexer.mode(), lexer.next().unwrap().span()), (Mode::String, 1..3));
}

#[test]
fn a_bad_offset_changes_nothing() {
    let mut lexer = lex("é");
    for offset in [1, 3, usize::MAX] {
        assert_eq!(lexer.seek(offset).unwrap_err().reason(), Reason::BadOffset);
    }
    assert!(lexer.eq(lex("é")));
}

#[test]
fn bytes_have_a_view_of_their_own() {
    let mut lexer = lex_bytes(b"a\xff\x80b");
    lexer.seek(2).unwrap();
    assert_eq!((lexer.source_bytes().len(), lexer.remainder_bytes()), (4, &b"\x80b"[..]));
}
