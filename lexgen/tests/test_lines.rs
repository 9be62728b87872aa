//! `%test` lines, `lexgen test` and `Builder::test`.

#![cfg(feature = "cli")]

#[path = "support/command.rs"]
mod command;
mod support;

use support::{Scratch, generate};

const RULES: &str = r"NAME /[a-z]+/
TEXT /<[^>]*>/
NOTE /;.*/ -> hidden
%skip /\s+/
";

fn project(tests: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("Tokens", format!("{RULES}{tests}"));
    scratch
}

#[track_caller]
fn check_update(before: &str, after: &str) {
    let scratch = project(before);
    assert_eq!(scratch.lexgen("test Tokens").0, 1);
    assert_eq!(scratch.lexgen("test Tokens --update").0, 0);
    assert_eq!(scratch.read("Tokens"), format!("{RULES}{after}"));
    assert_eq!(scratch.lexgen("test Tokens").0, 0);
}

#[test]
fn a_text_may_hold_anything() {
    let tests = r#"
%test "<a] # b> c"  TEXT[<a] # b>] NAME[c]  # see [this]
%test "<] NAME[>"   TEXT[<] NAME[>]
%test "<\"'\\/> ;]" TEXT[<"'\\\/>] NOTE?[;]]
%test "\ud83d\ude00\u0061\xff"  ERRORTOKEN![😀] NAME[a] ERRORTOKEN![\xff]
%test "a\n"  # The input goes on.
    "b"
    NAME[a]
    # So do the tokens.
    NAME[b]
%test " "
"#;
    assert_eq!(project(tests).lexgen("test Tokens"), (0, "6 passed, 0 failed\n".into()));
}

#[test]
fn a_difference_is_drawn_at_its_token() {
    let report = r#"error: test failed: expected `NAME[b]`, found `NAME[bc]`
 --> Tokens:5:25
  |
5 | %test "a bc d"  NAME[a] NAME[b]
  |                         ^^^^^^^ found `NAME[bc]`
  |
  = help: it goes on with `NAME[d]`; if the lexer is right, run `lexgen test --update`

0 passed, 1 failed
"#;
    let scratch = project(r#"%test "a bc d"  NAME[a] NAME[b]"#);
    assert_eq!(scratch.lexgen("test Tokens"), (1, report.into()));
}

#[test]
fn kinds_marks_texts_and_counts_must_be_equal() {
    let wrong = ["TEXT?[;]", "NOTE[;]", "NOTE?![;]", "NOTE?[;;]", "NOTE?", "", "NOTE?[;] NAME"];
    let tests = wrong.map(|tokens| format!("%test \";\" {tokens}\n")).concat();
    assert!(project(&tests).lexgen("test Tokens").1.ends_with("0 passed, 7 failed\n"));
}

#[test]
fn a_test_that_cannot_be_read_or_run_is_an_error_and_is_not_rewritten() {
    for (tests, words) in [
        ("%test 'a'", "an input in double quotes"),
        ("%test \"a", "unclosed quote"),
        (r#"%test "\q""#, "invalid escape"),
        (r#"%test "\ud800""#, "invalid escape"),
        ("%test \"a\" NAME[a] NAME[b", "is not closed"),
        ("%test \"a\"\n  PLUS '+'", "indented lines continue"),
        ("TYPE /[A-Z]/ if is_type\n%test \"a\"", "cannot run the hook `is_type`"),
    ] {
        let scratch = project(tests);
        let (status, printed) = scratch.lexgen("test Tokens --update");
        assert!(status == 2 && printed.contains(words), "{printed}");
        assert_eq!(scratch.read("Tokens"), format!("{RULES}{tests}"));
    }
    let scratch = Scratch::new();
    scratch.write("Tokens", "PLUS '+'\n%test \"+\" PLUS[+]");
    assert!(scratch.lexgen("test Tokens").1.contains("no lexer to test"));
    assert_eq!(scratch.lexgen("test - --update").0, 2);
}

#[test]
fn an_update_keeps_layout_and_comments() {
    check_update(r#"%test "a ;\t" # why"#, r#"%test "a ;\t"  NAME[a] NOTE?[;\t] # why"#);
    check_update(
        "%test \"a b c\"\n\tX[a]   # one\n\tNAME[\\u0063] # two\n",
        "%test \"a b c\"\n\tNAME[a] NAME[b]   # one\n\tNAME[\\u0063] # two\n",
    );
    check_update(
        "%test \"a\" NAME[a] X # one\n  Y Z\n  X # two\n  Y",
        "%test \"a\" NAME[a] # one\n  # two",
    );
    check_update(r#"%test "<] #>" X[<] #>] # why"#, r#"%test "<] #>" TEXT[<] #>] # why"#);
    check_update(r#"%test "<] #>" X[<] # [why]"#, r#"%test "<] #>" TEXT[<] #>] # [why]"#);
}

#[test]
fn an_update_keeps_a_byte_order_mark_and_wraps_with_the_line_end_at_hand() {
    let word = "a".repeat(60);
    for end in ["\r\n", "\r", "\n"] {
        let file = |tokens: &str| {
            format!("\u{feff}NAME /a+/\r\n# é\r\n%test \"{word}\"{tokens}{end}# last\n")
        };
        let scratch = Scratch::new();
        scratch.write("Tokens", file(""));
        assert_eq!(scratch.lexgen("test Tokens --update"), (0, "0 passed, 1 rewritten\n".into()));
        assert_eq!(scratch.read("Tokens"), file(&format!("{end}    NAME[{word}]")));
    }
}

#[test]
fn an_included_test_is_rewritten_where_it_is() {
    let includes = "%include 'more'\n%include './more'\n";
    let scratch = project(includes);
    scratch.write("more", "%test \"a\"\n");
    assert_eq!(scratch.lexgen("test Tokens --update").0, 0);
    assert_eq!(scratch.read("more"), "%test \"a\"  NAME[a]\n");
    assert_eq!(scratch.read("Tokens"), format!("{RULES}{includes}"));
}

#[test]
fn tests_change_no_output() {
    let [with, without] = ["%test \"+\" # Not this.\n  WRONG[/*]\n", ""].map(|test| {
        generate(&project(&format!("# A sign.\n{test}PLUS '+'\n{test}")).path("Tokens"))
    });
    assert!(with == without && with.contains("A sign."));
}

#[test]
fn the_builder_runs_them() {
    let test = |tests| lexgen::Builder::new(project(tests).path("Tokens")).test();
    test("%test \"a\" NAME[a]").unwrap();
    let report = test("%test \"$\" NAME[a]").unwrap_err().to_string();
    assert!(report.contains("found `ERRORTOKEN![$]`: unexpected character"), "{report}");
}

#[test]
fn those_of_the_example_lexers_hold() {
    for name in ["go", "groovy", "html", "korean", "python", "rust"] {
        let path = format!("{}/../examples/{name}/{name}.tokens", env!("CARGO_MANIFEST_DIR"));
        assert!(std::fs::read_to_string(&path).unwrap().contains("\n%test "), "{name} has none");
        lexgen::Builder::new(path).test().unwrap();
    }
}
