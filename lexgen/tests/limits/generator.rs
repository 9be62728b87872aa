//! The generator takes large files, and past a limit refuses with the rule to blame.

use lexgen::Error;
use lexgen::internals::{Options, limits};

use crate::{Number, analyze, lex, with_tables};

/// `line` once for each number below `count`, with the number in place of `@`.
fn lines(count: usize, line: &str) -> String {
    (0..count).map(|number| line.replace('@', &number.to_string()) + "\n").collect()
}

#[track_caller]
fn assert_refused(rules: &str, words: &str, blamed: &str) {
    let options = Options { max_states: 500, ..Options::default() };
    let Err(Error::Invalid { diagnostics, .. }) = analyze(rules, &options) else {
        panic!("the file should be refused with {words:?}");
    };
    let (message, span) = (&diagnostics[0].message, diagnostics[0].labels[0].0);
    assert!(message.contains(words), "{message}");
    assert!(rules[span.start..].starts_with(blamed), "{message}: {:.40}", &rules[span.start..]);
}

#[test]
fn a_pattern_with_too_many_states_is_blamed() {
    for pattern in ["/[01]*1[01]{24}/", "/[ -~]{40000};/", "/(a?){500}b/", "/((a{99}){99}){99}/"] {
        assert_refused(&format!("A /[a-z]+/\nB {pattern}\nC '+'"), "500 states", pattern);
    }
}

#[test]
fn thousands_of_wide_classes_are_refused() {
    let class = |number: u32| format!("A /[^\\x{{{:x}}}]/\n", 0x1_0000 + 2 * number);
    assert_refused(&String::from_iter((0..2000).map(class)), "500 states", "/[^");
}

#[test]
fn folding_is_measured_before_it_is_done() {
    for class in [r"\p{Any}", r"[\s\S]", r"[\x00-\x{10ffff}]", "[a[^b]]", "[[:^alpha:]]"] {
        assert_refused(&format!("A 'a'\nB /(?i){}/", class.repeat(40)), "under `(?i)`", "/(?i)");
    }
    let usual = format!("A /(?i){}/\nB /{}/", r#"[^"]\P{Greek}"#.repeat(40), r"[\s\S]".repeat(40));
    assert!(analyze(&usual, &Options::default()).is_ok());
}

#[test]
fn a_file_of_too_many_words_is_not_parsed() {
    assert_refused(&("\n".repeat(limits::WORDS) + "A 'a'"), "words and line ends", "A");
}

#[test]
fn rules_and_their_literals_are_limited_in_all() {
    let spellings = "'a'|".repeat(limits::RULES);
    assert_refused(&format!("A {spellings}'b'"), "100000 rules", "'b'");
    let long = "b".repeat(limits::LITERAL_CHARACTERS);
    assert_refused(&format!("A 'a'\nB '{long}'\nC 'c'"), "literals have more", "'bb");
}

#[test]
fn large_tables_are_blamed_on_a_rule() {
    let letters = String::from_iter(('가'..).take(300));
    assert_refused(&format!("A /{letters}/\nB 'b'"), "tables are too large", "/가");
}

#[test]
fn too_many_contexts_are_blamed_on_a_rule_or_a_mode() {
    let after = |count| lines(count, "K@ 'k@' after K@");
    let modes = |count| lines(count, "%mode m@ extends main");
    assert_refused(&(after(100) + &modes(500)), "combinations of mode", "'k99'");
    assert_refused(&(after(1000) + "A 'a' at start"), "pairs of a rule", "'a'");
    let brackets = lines(255, "%brackets K@ CLOSE\nK@ 'k@' inside K@") + "CLOSE ')'";
    assert_refused(&brackets, "255 sorts of bracket", "'k254'");
}

#[test]
fn a_large_set_or_look_ahead_cannot_be_copied_without_end() {
    let big = lines(1000, "K@\n%set big K@");
    assert_refused(&(big.clone() + &lines(200, "%set s@ big")), "sets have more", "s199");
    let spellings = "A 'a'".to_owned() + &lines(1000, " | 'a@'").replace('\n', "");
    assert_refused(&format!("{big}{spellings} after big"), "members in all", "'a999'");
    let look_ahead = "b".repeat(1999);
    assert_refused(&format!("{spellings} before /{look_ahead}/"), "parts", "'a999'");
}

#[test]
fn an_error_on_a_very_long_line_is_placed_but_not_drawn() {
    let rules = format!("A 'a'\nB 'é{}' 'c'", "b".repeat(10_000));
    let report = analyze(&rules, &Options::default()).unwrap_err().to_string();
    assert!(report.contains("Tokens:2:10007") && !report.contains("bbb"), "{report}");
}

#[test]
fn modes_cost_only_their_own_rules() {
    let rules = lines(999, "%mode m@\nK@ 'a' | 'b' | 'c' | 'd' | 'e' | 'f'");
    assert!(analyze(&rules, &Options::default()).is_ok());
}

#[test]
fn keywords_in_any_case_and_script_keep_their_kinds() {
    let word = |number: u32| format!("k{}é", char::from_u32(0xac00 + 7 * number).unwrap());
    let keyword = |number| format!("K{number} '{}'i\n", word(number));
    let rules = String::from_iter((0..500).map(keyword)) + "NAME /\\w+/\n%skip ' '";
    let text = String::from_iter((0..=500).map(|number| word(number).to_uppercase() + " "));
    let tokens = with_tables(&rules, |tables| lex(tables, &text));
    assert!(tokens.iter().map(|token| token.kind).eq((0..=500).map(Number)));
}

#[test]
fn a_loop_inside_a_loop_may_match_nothing() {
    let rules = "DIGITS /[0-7]([0-7']?)*/\nNOTE /\\{-([^-]*(-[^}])?)*-\\}/";
    let tokens = with_tables(rules, |tables| lex(tables, "1''7{-a-b-}0{--}"));
    assert_eq!(Vec::from_iter(tokens.iter().map(|it| it.span())), [0..4, 4..11, 11..12, 12..16]);
}
