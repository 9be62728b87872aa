use lexgen_runtime::{Level, Reason};
use tour::hooked::{self, Types};
use tour::script::{lex, lex_bytes};

#[test]
fn utf8_gives_the_tokens_of_the_string() {
    for source in crate::SOURCES {
        for level in Level::available() {
            assert!(lex_bytes(source.as_bytes()).with_level(level).eq(lex(source)), "{source:?}");
        }
    }
}

#[test]
fn bad_bytes_are_errors_in_every_mode() {
    let source = b"a\xff (\xe2\x82) \"x\xc0y\" 'p\xffq'";
    let errors = lex_bytes(source).filter_map(|token| token.error());
    let errors = Vec::from_iter(errors.map(|error| (error.reason(), error.span())));
    assert_eq!(errors, [1..2, 4..6, 10..11, 14..19].map(|span| (Reason::InvalidUtf8, span)));
}

#[test]
fn hooks_run_on_bytes() {
    let last = hooked::lex_bytes_with(b"@a \xff a", Types::default()).last();
    assert_eq!(last.unwrap(), hooked::TokenKind::Type);
}
