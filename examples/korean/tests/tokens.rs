//! The tokens of small programs.

use korean_lexer::TokenKind::*;
use korean_lexer::lex;

fn errors(source: &str) -> Vec<(&str, std::string::String)> {
    lex(source).filter_map(|token| Some((token.text(source), token.error()?.to_string()))).collect()
}

#[test]
fn a_word_is_read_whole() {
    for word in ["참새", "참거짓", "없음일", "일요일", "거", "참ㅋ"] {
        assert_eq!(errors(word), [(word, "unknown word".into())]);
    }
}

#[test]
fn lexing_goes_on_after_an_unknown_character() {
    let tokens: Vec<_> = lex("참€7거짓").map(|token| (token.kind, token.span())).collect();
    assert_eq!(tokens, [(True, 0..3), (Errortoken, 3..6), (Errortoken, 6..7), (False, 7..13)]);
}

#[test]
fn an_open_quote_spoils_only_its_line() {
    assert_eq!(
        errors("'값\r\n참 \"글\n거짓"),
        [("'값", "unterminated name".into()), ("\"글", "unterminated string".into())]
    );
}

#[test]
fn decomposed_hangul_is_named_as_the_cause() {
    let word = "\u{110e}\u{1161}\u{11b7}";
    assert_eq!(errors(word), [(word, "decomposed Hangul: save the file as NFC".into())]);
}
