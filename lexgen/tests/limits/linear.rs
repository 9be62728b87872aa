//! Steps and memory grow in proportion to the input, through every interface.

use lexgen_runtime::tables::Tables;
use lexgen_runtime::{Lexer, Reason, Relexer, Stream, TokenBuffer};

use crate::{Number, lex, memory, with_tables};

/// Lexes a text, and gives the number of tokens and of steps.
type Interface = fn(&Tables, &str) -> (usize, u64);

const INTERFACES: [(&str, Interface); 7] = [
    ("iterator", |tables, text| count(Lexer::new(tables, text))),
    ("bytes", |tables, text| count(Lexer::over_bytes(tables, text.as_bytes(), ()))),
    ("buffer", |tables, text| {
        let (mut buffer, mut lexer) = (TokenBuffer::<Number>::new(), Lexer::new(tables, text));
        buffer.fill(&mut lexer).unwrap();
        (buffer.len(), lexer.work().steps)
    }),
    ("whole stream", |tables, text| stream(tables, text, text.len())),
    ("stream of single bytes", |tables, text| stream(tables, text, 1)),
    ("peek", |tables, text| {
        let mut lexer = Lexer::<Number>::new(tables, text);
        (std::iter::from_fn(|| lexer.next_if(|_| true)).count(), lexer.work().steps)
    }),
    ("re-lexing", |tables, text| {
        let middle = text.len() / 2;
        let mut tokens = Relexer::<Number>::new(tables, &text[..middle], false);
        tokens.edit(middle..middle, text).unwrap();
        (tokens.len(), tokens.steps())
    }),
];

fn count(mut lexer: Lexer<Number>) -> (usize, u64) {
    (lexer.by_ref().count(), lexer.work().steps)
}

fn stream(tables: &Tables, text: &str, chunk_length: usize) -> (usize, u64) {
    let (mut stream, mut count) = (Stream::<Number>::new(tables), 0);
    for chunk in text.as_bytes().chunks(chunk_length) {
        stream.feed(chunk).unwrap();
        count += stream.tokens().count();
    }
    stream.finish();
    (count + stream.tokens().count(), stream.work().steps)
}

/// The length of the shorter text of a pair: enough for reading in vain to make the engine careful.
const SHORT: usize = 1000;

#[track_caller]
fn assert_linear(rules: &str, parts: [&str; 3]) {
    assert_linear_from(SHORT, rules, parts);
}

/// Checks a text of `start`, `length` bytes of `middle` and `end`, against one with ten times the run.
#[track_caller]
pub fn assert_linear_from(length: usize, rules: &str, [start, middle, end]: [&str; 3]) {
    with_tables(rules, |tables| {
        let run = middle.repeat(length.div_ceil(middle.len()));
        let texts = [1, 10].map(|times| [start, &run.repeat(times), end].concat());
        let counts = texts.each_ref().map(|text| lex(tables, text).len());
        for (name, interface) in INTERFACES {
            let [(short, short_bytes), (long, long_bytes)] =
                texts.each_ref().map(|text| memory::peak(|| interface(tables, text)));
            let case = format!("{name}, {middle:?} with\n{rules}\n");
            assert_eq!([short.0, long.0], counts, "{case}");
            assert!(long.1 <= 12 * short.1, "{case}{} steps, then {}", short.1, long.1);
            // A vector may have just doubled.
            let allowed = 20 * short_bytes;
            assert!(long_bytes <= allowed, "{case}{short_bytes} bytes, then {long_bytes}");
        }
    });
}

#[test]
fn unclosed_openers_and_repeated_errors() {
    assert_linear("C /\\/\\*([^*]|\\*+[^*\\/])*\\*+\\//\nOP /[*\\/]/\n%skip ' '", ["", "/* ", ""]);
    assert_linear("C '/*' .. '*/' nested", ["", "/* ", ""]);
    assert_linear("RULER /=+>/\nEQ '='", ["", "=", ""]);
    assert_linear("BRACED /<[^>]*>/", ["", "<", ""]);
    assert_linear("BRACED /«[^»]*»/", ["", "«", ""]);
    assert_linear("A /(aaa)+b/\nB /(aa)+c/", ["", "a", ""]);
}

#[test]
fn many_unclosed_openers_with_lexing_going_on_after_each() {
    let rules =
        "%unclosed opener\nTAG '<' .. '>'\nRAW /(?<n>#)/ .. '!{n}'\nC '(' .. ')' nested\nA /a+/";
    assert_linear(rules, ["", "<", ""]);
    assert_linear(rules, ["", "#", ""]);
    assert_linear(rules, ["(((((", "a", ")"]);
    let tokens = with_tables(rules, |tables| lex(tables, &"<".repeat(300)));
    let lengths = Vec::from_iter(tokens.iter().map(|token| token.span().len()));
    assert_eq!(lengths, [&[1; 256][..], &[44]].concat());
}

#[test]
fn long_runs_that_are_joined() {
    let rules = "%unmatched join\nBRACED /<[^>]*>/\nTEXT /&[a-z];/ -> join";
    for run in ["?", "€", "<", "&a", "&a;", "??&a;&b;"] {
        assert_linear(rules, ["", run, ""]);
    }
}

#[test]
fn look_ahead_of_any_length() {
    let rules = "A 'a' before /a*b/\nB /[ab]/";
    assert_linear(rules, ["", "a", "b"]);
    assert_linear(rules, ["", "a", ""]);
    assert_linear("A /a+/ not before /a*b/", ["", "a", "b"]);
    assert_linear("MARK '' before /a*b/\nB /[ab]/", ["", "a", "b"]);
}

#[test]
fn conditions_that_fail_at_every_length() {
    assert_linear("A /a+/ before 'b'", ["", "a", ""]);
    assert_linear("A /a+/ at end", ["", "a", "!"]);
}

#[test]
fn first_rules() {
    assert_linear("A /a+b/ first\nB 'a'", ["", "a", ""]);
    assert_linear("A 'a' first\nB /a+/", ["", "a", ""]);
    assert_linear("A 'é' first\nB /é+/", ["", "é", ""]);
}

#[test]
fn blanks_that_another_rule_extends() {
    assert_linear("%skip ' '\nA / +x/", ["", " ", ""]);
    assert_linear("%skip / +/\nA / [ .]*x/\nDOT '.'", ["", " .", ""]);
    assert_linear(
        "%indent IN OUT after NL\nNL '\\n'\n%skip ' '\nA / +x/\nB 'b'",
        ["b\n", " ", "b"],
    );
}

#[test]
fn deep_dedents_before_a_long_token() {
    let rules = "%indent IN OUT after NL\nNL '\\n'\n%skip / +/\nA /a+/ not before '!'";
    let stairs: String = (0..100).map(|depth| " ".repeat(depth) + "a\n").collect();
    let text = stairs + &"a".repeat(10 * SHORT);
    with_tables(rules, |tables| {
        for (name, interface) in INTERFACES {
            let (_, steps) = interface(tables, &text);
            assert!(steps < 10 * text.len() as u64, "{name}: {steps} steps");
        }
    });
}

const TAGGED: &str = "OPEN /<(?<tag>[a-z]+)>/ -> switch main\nTEXT /[a-z]+/ before '!{tag}'";

#[test]
fn captures() {
    assert_linear(TAGGED, ["<x>", "a", "!y"]);
    assert_linear("RAW /r(?<n>#*)'/ .. \"'{n}\"", ["r####'", "'###", ""]);
    assert_linear("RAW /#*(?<n>#*)'/ .. \"'{n}\"", ["", "#", ""]);
}

#[test]
fn what_failed_with_one_capture_is_tried_again_with_the_next() {
    let rules = "OPEN /<(?<tag>[a-z]+)>/ first -> switch main\nTEXT /a[a-z<>]+/ before '!{tag}'";
    let run = "a".repeat(SHORT);
    let text = format!("<x>{run}<y>{run}!y");
    let tokens = with_tables(rules, |tables| lex(tables, &text));
    assert_eq!(tokens[tokens.len() - 3].text(&text[..]), run);
}

#[test]
fn only_the_capture_has_a_limit() {
    let rules = "TAG /<(?<tag>[a-z]+) [^>]*>/ -> switch main";
    assert_linear(rules, ["<script ", "a", ">"]);
    with_tables(rules, |tables| {
        let is_error = |name: usize| {
            lex(tables, &format!("<{} {}>", "a".repeat(name), "b".repeat(5000)))[0].is_error()
        };
        assert_eq!([512, 513].map(is_error), [false, true]);
    });
}

#[test]
fn finding_a_capture_takes_a_step_for_each_state_and_byte() {
    let text = "a".repeat(500);
    let (_, steps) = with_tables("A /a*(?<n>a*)a{400}/ -> switch main", |tables| {
        count(Lexer::new(tables, &text))
    });
    assert!(steps < 500 * 500, "{steps} steps");
}

#[test]
fn a_hook_with_a_rule_to_fall_back_on() {
    let rules = "TYPE /[a-z]+/ if is_type\nNAME /[a-z]+/\nLABEL /[a-z]+ *:/\n%skip ' '";
    assert_linear(rules, ["", "a", " "]);
    assert_linear("TYPE /[a-z]{1,8}/ if is_type\nLABEL /[a-z]+:/", ["", "a", ""]);
}

#[test]
fn a_hook_with_no_rule_to_fall_back_on() {
    let rules = "TYPE /[a-z]+/ if is_type\n%skip ' '";
    assert_linear(rules, ["", "a", ""]);
    with_tables(rules, |tables| {
        let tokens = lex(tables, &"a".repeat(513));
        assert_eq!(tokens[0].error_in(tables).unwrap().reason(), Reason::RefusedMatchTooLong);
        assert_eq!((tokens.len(), lex(tables, &"a".repeat(512)).len()), (1, 512));
    });
}

#[test]
fn a_capture_that_keeps_changing_in_text_that_was_read_in_vain() {
    let rules = "OPEN /<(?<tag>[a-z]+)>/ first -> switch main\nTEXT /a[a-z<>]+/ before '!{tag}'";
    with_tables(rules, |tables| {
        let tokens = lex(tables, &"a<x>a<y>".repeat(650));
        let last = tokens[tokens.len() - 1].error_in(tables).unwrap();
        assert_eq!((last.reason(), last.span()), (Reason::TooManyRereadings, 4004..5200));
    });
}

#[test]
fn lazy_patterns_with_conditions() {
    assert_linear("C /#.*?/ before '!'", ["", "#", ""]);
    assert_linear("C /#.*?/ before /#*!/", ["", "#", ""]);
}

#[test]
fn re_lexing_keeps_no_more_state_than_tokens() {
    let rules = "OPEN /<<(?<tag>[A-Z]+)/ -> push body next-line\nA 'a'\n%skip ' '\n\
                 %mode body\nEND '{tag}' -> pop";
    let text = format!("<<{}", "A".repeat(200)).repeat(999) + &" a".repeat(100_000);
    let (_, bytes) = with_tables(rules, |tables| {
        memory::peak(|| Relexer::<Number>::new(tables, &text, false).len())
    });
    assert!(bytes < 30 * text.len() as u64, "{bytes} bytes");
}

#[test]
fn a_short_input_allocates_nothing_and_a_long_one_once_for_each_thread() {
    let text = "ab < cd ".to_owned() + &"ef gh ".repeat(SHORT);
    with_tables("BRACED /<[^>]*>/\nWORD /[a-z]+/\n%skip ' '", |tables| {
        let bytes = |text: &str| memory::peak(|| count(Lexer::new(tables, text))).1;
        assert_eq!(bytes(&text[..500]), 0);
        assert!((1..64 * 1024).contains(&bytes(&text)));
        assert_eq!(bytes(&text), 0);
    });
}

#[test]
fn long_gaps_with_many_tokens_that_ask_about_them() {
    let rules = "%skip /[ \\n]/\nA 'a'\nFIRST '#' at new-line -> hidden\n\
                 TOUCHING '#' at token-end -> hidden\nOTHER '#' -> hidden";
    for start in ["a", "a\n"] {
        assert_linear(rules, [start, "# ", "a"]);
    }
}

#[test]
fn many_blocks_opened_on_one_line() {
    for blocks in ["%layout OPEN NEXT CLOSE", "%indent OPEN CLOSE after NL"] {
        let rules =
            format!("{blocks}\n%brackets L R\nL '('\nR ')'\nNL '\\n'\nDO /d/ -> open-block");
        assert_linear(&rules, ["", "d", "\nd"]);
        assert_linear(&rules, ["", "(dd)", "\nd"]);
    }
}

#[test]
fn closers_that_nearly_match_again_and_again() {
    for (closer, run) in [("/a+b/", "a"), ("/-{2,3}>/", "-"), ("/a.*?b/", "a"), ("'aab'i", "A")] {
        for end in ["", "b>"] {
            assert_linear(&format!("TEXT '<' .. {closer}"), ["<", run, end]);
        }
    }
    // The longest match of the closer is looked for far past each token.
    assert_linear("TEXT '<' .. />(.*!)?/", ["", "<>", ""]);
    assert_linear("TEXT '<' .. /a[^!]*!|>/", ["", "<a>", ""]);
    assert_linear("TEXT /(?<n>a{1,9})</ .. '{n}b'i", ["aaaa<", "A", ""]);
}

#[test]
fn exceptions_that_refuse_every_length() {
    assert_linear("A /a+/ except /aa+/", ["", "a", ""]);
}

#[test]
fn a_thousand_pushes_that_wait_for_a_kind() {
    let rules = "HERE '<' -> push body after NL\nNL '\\n'\nA /a/\n%mode body\nEND '.' -> pop";
    assert_linear(rules, [&"<".repeat(1000), "a", &"\n.".repeat(1000)]);
    assert_linear(rules, [&"<".repeat(999), "<\n.", ""]);
}
