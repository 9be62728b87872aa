//! The tokens of small programs, as `tokenize` gives them.

use python_lexer::{TokenKind, lex};

/// Compares each token's text, or its name if the text is blank. The end marker is left out.
#[track_caller]
fn check(source: &str, expected: &str) {
    let mut tokens: Vec<_> = lex(source).collect();
    assert!(!tokens.iter().any(|token| token.is_error()), "{tokens:?}");
    assert_eq!(tokens.pop().unwrap().kind, TokenKind::Endmarker);
    let shown = tokens.iter().map(|token| match token.text(source).trim() {
        "" => token.kind.name(),
        text => text,
    });
    assert_eq!(shown.collect::<Vec<_>>().join(" "), expected);
}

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
fn blocks_look_past_blank_lines() {
    check(
        "a\n b\n\n#c\n  d\ne\n",
        "a NEWLINE INDENT b NEWLINE NL #c NL INDENT d NEWLINE DEDENT DEDENT e NEWLINE",
    );
}

#[test]
fn brackets_and_backslashes_join_lines() {
    check("(a\n  b) \\\n c\n", "( a NL b ) c NEWLINE");
}

#[test]
fn a_tab_before_a_continuation_counts_as_spaces() {
    check("a\n\t\\\nb\n        c\n", "a NEWLINE INDENT b NEWLINE c NEWLINE DEDENT");
}

#[test]
fn the_last_line_is_always_ended() {
    check("", "");
    check("a", "a NEWLINE");
    check("a\n#b", "a NEWLINE #b NL");
    check("a\n  ", "a NEWLINE NL");
}

#[test]
fn a_bom_and_crlf_make_no_difference() {
    check("\u{feff}a #b\r\n\r\n c\\\r\n+d\r\n", "a #b NEWLINE NL INDENT c + d NEWLINE DEDENT");
}

#[test]
fn numbers_end_where_they_can() {
    check("1if 0x_fg 1e 1.e-3j 012 1..2", "1 if 0x_f g 1 e 1.e-3j 012 1. .2 NEWLINE");
}

#[test]
fn strings() {
    check(r#"Rb'\'''' """a""b""" rr''"#, r#"Rb'\'' '' """a""b""" rr '' NEWLINE"#);
}

#[test]
fn fields_nest_and_may_reuse_the_quote() {
    check("f'a{f'{b!r}'}c'", "f' a { f' { b ! r } ' } c ' NEWLINE");
    check("f'''a''{b\n}'''", "f''' a'' { b NL } ''' NEWLINE");
}

#[test]
fn format_specs() {
    check("f'{a:=3}{(b:=3)}'", "f' { a : =3 } { ( b := 3 ) } ' NEWLINE");
    check("f'{a:{b}}'", "f' { a : { b } FSTRING_MIDDLE } ' NEWLINE");
    check("t'{a:{{b}}}'", "t' { a : TSTRING_MIDDLE { { b } } TSTRING_MIDDLE } ' NEWLINE");
    check("f'{a:{b}{{c}'", "f' { a : { b } { c } ' NEWLINE");
}

#[test]
fn braces_as_text() {
    check("f'a{{b}}c'", "f' a{ b} c ' NEWLINE");
    check(r"f'\N{DASH}a' rf'\N{a}'", r"f' \N{DASH} a ' rf' \N { a } ' NEWLINE");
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
