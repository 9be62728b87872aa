//! The tokens of small pages.

use html_lexer::{TokenKind::*, lex, lex_bytes};

/// Compares the tokens' texts, with `|` between them.
#[track_caller]
fn check(expected: &str) {
    let page = expected.replace('|', "");
    assert!(!lex(&page).any(|token| token.is_error()));
    let texts: Vec<_> = lex(&page).map(|token| token.text(&page)).collect();
    assert_eq!(texts, expected.split('|').map(str::trim).collect::<Vec<_>>());
}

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
fn attributes() {
    check("<a| b| =| '>'|c|=|/d/|>");
    check("<a| =b|/|=c|=|=|>");
}

#[test]
fn a_comment_ends_at_its_first_closer_or_with_the_page() {
    check("<!-->|<!--->|<!--!>--!>|<!--a--->|b-->|<!--<c>");
}

#[test]
fn raw_text_ends_at_its_own_end_tag_in_any_case() {
    check("<Title|>|<b></style></titles>|</TITLE|>|<titles|>|<b|>");
    check("<plaintext|>|</plaintext>");
}

#[test]
fn a_comment_in_a_script_may_hold_another_script() {
    check("<script|>|<!--<script></script>-->|</script|>");
    check("<script|>|<!--|</script|>");
    check("<script|>|<!--><script>|</script|>");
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
