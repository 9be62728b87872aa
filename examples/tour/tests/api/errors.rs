use tour::script::{Token, lex};

#[test]
fn errors_name_the_cause_and_the_places() {
    for (source, message, span, opened) in [
        ("a \\", "unexpected character `\\`", 2..3, None),
        ("a \0", "unexpected character `\\0`", 2..3, None),
        ("a 😀", "unexpected character `😀`", 2..6, None),
        ("a \u{202e}", "unexpected character `\\u{202e}`", 2..5, None),
        ("a 'bc", "unclosed CHARS", 2..5, Some(2)),
        ("a \"bc", "the input ends inside an unclosed string", 5..5, Some(2)),
        ("a\n  b\n c", "this dedent matches no outer indentation", 7..7, None),
        ("(007)", "a number cannot start with 0", 1..4, None),
    ] {
        let error = lex(source).map(Token::into_result).find_map(Result::err).unwrap();
        assert_eq!((&*error.to_string(), error.span(), error.opened()), (message, span, opened));
    }
}

#[test]
fn only_error_tokens_have_an_error() {
    for token in crate::SOURCES.into_iter().flat_map(|source| lex(source).with_hidden()) {
        assert_eq!(token.error().is_some(), token.is_error());
    }
}
