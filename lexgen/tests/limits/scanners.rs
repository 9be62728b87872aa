//! The step count sees each scanner, and text that defeats the lanes still takes linear time.

use lexgen_runtime::{Lexer, Work};

use crate::linear::assert_linear_from;
use crate::{Number, with_tables};

/// Longer than a block of the lanes, within which even quadratic work would be bounded.
const OVER_A_BLOCK: usize = 5000;

const WORDS: &str = "WORD /[a-z]+/\n%skip ' '\n";

fn work(rules: &str, text: &str) -> Work {
    with_tables(rules, |tables| {
        let mut lexer = Lexer::<Number>::new(tables, text);
        lexer.by_ref().for_each(drop);
        lexer.work()
    })
}

/// Checks a run of `unit`, on which the count that `path` picks must be above a few.
#[track_caller]
fn assert_linear_through(path: fn(Work) -> u32, rules: &str, [start, unit]: [&str; 2]) {
    let work = work(rules, &(start.to_owned() + &unit.repeat(OVER_A_BLOCK / unit.len())));
    assert!(path(work) > 3, "the text misses its path: {work:?}");
    assert_linear_from(OVER_A_BLOCK, rules, [start, unit, ""]);
}

#[test]
fn the_lanes_count_their_steps() {
    let text = "ab ".repeat(OVER_A_BLOCK);
    let work = work(WORDS, &text);
    assert!(work.direct_runs > 0 && work.serial_scans + work.matcher_turns < 5, "{work:?}");
    assert!(work.steps >= text.len() as u64, "{work:?}");
}

#[test]
fn the_serial_scanner_counts_its_steps() {
    let text = "ab ".repeat(150) + "c";
    let work = work(WORDS, &text);
    assert_eq!(work.joined_seams + work.broken_seams + work.matcher_turns, 0, "{work:?}");
    assert!(work.steps >= text.len() as u64, "{work:?}");
}

#[test]
fn the_matcher_counts_its_steps() {
    // The scanners give up on each of these after one block.
    for (rules, start, end) in [(WORDS, "", ""), ("C '/*' .. '*/' nested", "/*", "*/")] {
        let text = [start, &"a".repeat(10 * OVER_A_BLOCK), end].concat();
        let work = work(rules, &text);
        assert!(work.joined_seams + work.broken_seams < 16, "{work:?}");
        assert!(work.steps >= text.len() as u64, "{work:?}");
    }
}

#[test]
fn lanes_that_never_fall_into_step() {
    // A lane that starts inside a string takes each closing quote for an opening one. Where all do
    // so, they agree with each other, and their seams are joined.
    let strings = "STRING /'[^']*'/\nWORD /[a-z]+/\n%skip /[ \\n]+/";
    assert_linear_through(|work| work.serial_scans, strings, ["", "'ab\ncd\nef' "]);
    assert_linear_through(|work| work.broken_seams, "A /[a-z]{7}/", ["", "a"]);
}

#[test]
fn a_broken_seam_has_no_gap_to_read() {
    let rules = "A /[a-z]{7}/\nB /[a-z]{7}/ at new-line";
    assert_linear_through(|work| work.broken_seams, rules, ["", "a"]);
}

#[test]
fn a_redo_at_every_token() {
    assert_linear_through(|work| work.redone, "A 'a'\nLONG /a{3}b/", ["", "a"]);
    assert_linear_through(|work| work.redone, "C '(' .. ')' nested", ["", "((((((()))))))"]);
}

#[test]
fn a_redo_after_every_run_of_direct_tokens() {
    let rules = "A /[ab]/\nLONG /b-+>/\nDASH '-'";
    assert_linear_through(|work| work.direct_runs.min(work.redone), rules, ["", "aaaaaaaab--"]);
}

#[test]
fn tokens_that_span_lanes_and_blocks() {
    for length in [600, 4200] {
        assert_linear_from(2 * OVER_A_BLOCK, WORDS, ["", &("a".repeat(length) + " "), ""]);
    }
}

#[test]
fn a_long_run_of_blanks() {
    assert_linear_from(OVER_A_BLOCK, WORDS, ["a", " ", "b"]);
}
