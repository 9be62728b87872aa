use tour::script::lex;

#[test]
fn lossless_pieces_are_every_token_and_the_text_between() {
    for source in crate::SOURCES {
        let pieces = Vec::from_iter(lex(source).lossless());
        assert_eq!(String::from_iter(pieces.iter().map(|(_, span)| &source[span.clone()])), source);
        let tokens = pieces.into_iter().filter_map(|(kind, span)| Some((kind?, span)));
        assert!(tokens.eq(lex(source).with_hidden().spanned()), "{source:?}");
    }
}
