//! `lexgen lex --trace` and `--format highlight`, and `lexgen explain --profile`.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::command::{example, lexgen, run};
use crate::snippets::{GROOVY, PYTHON, random_text};
use crate::support::{Scratch, seeds, succeed};

const HTML: &[&str] =
    &["<p a='b' c=d>", "</p>", "<script>", "</SCRIPT>", "<!-- x", "-->", "a &amp; b", "<!", "\n"];

fn project(rules: &str, text: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("Tokens", rules);
    scratch.write("in", text);
    scratch
}

fn objects(printed: &str) -> Vec<Value> {
    printed.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// The `keys` of each of the `objects`.
fn pick(objects: &[Value], keys: &[&str]) -> Value {
    objects.iter().map(|it| Value::from_iter(keys.iter().map(|&key| it[key].clone()))).collect()
}

#[test]
fn traced_tokens_equal_the_plain_ones() {
    for (language, snippets) in [("python", PYTHON), ("groovy", GROOVY), ("html", HTML)] {
        let scratch = Scratch::new();
        let files = Vec::from_iter(seeds(30).map(|seed| {
            scratch.write(&seed.to_string(), random_text(snippets, &mut Rng::with_seed(seed)))
        }));
        let [plain, mut traced] = ["lex --format json", "lex --format json --trace"].map(|form| {
            let output = lexgen(&scratch, form).arg(example(language)).args(&files).output();
            objects(str::from_utf8(&output.unwrap().stdout).unwrap())
        });
        traced.retain(|it| it["skipped"].is_null() && it["piece"].is_null());
        for (plain, traced) in plain.iter().zip(&mut traced) {
            let added = ["rule", "modes", "previous", "bracket"];
            traced.as_object_mut().unwrap().retain(|key, _| !added.contains(&key.as_str()));
            assert_eq!(plain, traced);
        }
        assert!(!plain.is_empty() && plain.len() == traced.len(), "{language}");
    }
}

#[test]
fn a_trace_gives_each_match_its_rule_and_context() {
    let rules = "%skip / +/\n%skip /;/\nN /[a-z]+/\nN /[0-9]+/\nL '('\nR ')'\n%brackets L R\n\
        NOTE '#' -> hidden\nS '\"' .. '\"'\nLT '<' -> push tag\n%mode tag\nT 'a' -> more\nT '>' -> pop\n";
    let scratch = project(rules, "a (1;#<a>) $\"");
    let [printed, _] = run(&scratch, "lex --trace --format json Tokens in", 1);
    let expected = json!([
        ["a", "Tokens:3", ["main"], null, null],
        [" ", "Tokens:1", ["main"], "N", null],
        ["(", "Tokens:5", ["main"], "N", null],
        ["1", "Tokens:4", ["main"], "L", "L"],
        [";", "Tokens:2", ["main"], "N", "L"],
        ["#", "Tokens:8", ["main"], "N", "L"],
        ["<", "Tokens:10", ["main"], "N", "L"],
        ["a", "Tokens:12", ["main", "tag"], "LT", null],
        ["a>", "Tokens:13", ["main", "tag"], "LT", null],
        [")", "Tokens:6", ["main"], "T", "L"],
        [" ", "Tokens:1", ["main"], "R", null],
        ["$", null, ["main"], "R", null],
        ["\"", "Tokens:9", ["main"], "ERRORTOKEN", null],
    ]);
    let keys = ["text", "rule", "modes", "previous", "bracket"];
    assert_eq!(pick(&objects(&printed), &keys), expected);
}

#[test]
fn each_rival_has_its_reason() {
    let rules = "%allow never-wins\nWORD /[a-z]+/\nIF 'if'\nI 'i'\nCALL /[a-z]+/ not before '.' before '('\n\
        FIELD /[a-z]+/ after DOT\nHEAD /[a-z]+/ not at start\nOTHER /i[a-z]/ except 'if'\n\
        DOT '.' first\nDOTS '..'\n%mode _aside\nASIDE /i/\n";
    let scratch = project(rules, "if,..");
    let rivals = |at: &str| {
        let [printed, _] = run(&scratch, &format!("lex --at {at} --format json Tokens in"), 0);
        let [row] = &objects(&printed)[..] else { panic!("{printed}") };
        pick(row["rivals"].as_array().unwrap(), &["kind", "text", "lost", "why"])
    };
    let expected = json!([
        ["WORD", "if", "tie", "a tie goes to a literal"],
        ["CALL", "if", "condition", "`before '('` fails"],
        ["FIELD", "if", "condition", "`after` fails: there is no previous token"],
        ["HEAD", "if", "condition", "`not at start` fails"],
        ["OTHER", "if", "condition", "its `except` leaves this text out"],
        ["I", "i", "shorter", "it is shorter"],
        ["ASIDE", "i", "mode", "it is in mode `_aside`"],
    ]);
    assert_eq!(rivals("1:2"), expected);
    assert_eq!(rivals("1:4"), json!([["DOTS", "..", "first", "the winner goes `first`"]]));
}

#[test]
fn a_trace_refuses_what_it_cannot_show() {
    let scratch = project("A /a/\n", "aa");
    for (arguments, message) in [
        ("lex Tokens in --at 2:1", "in has no line 2, column 1"),
        ("lex Tokens in --at 0:1", "both from 1"),
        ("lex Tokens in --trace --format tsv", "only as `--format table`"),
        ("explain Tokens --profile absent", "absent"),
    ] {
        let [printed, error] = run(&scratch, arguments, 2);
        assert!(printed.is_empty() && error.contains(message), "{error}");
    }
}

#[test]
fn highlighting_keeps_the_layout_and_lets_no_control_through() {
    let rules = "%skip /[ \\r\\n]+/\nW /[a-z]+/\nN /[0-9]/\nNOTE /#[^\\n]*\\n/ -> hidden\n";
    let scratch = project(rules, b"a 12\r\n #\x1b[2J\xe2\x80\xae\n \xff");
    let arguments = "lex --format highlight Tokens in";
    let [plain, _] = run(&scratch, arguments, 1);
    assert_eq!(plain, "W[a] N[1]N[2]\n NOTE?[#\\u{1b}[2J\\u{202e}\\n]\n ERRORTOKEN![\\xff]\n");

    let output = lexgen(&scratch, arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
    let coloured = String::from_utf8(output.stdout).unwrap();
    for part in ["\x1b[32ma\x1b[0m", "\x1b[33m1\x1b[0m\x1b[33;7m2", "\x1b[1;4;31m\\xff"] {
        assert!(coloured.contains(part), "{coloured:?}");
    }
    assert!(!coloured.contains("\x1b[2J"), "{coloured:?}");
}

#[test]
fn a_profile_counts_wins_and_ranks_costs() {
    let rules =
        "%skip / +/\nW /[a-z]+/\nN /[0-9]+/\nRAW /(?<n>#+)'/ .. \"'{n}\"\nLT '<'\nTAG /<[^>]*>/\n";
    let scratch = project(rules, format!("#'a'# {}", "< ab cd ef ".repeat(40)));
    let [report, _] = run(&scratch, "explain Tokens --profile in in", 0);
    assert!(report.contains(" 240  Tokens:2: W /[a-z]+/\n"), "{report}");
    assert!(report.contains("Never won:\n  Tokens:3: N /[0-9]+/\n  Tokens:6: TAG"), "{report}");
    let (_, costs) = report.split_once("matcher's work:\n").expect(&report);
    let [first, why, help, ..] = Vec::from_iter(costs.lines())[..] else { panic!("{report}") };
    assert!(first.contains("LT '<'  (80 turns") && why.contains("reads far past"), "{report}");
    assert!(help.contains("help: "), "{report}");
    assert!(costs.ends_with("the rule captures text or repeats a capture\n"), "{report}");
}

#[test]
fn plain_explain_fits_on_a_screen() {
    for language in ["html", "python"] {
        let report = succeed(lexgen(&Scratch::new(), "explain").arg(example(language)));
        assert!(report.lines().count() < 24, "{report}");
    }
}
