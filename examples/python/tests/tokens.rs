//! The tokens of small programs, as `tokenize` gives them.

use python_lexer::{TokenKind, lex};

#[test]
fn kinds_and_spans() {
    use TokenKind::*;
    let tokens: Vec<_> = lex("é:\n 1>>='a'$#").map(|token| (token.kind, token.span())).collect();
    let line = [(Name, 0..2), (Colon, 2..3), (Newline, 3..4)];
    let block = [(Indent, 4..5), (Number, 5..6), (Rightshiftequal, 6..9), (String, 9..12)];
    let rest = [(Op, 12..13), (Comment, 13..14)];
    let end = [(Newline, 14..14), (Dedent, 14..14), (Endmarker, 14..14)];
    assert_eq!(tokens, [&line[..], &block, &rest, &end].concat());
}

#[test]
fn a_mistake_gives_an_error_and_lexing_goes_on() {
    let numbers = ["1_", "0x", "0b12", "0o8", "1e+"];
    let strings = ["'a", "ur''", "rbf''", "f'a", "f'}'", "f'{a:\n", "f'{a)}'"];
    let others = ["\\ ", "\0", "#\0", "(", "a\n  b\n c", "a\n\tb\n        c"];
    for mistake in [&numbers[..], &strings, &others].concat() {
        let source = format!("{mistake}\nlast\n");
        assert!(lex(&source).any(|token| token.is_error()), "{mistake:?}");
        assert!(lex(&source).any(|token| token.text(&source) == "last"), "{mistake:?}");
    }
}

#[test]
fn the_last_line_ends_before_an_unclosed_bracket_is_reported() {
    use TokenKind::*;
    let kinds = |source| lex(source).map(|token| token.kind).collect::<Vec<_>>();
    assert_eq!(kinds(" ("), [Indent, Lpar, Nl, Dedent, Errortoken, Endmarker]);
    assert_eq!(kinds("(\n"), [Lpar, Nl, Errortoken, Endmarker]);
}

#[test]
fn a_file_may_not_end_early() {
    for source in ["a\\\n", "'''a\n", "f'''a\n", "f'{a", "a'"] {
        assert!(lex(source).any(|token| token.is_error()), "{source:?}");
        assert_eq!(lex(source).last().unwrap().kind, TokenKind::Endmarker);
    }
}
