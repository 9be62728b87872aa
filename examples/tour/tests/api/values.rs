//! `%value`, `%derive` and `%names keep`.

use std::collections::HashSet;

use lexgen_runtime::Reason;
use tour::scanned::{Runs, TokenKind, TokenValue, lex_bytes_with, lex_with, stream_with};

const SOURCE: &str = "7 0xff é x \"a b\" 256 \"\t\" not";

#[test]
fn each_token_has_a_value_or_an_error_with_its_span() {
    let shown = lex_with(SOURCE, Runs(0)).map(|token| match token.value(SOURCE) {
        Ok(value) => format!("{value:?}"),
        Err(error) => format!("{:?} {error}", error.span()),
    });
    let expected = [
        "INT(7)",
        "HEX(255)",
        "7..9 unexpected character `é`",
        "NAME(\"x\")",
        "TEXT(\"a b\")",
        "18..21 invalid INT: number too large to fit in target type",
        "22..25 invalid TEXT: a tab must be escaped",
        "NOT_",
        "EOF",
    ];
    assert_eq!(Vec::from_iter(shown), expected);
}

#[test]
fn an_error_tells_which_sort_it_is() {
    let errors = Vec::from_iter(lex_with("? \"\t\"", Runs(0)).values().filter_map(Result::err));
    let causes = errors.iter().map(|it| (it.lex_error().map(|it| it.reason()), it.failure()));
    let expected =
        [(Some(Reason::UnexpectedCharacter), None), (None, Some("a tab must be escaped"))];
    assert_eq!(Vec::from_iter(causes), expected);
}

#[test]
fn every_interface_gives_the_same_values() {
    let expected = lex_with(SOURCE, Runs(0)).map(|token| (token.value(SOURCE), token.span()));
    let (expected, bytes) = (Vec::from_iter(expected), SOURCE.as_bytes());
    assert!(lex_with(SOURCE, Runs(0)).spanned_values().eq(expected.clone()));
    assert!(lex_bytes_with(bytes, Runs(0)).spanned_values().eq(expected.clone()));
    let of_bytes = lex_bytes_with(bytes, Runs(0)).map(|token| (token.value(bytes), token.span()));
    assert!(of_bytes.eq(expected.clone()));

    let mut stream = stream_with(Runs(0));
    stream.feed(bytes).unwrap();
    stream.finish();
    assert!(
        stream
            .tokens()
            .map(|(token, text)| (token.value_of(text), token.span()))
            .eq(expected.clone())
    );

    let triple =
        |(value, span): (Result<_, _>, std::ops::Range<_>)| Ok((span.start, value?, span.end));
    assert!(lex_with(SOURCE, Runs(0)).values().eq(expected.into_iter().map(triple)));
}

#[test]
fn a_value_has_its_kind_and_the_traits_asked_for() {
    let values = HashSet::from([TokenValue::INT(1), TokenValue::INT(1), TokenValue::NOT]);
    assert_eq!(values.len(), 2);
    assert_eq!(TokenValue::NAME("x").kind(), TokenKind::NAME);
    assert_eq!(TokenValue::NOT.to_string(), "`!`");
}

#[test]
fn variants_keep_their_names() {
    use TokenKind::{ALL, EOF, NOT, NOT_, r#fn};
    let kinds = lex_with("! not all fn", Runs(0)).map(|token| token.kind);
    assert_eq!(Vec::from_iter(kinds), [NOT, NOT_, ALL, r#fn, EOF]);
    assert_eq!(TokenKind::ALL_[ALL as usize].name(), "ALL");
}
