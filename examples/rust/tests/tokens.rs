//! The tokens of small inputs.

use rust_lexer::lex;

#[track_caller]
fn check(source: &str, expected: &str) {
    assert!(lex(source).all(|token| !token.is_error()), "an error in {source:?}");
    let names: Vec<_> = lex(source).map(|token| token.kind.name()).collect();
    assert_eq!(names.join(" "), expected);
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
