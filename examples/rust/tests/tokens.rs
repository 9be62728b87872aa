//! The tokens of small inputs.

use rust_lexer::lex;

#[track_caller]
fn check(source: &str, expected: &str) {
    assert!(lex(source).all(|token| !token.is_error()), "an error in {source:?}");
    let names: Vec<_> = lex(source).map(|token| token.kind.name()).collect();
    assert_eq!(names.join(" "), expected);
}

#[test]
fn comments_nest_and_may_be_documentation() {
    check("/* /* a */ */ /**/ /*** b */", "BLOCK_COMMENT BLOCK_COMMENT BLOCK_COMMENT");
    check("/** /* a */ */ /*! b */", "OUTER_BLOCK_DOC INNER_BLOCK_DOC");
    check("/// a\n//// b\n//! c", "OUTER_LINE_DOC LINE_COMMENT INNER_LINE_DOC");
}

#[test]
fn a_closing_quote_makes_a_lifetime_a_character() {
    check("<'a, 'b'>", "LT LIFETIME COMMA CHAR GT");
    check(r"'\'' ''' b'/' 'r#fn '_", "CHAR CHAR BYTE RAW_LIFETIME LIFETIME");
}

#[test]
fn a_raw_string_closes_with_its_own_hashes_and_takes_a_suffix() {
    check(r###"r##"a"#b"##x br"\" cr#"""# r#fn"###, "RAW_STR RAW_BYTE_STR RAW_C_STR RAW_IDENT");
    check(r#"r"a" x "b\""y"#, "RAW_STR IDENT STR");
}

#[test]
fn a_dot_belongs_to_a_number_unless_a_dot_or_name_follows() {
    check("1. 1..2 1.max", "FLOAT INT DOT DOT INT INT DOT IDENT");
    check("1_u8 1e-3f32 0x1e+3", "INT FLOAT INT PLUS INT");
}

#[test]
fn a_shebang_is_not_an_attribute() {
    check("#! /* /* a */ */ // b\n[", "POUND BANG BLOCK_COMMENT LINE_COMMENT OPEN_BRACKET");
    check(" #!a", "POUND BANG IDENT");
    let source = "\u{feff}#!/bin/sh\r\na";
    let texts: Vec<_> = lex(source).with_hidden().map(|token| &source[token.span()]).collect();
    assert_eq!(texts, ["#!/bin/sh", "\r\n", "a"]);
}

#[test]
fn names_include_recent_scripts() {
    check("größe \u{10940} '\u{10940} 'a", "IDENT IDENT LIFETIME LIFETIME");
}

#[test]
fn lexing_goes_on_after_a_mistake() {
    let numbers = ["0x", "1e+", "3em", "1.5ex", "1e+x", "1e_é", "0xg", "0b_a", "0ou8"];
    let names = ["😀", "a😀b", "😀a", "'1a", "'a😀", "'ℹ"];
    let others = ["f\"a\"", "a#", "r#1", "br##a", "'+ b\n", "b'cd\n", "\\"];
    for bad in [&numbers[..], &names, &others].concat() {
        let errors: Vec<_> = lex(&format!("{bad} a")).map(|token| token.is_error()).collect();
        assert_eq!(errors, [true, false], "{bad}");
    }
}

#[test]
fn what_never_closes_is_an_error_to_the_end() {
    for open in ["/* /* a */", "\"a\\\"", "r#\"a\"", "\"a\\", "'\\", "b'a\\"] {
        let token = lex(open).next().unwrap();
        assert!(token.is_error() && token.span() == (0..open.len()), "{open}");
    }
}
