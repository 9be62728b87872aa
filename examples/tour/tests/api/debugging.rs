//! What `Debug` prints.

use tour::script::{lex, relexer, stream};

#[test]
fn lexers_print_briefly() {
    let mut lexer = lex("one two");
    lexer.next();
    lexer.peek();
    assert_eq!(format!("{lexer:?}"), "Lexer { offset: 3, .. }");
    assert_eq!(format!("{:?}", relexer("")), "Relexer { len: 0, .. }");
    assert_eq!(format!("{:?}", stream()), "Stream { .. }");
}

#[test]
fn tokens_print_what_their_methods_give() {
    let tokens = lex("a ? #").with_hidden().take(3).map(|token| format!("{token:?}"));
    let expected = [
        "Token { kind: Name, span: 0..1 }",
        "Token { kind: Errortoken, span: 2..3, is_error: true }",
        "Token { kind: Comment, span: 4..5, is_hidden: true }",
    ];
    assert_eq!(Vec::from_iter(tokens), expected);
}
