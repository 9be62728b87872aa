//! The stack stays small, and nesting stops at its limit.

use lexgen_runtime::{MAX_DEPTH, Reason};

use crate::{lex, with_tables};

/// Room for a debug build's frames, and for nothing that grows with the input.
const SMALL_STACK: usize = 128 << 10;

/// The length of each token, and the reason of each error, as lexed on a small stack.
fn lex_on_a_small_stack(rules: &str, text: &str) -> (Vec<usize>, Vec<String>) {
    with_tables(rules, |tables| {
        let tokens = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(SMALL_STACK);
            thread.spawn_scoped(scope, || lex(tables, text)).unwrap().join().unwrap()
        });
        let errors = tokens.iter().filter_map(|token| token.error_in(tables));
        let reasons = errors.map(|error| error.reason().to_string()).collect();
        (tokens.iter().map(|token| token.span().len()).collect(), reasons)
    })
}

#[test]
fn a_huge_token_is_one_token() {
    for piece in ["ab", "~'", "é한"] {
        let text = format!("'{}'", piece.repeat(100_000));
        assert_eq!(lex_on_a_small_stack("TEXT /'([^'~]|~.)*'/", &text).0, [text.len()]);
    }
    let text = "/*".repeat(50_000) + &"*/".repeat(50_000);
    assert_eq!(lex_on_a_small_stack("C '/*' .. '*/' nested", &text).0, [text.len()]);
}

#[test]
fn a_huge_unmatched_run_is_one_error() {
    let text = "?€".repeat(50_000);
    let (lengths, reasons) = lex_on_a_small_stack("%unmatched join\nA /a/", &text);
    assert_eq!(
        (lengths, reasons),
        (vec![text.len()], vec![Reason::UnexpectedCharacter.to_string()])
    );
}

#[test]
fn many_skips_in_a_row_are_a_loop() {
    let text = "; a\n".repeat(50_000) + "word";
    assert_eq!(lex_on_a_small_stack("%skip /;[^\\n]*\\n/\nWORD /[a-z]+/", &text).0, [4]);
}

#[test]
fn one_level_past_the_limit_is_one_error() {
    let nested = |depth: usize| "(".repeat(depth) + &")".repeat(depth);
    let stairs = |depth: usize| (0..=depth).map(|width| " ".repeat(width) + "a\n").collect();
    let check = |rules: &str, text: fn(usize) -> String, reason: Reason| {
        assert_eq!(lex_on_a_small_stack(rules, &text(MAX_DEPTH)).1, [""; 0]);
        assert_eq!(lex_on_a_small_stack(rules, &text(MAX_DEPTH + 1)).1, [reason.to_string()]);
    };
    check("L '(' -> push main\nR ')' -> pop", nested, Reason::ModesTooDeep);
    check("%brackets L R\nL '('\nR ')'\nA /a/", nested, Reason::BracketsTooDeep);
    check("%indent I D after N\nN '\\n'\nA 'a'\n%skip / +/", stairs, Reason::IndentationTooDeep);
}
