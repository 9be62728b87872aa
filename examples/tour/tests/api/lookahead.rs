use tour::hooked::{Mode, TokenKind, Types, lex_with};
use tour::script::lex;

#[test]
fn peeking_changes_nothing() {
    for source in crate::SOURCES {
        let (mut plain, mut peeking) = (lex(source), lex(source));
        for token in lex(source).map(Some).chain([None, None]) {
            assert_eq!([peeking.peek(), peeking.peek()], [token; 2]);
            assert_eq!((peeking.mode(), peeking.offset()), (plain.mode(), plain.offset()));
            assert_eq!([peeking.next(), plain.next()], [token; 2]);
        }
    }
}

#[test]
fn a_rewind_leads_from_any_token_to_any_other() {
    for (source, peeks) in crate::SOURCES.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let (tokens, mut lexer) = (Vec::from_iter(lex(source)), lex(source));
        let checkpoints = Vec::from_iter((0..=tokens.len()).map(|_| {
            peeks.then(|| lexer.peek());
            (lexer.checkpoint(), lexer.next()).0
        }));
        for from in &checkpoints {
            for (index, to) in checkpoints.iter().enumerate() {
                lexer.rewind(from);
                lexer.peek();
                lexer.rewind(to);
                assert_eq!(Vec::from_iter(&mut lexer), tokens[index..], "{source:?}");
            }
        }
    }
}

#[test]
#[should_panic = "another source"]
fn a_checkpoint_of_another_source_is_refused() {
    lex("a").rewind(&lex("a b").checkpoint());
}

#[test]
fn a_call_waits_until_its_token_is_yielded() {
    let mut lexer = lex_with("@a", Types::default());
    lexer.peek();
    assert!(lexer.state().0.is_empty());
    lexer.next();
    assert_eq!(lexer.state().0, ["a"]);
}

#[test]
fn calls_run_once_though_peeks_are_discarded_and_rewound() {
    let source = "@a a #b #c b d #d @e d #f";
    let mut lexer = lex_with(source, Types::default());
    for token in lex_with(source, Types::default()).map(Some).chain([None]) {
        lexer.peek();
        let checkpoint = lexer.checkpoint();
        lexer.nth(2);
        lexer.rewind(&checkpoint);
        lexer.peek();
        lexer.switch_mode(Mode::Inner);
        assert_eq!(lexer.next(), token);
    }
    assert_eq!(lexer.state().0, ["a", "b", "c", "d", "e", "f"]);
}

#[test]
fn a_change_of_state_reaches_a_peeked_token() {
    let mut lexer = lex_with("a", Types::default());
    assert_eq!(lexer.peek_kind(), Some(TokenKind::Name));
    lexer.state_mut().0.push("a".into());
    assert_eq!(lexer.peek_kind(), Some(TokenKind::Type));
}

#[test]
fn peeking_reads_nothing_twice() {
    let source = crate::SOURCES[1].repeat(20);
    let (mut plain, mut peeking) = (lex(&source), lex(&source));
    plain.by_ref().for_each(drop);
    while peeking.next_if(|_| true).is_some() {}
    assert!(plain.work().steps > 0);
    assert_eq!(peeking.work().steps, plain.work().steps);
}
