//! Which names the hooks make types.

use typedef_lexer::{Hooks, Scopes, TokenKind, lex_with};

fn type_names(source: &str) -> Vec<&str> {
    lex_with(source, Scopes::default())
        .inspect(|token| assert!(!token.is_error(), "{token:?}"))
        .filter(|token| token.kind == TokenKind::TypeName)
        .map(|token| token.text(source))
        .collect()
}

#[test]
fn a_name_is_a_type_only_after_its_typedef() {
    assert_eq!(type_names("a * b; typedef int a; a * b; ab * b;"), ["a"]);
}

#[test]
fn each_declarator_declares_a_name() {
    let source = "typedef int a /* one */, *b[n], (*c)(int *p);\r\na b c n p";
    assert_eq!(type_names(source), ["a", "b", "c"]);
}

#[test]
fn members_and_tags_are_not_declared() {
    assert_eq!(type_names("typedef struct tag { int x; } point; tag x point"), ["point"]);
}

#[test]
fn a_typedef_ends_with_its_block() {
    assert_eq!(type_names("typedef int a; { typedef a b; typedef int a; b } a b"), ["a", "b", "a"]);
}

#[test]
fn a_parser_can_change_the_state_between_tokens() {
    let mut lexer = lex_with("size size size", Scopes::default());
    assert_eq!(lexer.next().unwrap().kind, TokenKind::Identifier);
    lexer.state_mut().declare("size");
    assert_eq!(lexer.next().unwrap().kind, TokenKind::TypeName);
    assert!(lexer.into_state().is_type("size"));
}
