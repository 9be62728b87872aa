//! Faults that long random runs found, each in its smallest form.

use std::path::Path;

use lexgen::internals::Options;
use lexgen::internals::plan::Plan;
use lexgen_runtime::{Level, Lexer};

use crate::in_memory::{Number, analyze, lex, plain};
use crate::support::loading::assert_one_error;
use crate::support::runtime::{RUNTIME, scratch_with_runtime};
use crate::support::{generate, succeed};
use crate::tally::Tally;

fn plan(file: &str) -> Plan {
    analyze(Path::new("Tokens"), file, &Options::default()).unwrap().plan.unwrap()
}

/// The names of the tokens' kinds.
fn kinds(file: &str, input: impl AsRef<[u8]>) -> String {
    let analysis = analyze(Path::new("Tokens"), file, &Options::default()).unwrap();
    analysis.plan.as_ref().unwrap().with_tables(|tables| {
        let tokens = Lexer::<Number, _>::over_bytes(tables, input.as_ref(), ());
        let names = tokens.map(|token| &*analysis.grammar.kinds[plain(token).kind].name);
        Vec::from_iter(names).join(" ")
    })
}

#[test]
fn a_zero_width_rule_cannot_loop_by_popping_its_own_waiting_push() {
    let plan = plan("Z '' first -> push main next-line, pop");
    let tokens = lex::<Tally>(&plan, "", Level::best(), true, 10);
    // The rule, then the unclosed mode.
    assert_eq!(Vec::from_iter(tokens.iter().map(|token| token.is_error)), [false, true]);
}

#[test]
fn a_rewind_keeps_a_peek_that_made_calls_early() {
    // `allows` holds for the `c`s only before `note` has seen them.
    let plan = plan("%skip 'cc' if allows -> call note\nA 'a' if allows\nB /[a-c]/");
    plan.with_tables(|tables| {
        let mut lexer = Lexer::<Number, _>::with_state(tables, "cca", Tally::default());
        let (peeked, checkpoint) = (lexer.peek(), lexer.checkpoint());
        assert!(peeked.unwrap().span() == (2..3) && !lexer.state().allows("cc"));
        lexer.rewind(&checkpoint);
        assert_eq!(lexer.next(), peeked);
    });
}

#[test]
fn a_peek_tells_apart_calls_of_zero_width_at_one_offset() {
    // Asking `allows` for `B` makes the call of `A` early, and that of `C` looks just like it.
    let plan = plan("A '' -> call note\nB '' if allows\nC '' at end -> call note\nX /x/");
    plan.with_tables(|tables| {
        let [peeking, plain] = [Some(2), None].map(|depth| {
            let mut lexer = Lexer::<Number, _>::with_state(tables, "", Tally::default());
            depth.and_then(|depth| lexer.peek_nth(depth));
            (lexer.by_ref().count(), lexer.into_state())
        });
        assert_eq!(peeking, plain);
    });
}

#[test]
fn a_rewind_drops_a_peek_that_passed_over_tokens_now_wanted() {
    plan("H 'h' -> hidden\nA /a/").with_tables(|tables| {
        let mut lexer = Lexer::<Number, _>::with_state(tables, "ha", Tally::default());
        lexer.peek();
        let (checkpoint, mut lexer) = (lexer.checkpoint(), lexer.with_hidden());
        lexer.rewind(&checkpoint);
        assert!(lexer.next().unwrap().is_hidden());
    });
}

#[test]
fn looking_ahead_does_not_pass_a_byte_order_mark() {
    // Long enough for tokens to come straight from the lanes.
    let text = format!("\u{feff}{}", "a".repeat(600));
    plan("A /a/").with_tables(|tables| {
        let mut lexer = Lexer::<Number>::new(tables, &text);
        lexer.peek();
        assert_eq!(lexer.offset(), 0);
        // This goes back to the last token yielded, of which there is none.
        assert_eq!(lexer.with_hidden().offset(), 0);
    });
}

#[test]
fn a_long_run_of_blanks_can_start_a_token() {
    let plan = plan("%skip / +/\nA /#[^;]*;/\nB / *é/");
    let text = format!("#{};{}é", "a".repeat(70), " ".repeat(40));
    let tokens = lex::<Tally>(&plan, &text, Level::best(), false, 10);
    assert_eq!(Vec::from_iter(tokens.into_iter().map(|token| token.span)), [0..72, 72..114]);
}

#[test]
fn an_indent_does_not_cover_hidden_blanks_that_are_not_wanted() {
    let plan = plan("%indent IN OUT after NL\nNL '\\n'\nBLANK / +/ -> hidden\nA /a/");
    let tokens = lex::<Tally>(&plan, "a\n  a\n", Level::best(), false, 3);
    assert_eq!(Vec::from_iter(tokens.into_iter().map(|token| token.span)), [0..1, 1..2, 4..4]);
}

#[test]
fn a_lazy_match_ends_where_its_test_first_passes() {
    let plan = plan("A /ab??/ not before 'cc'\nB /[b ]/");
    let tokens = lex::<Tally>(&plan, " ab ", Level::best(), false, 10);
    assert_eq!(tokens[1].span, 1..2);
}

#[test]
fn a_blank_is_not_skipped_for_a_mode_that_was_only_guessed() {
    // The scanner takes each `x` for an `X`, and enters `inner` only at the `a`.
    let plan = plan(
        "%skip ' '\nGO 'x' before ' ab' -> switch inner\nX 'x'\nHOP '' before 'a' -> switch inner\n\
         %mode inner\nSPACE ' '\nWORD /[a-z]+/",
    );
    let tokens = lex::<Tally>(&plan, "x x ab ab ", Level::best(), false, 4);
    assert_eq!(
        Vec::from_iter(tokens.into_iter().map(|token| token.span)),
        [0..1, 2..3, 3..4, 4..6]
    );
}

#[test]
fn a_lane_may_start_inside_a_character_in_the_state_of_a_blank() {
    // With no line ends, lanes start anywhere, in a state learnt at a broken seam.
    let plan = plan("%skip ' '\nWORD /é+/\nQUOTED /'[^']*'/");
    for period in 10..30 {
        let word = |index: usize| match index % 3 {
            0 => format!("'{}'", "é".repeat(index % period)),
            length => "é".repeat(length),
        };
        let words = Vec::from_iter((0..3000).map(word));
        let text = words.join(" ");
        let tokens = lex::<Tally>(&plan, &text, Level::best(), false, text.len());
        let found = tokens.into_iter().map(|token| text.get(token.span));
        assert!(found.eq(words.iter().map(|word| Some(word.as_str()))), "period {period}");
    }
}

#[test]
fn a_gap_is_not_read_up_to_a_broken_seam() {
    let plan = plan("WORD /[a-z]+/\nTEXT /'[^']*'/\nNEAR '#' at token-end\n%skip ' '");
    // Lanes that start inside the quotes take the text for words.
    let text = format!("a '{}'#{}", "b ".repeat(300), " c".repeat(300));
    let tokens = lex::<Tally>(&plan, &text, Level::best(), false, text.len());
    let kinds = Vec::from_iter(tokens.iter().map(|token| token.kind));
    assert_eq!(kinds, [&[0, 1, 2][..], &[0; 300]].concat());
}

#[test]
fn a_line_starts_after_crlf() {
    let plan = plan("NEWLINE /\\r?\\n/\nFIRST /a+/ at line-start\nOTHER /[ab]+/");
    let tokens = lex::<Tally>(&plan, "b\r\na\r\na", Level::best(), false, 10);
    assert_eq!(Vec::from_iter(tokens.iter().map(|token| token.kind)), [2, 0, 1, 0, 1]);
}

#[test]
fn a_hook_in_any_case_raises_no_lint() {
    let scratch = scratch_with_runtime(&[]);
    let tokens = scratch.write("Tokens", "A /a/ if isType -> call a__b");
    scratch.write("lib.rs", generate(&tokens));
    let arguments =
        format!("--edition 2024 --crate-type lib --emit metadata -D warnings {RUNTIME} lib.rs");
    succeed(&mut scratch.command("rustc", &arguments));
}

#[test]
fn a_scanned_match_stands_though_its_hook_changes_the_state() {
    // `allows` holds for "ab" only before `finish` has seen it, and the `&` is yielded in between.
    let plan = plan("J '&' -> join\nS 'ab' if allows -> scan finish\nB /[ab]/");
    let tokens = lex::<Tally>(&plan, "&ab", Level::best(), false, 10);
    assert_eq!(Vec::from_iter(tokens.into_iter().map(|token| token.span)), [0..1, 1..3]);
}

#[test]
fn a_zero_width_rule_fires_again_only_after_a_seek_that_moves() {
    plan("Z '' before 'a'\nA /a/").with_tables(|tables| {
        let mut lexer = Lexer::<Number>::new(tables, "a");
        let spans = [(); 3].map(|()| {
            lexer.seek(0).unwrap();
            lexer.next().unwrap().span()
        });
        assert_eq!(spans, [0..0, 0..1, 0..0]);
    });
}

#[test]
fn a_gap_is_not_read_up_to_a_candidate_with_no_start() {
    let file = "%skip ' '\nTEXT /'[^']*'/\nWORD /[a-z]+/\nINDEX '[' at token-end";
    for words in 0..20 {
        let input = format!("{}'{}' ", "a ".repeat(words), "b ".repeat(40)).repeat(20);
        assert_eq!(kinds(file, input).matches("TEXT").count(), 20);
    }
}

const LAYOUT: &str = "%layout OPEN NEXT CLOSE\n%skip /[ \\n]+/\nDO 'do' -> open-block\nA 'a'\n";

#[test]
fn a_pop_closes_the_blocks_of_every_bracket_and_mode_that_it_leaves() {
    let file = format!(
        "{LAYOUT}%brackets L R\nL '('\nR ')'\nIN '<' -> push main\nOUT '>' -> pop\nFAR '!' -> pop, pop"
    );
    assert_eq!(kinds(&file, "<do a(>"), "IN DO OPEN A L CLOSE OUT");
    assert_eq!(kinds(&file, "<do a<!"), "IN DO OPEN A IN CLOSE FAR");
}

#[test]
fn the_wait_of_a_zero_width_rule_ends_at_the_very_next_token() {
    let file = "Z '' at start -> push body after A\nA /a/\n%mode body\nB 'a' -> pop";
    assert_eq!(kinds(file, "aa"), "Z A B");
}

#[test]
fn a_match_past_the_limit_on_modes_opens_no_block() {
    let file = format!("{LAYOUT}IN '<' -> push main\nBOTH '!' -> push main, open-block");
    assert!(kinds(&file, "<".repeat(1000) + "!a").ends_with("IN ERRORTOKEN A ERRORTOKEN"));
}

#[test]
fn columns_and_gaps_see_the_characters_that_rules_do() {
    let file = |input| format!("%input {input}\n{LAYOUT}%skip /[^ -~\\n]+/\nFIRST 'a' at new-line");
    for input in ["lossy", "bytes"] {
        assert_eq!(kinds(&file(input), b"do\xa9a\n   do"), "DO OPEN A NEXT DO OPEN CLOSE CLOSE");
    }
    assert_eq!(kinds(&file("bytes"), "a\u{2028}a"), "FIRST A");
}

#[test]
fn a_piece_of_a_token_cannot_open_a_block() {
    for piece in ["more", "join"] {
        let file = format!("{LAYOUT}B 'b' -> {piece}, open-block");
        assert_one_error(file, "open-block", "a piece of a token cannot open a block");
    }
}

#[test]
fn a_dropped_piece_does_not_hide_the_next_line_from_layout() {
    let file = format!("{LAYOUT}AT '@' -> more");
    assert_eq!(kinds(&file, "do a @\n   a"), "DO OPEN A NEXT A CLOSE");
}

#[test]
fn blocks_that_skipped_text_leaves_close_before_the_next_token() {
    let file = format!("{LAYOUT}IN '<' -> push main\n%skip '>' -> pop");
    assert_eq!(kinds(&file, "<do a>a a"), "IN DO OPEN A CLOSE A A");
}

#[test]
fn blocks_that_skipped_text_leaves_close_before_another_opens() {
    let file = format!("{LAYOUT}IN '<' -> push main\n%skip '>' -> pop");
    assert_eq!(kinds(&file, "<do do>a"), "IN DO OPEN DO CLOSE OPEN A CLOSE");
}

#[test]
fn an_opener_past_the_bracket_limit_opens_no_block() {
    let file = format!("{LAYOUT}%brackets L R\nL '(' -> open-block\nR ')'");
    assert_eq!(kinds(&file, "(".repeat(1001)).matches("OPEN").count(), 1000);
}

#[test]
fn a_pop_right_after_open_closes_the_block_on_the_same_line() {
    let text = format!("do {}", "a ".repeat(400));
    plan(LAYOUT).with_tables(|tables| {
        let mut lexer = Lexer::<Number, _>::with_state(tables, &text, Tally::default());
        lexer.push_mode(0).unwrap();
        assert_eq!(lexer.nth(1).unwrap().span(), 3..3);
        lexer.pop_mode();
        assert_eq!(Vec::from_iter(lexer.take(3).map(|token| token.span())), [3..4, 5..5, 5..6]);
    });
}
