//! The tokens of small pages.

use html_lexer::{TokenKind::*, lex, lex_bytes};

#[test]
fn kinds() {
    let page = "<!doctype html><?a?><?xml?><p a=b / c/>d</p>";
    let tag = [StartTag, Name, Equals, Value, Slash, Name, SelfClose];
    assert_eq!(
        lex(page).map(|token| token.kind).collect::<Vec<_>>(),
        [&[Doctype, Instruction, Comment][..], &tag, &[Text, EndTag, Close]].concat()
    );
}

#[test]
fn latin_1_is_text_like_any_other() {
    let tokens = lex_bytes(b"\xe9<a b='\xe9'><!--\xe9-->").map(|token| (token.kind, token.span()));
    assert_eq!(
        tokens.filter(|(_, span)| span.len() != 1).collect::<Vec<_>>(),
        [(StartTag, 1..3), (Value, 6..9), (Comment, 10..18)]
    );
}

#[test]
fn a_page_may_not_end_inside_a_tag() {
    for page in ["<a", "<a b='>", "<style></style ", "<?a"] {
        assert!(lex(page).last().unwrap().is_error(), "{page:?}");
    }
}
