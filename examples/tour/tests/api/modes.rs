use lexgen_runtime::{MAX_DEPTH, Reason};
use tour::script::TokenKind::*;
use tour::script::{Mode, lex};

#[test]
fn a_change_starts_right_after_the_last_token() {
    for peeks in [false, true] {
        let mut lexer = lex("a:\n  say (\"1\n  b\nc");
        lexer.nth(4);
        peeks.then(|| lexer.peek());
        lexer.push_mode(Mode::Raw).unwrap();
        assert_eq!(lexer.next().map(|token| (token.kind, token.span())), Some((Text, 8..12)));
        lexer.pop_mode();
        // The peeked bracket was never opened, so the line ends.
        assert_eq!(Vec::from_iter(lexer), [Newline, Name, Newline, Dedent, Name]);
    }
}

#[test]
fn brackets_outlast_a_pushed_mode() {
    let mut lexer = lex("(x)\n)\n");
    lexer.next();
    lexer.push_mode(Mode::Raw).unwrap();
    lexer.next();
    lexer.pop_mode();
    assert_eq!(Vec::from_iter(lexer), [Rpar, Newline]);
}

#[test]
fn a_pushed_mode_must_be_left_but_a_switched_one_need_not() {
    let (mut pushed, mut switched) = (lex("a b"), lex("a b"));
    pushed.next();
    pushed.push_mode(Mode::Raw).unwrap();
    let error = pushed.find_map(|token| token.error()).unwrap();
    assert_eq!((error.reason(), error.opened()), (Reason::UnclosedMode("_raw"), Some(1)));

    switched.switch_mode(Mode::Raw);
    switched.pop_mode();
    assert_eq!(Vec::from_iter(switched), [Text]);
}

#[test]
fn a_push_past_the_limit_is_an_error() {
    let mut lexer = lex("a");
    (0..MAX_DEPTH).for_each(|_| lexer.push_mode(Mode::Field).unwrap());
    assert_eq!(lexer.push_mode(Mode::Raw).unwrap_err().reason(), Reason::ModesTooDeep);
    assert_eq!(lexer.mode(), Mode::Field);
}
