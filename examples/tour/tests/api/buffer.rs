use tour::hooked::{self, Types};
use tour::script::{TokenBuffer, lex, lex_bytes};

#[test]
fn a_reused_buffer_holds_what_the_iterator_yields() {
    let long = [65_534, 65_535, 65_536].map(|n| format!("{0} ? #{0}\n", "x".repeat(n))).concat();
    let mut buffer = TokenBuffer::new();
    for source in [long.as_str()].into_iter().chain(crate::SOURCES) {
        buffer.fill(lex(source).with_hidden()).unwrap();
        assert!(buffer.iter().eq(lex(source).with_hidden()));
        for (index, token) in buffer.iter().enumerate() {
            assert_eq!((buffer.get(index), buffer.kind(index)), (Some(token), Some(token.kind)));
        }
        assert_eq!(buffer.get(buffer.len()), None);
    }
}

#[test]
fn a_token_takes_eight_bytes() {
    let mut buffer = TokenBuffer::new();
    buffer.fill(lex(&crate::SOURCES[1].repeat(50))).unwrap();
    buffer.shrink_to_fit();
    assert_eq!(buffer.allocated_bytes(), 8 * buffer.len());
}

#[test]
fn a_borrowed_lexer_gives_its_peeked_token_and_keeps_its_state() {
    let mut lexer = hooked::lex_with("@a a", Types::default());
    let (first, mut buffer) = (lexer.peek(), hooked::TokenBuffer::new());
    buffer.fill(&mut lexer).unwrap();
    assert_eq!((buffer.get(0), buffer.kind(1)), (first, Some(hooked::TokenKind::Type)));
    assert_eq!(lexer.state().0, ["a"]);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn four_gibibytes_are_refused() {
    // Pages of zeros that are never read take no memory.
    let error = TokenBuffer::new().fill(lex_bytes(&vec![0; 1 << 32])).unwrap_err();
    assert!(error.to_string().starts_with("the source has 4294967296 bytes"), "{error}");
}
