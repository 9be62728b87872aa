//! What a parser does at every token costs a bounded number of steps, however far in it is.

use lexgen_runtime::{Lexer, Modal};

use crate::{Number, with_tables};

impl Modal for Number {
    type Mode = u16;
    const ALL_MODES: &[u16] = &[0, 1];
}

const DIRECT: &str = "WORD /[a-z]+/\nOPEN '('\nCLOSE ')'\n%skip ' '\n";
const INNER_MODE: &str =
    "%mode inner\nWORD /[a-z]+/\nOPEN '(' -> push inner\nCLOSE ')' -> pop\n%skip ' '";

/// Something that a parser does before each token. It gives the steps taken by any other lexer.
type Habit = fn(&mut Lexer<Number>) -> u64;

/// Checks `habit` where tokens come straight from the lanes, and where they come in batches.
#[track_caller]
fn assert_linear(habit: Habit) {
    let batched = DIRECT.replace("'('", "'(' -> push inner") + INNER_MODE;
    for rules in [DIRECT, &batched] {
        let [short, long] = with_tables(rules, |tables| {
            // The shorter text is two blocks of the lanes, and several batches.
            [200, 1000].map(|count| {
                let text = format!("{0} ({0}) ", "a".repeat(18)).repeat(count);
                let (mut lexer, mut steps) = (Lexer::new(tables, &text), 0);
                for _ in 0..4 * count {
                    steps += habit(&mut lexer);
                    lexer.next().unwrap();
                }
                steps + lexer.work().steps
            })
        });
        assert!(long <= 8 * short, "{short} steps, then {long}, with\n{rules}");
    }
}

fn peek(lexer: &mut Lexer<Number>, depth: usize) -> u64 {
    lexer.peek_nth(depth);
    0
}

fn try_ahead(lexer: &mut Lexer<Number>, count: usize) -> u64 {
    let checkpoint = lexer.checkpoint();
    lexer.nth(count);
    lexer.rewind(&checkpoint);
    0
}

#[test]
fn peeking_to_any_depth() {
    assert_linear(|lexer| peek(lexer, 3));
    assert_linear(|lexer| peek(lexer, 300));
    assert_linear(|lexer| peek(lexer, usize::MAX));
}

#[test]
fn rewinding() {
    assert_linear(|lexer| try_ahead(lexer, 2));
    assert_linear(|lexer| try_ahead(lexer, 30));
}

/// Such peeks never let a batch run out, so its anchor must be moved on for them.
#[test]
fn running_a_copy_after_peeks() {
    assert_linear(|lexer| {
        lexer.peek_nth(3);
        let mut copy = lexer.clone();
        copy.nth(20);
        copy.work().steps - lexer.work().steps
    });
}

#[test]
fn changing_the_mode_after_peeks() {
    assert_linear(|lexer| {
        lexer.peek_nth(3);
        lexer.switch_mode(lexer.mode());
        0
    });
}
