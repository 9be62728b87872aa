//! The parser accepts what `serde_json` accepts, and finds the same values.

use std::process::Command;
use std::{env, fs};

use fastrand::Rng;
use json_parser::{Json, MAX_DEPTH, parse};
use serde_json::Value;

const CASES: &str = include_str!("../../../lexgen/tests/lexing/longest-match.json");

/// What real files seldom have.
const RARITIES: &str = r#"{"": [-0, 0.1e-7, 1E+308, 5e-324, 18446744073709551616, true, false, null],
    "\"\\\/\b\f\n\r\t": "é\u00e9\uD83E\udd80🦀\u0000.", "twice": {}, "twice": [[]]}"#;

/// What a mutation may put in, with `|` between.
const PIECES: &str =
    "|\"|\\|,|:|[|]|{|}|-|+|.|e|0|9|e999|\\u|\\ud800|\\udc00|null| |\n|\t|\x0c|\0|\x7f|é|\u{feff}";

fn from_serde(value: &Value) -> Json<'_> {
    match value {
        Value::Null => Json::Null,
        Value::Bool(truth) => Json::Bool(*truth),
        Value::Number(number) => Json::Number(number.as_f64().unwrap()),
        Value::String(text) => Json::String(text.into()),
        Value::Array(items) => Json::Array(items.iter().map(from_serde).collect()),
        Value::Object(members) => {
            Json::Object(members.iter().map(|(name, it)| (name.into(), from_serde(it))).collect())
        }
    }
}

/// Whether `source` is JSON. The two parsers must agree.
#[track_caller]
fn is_json(source: &str) -> bool {
    let (ours, theirs) = (parse(source), serde_json::from_str(source));
    let is_same = ours.as_ref().ok() == theirs.as_ref().ok().map(from_serde).as_ref();
    assert!(is_same, "{source:.2000}\nours: {:?}\ntheirs: {:?}", ours.err(), theirs.err());
    ours.is_ok()
}

/// `source` with a few characters replaced, or its end cut off.
fn mutate(source: &str, rng: &mut Rng) -> String {
    let mut text = Vec::from_iter(source.chars());
    let start = rng.usize(..=text.len());
    let length = rng.choice([0, 0, 1, 1, 1, 2, 5, text.len()]).unwrap();
    let piece = rng.choice(Vec::from_iter(PIECES.split('|'))).unwrap();
    text.splice(start..text.len().min(start + length), piece.chars());
    String::from_iter(text)
}

/// How many of `count` mutations of `source` are JSON.
fn valid_mutations(source: &str, count: usize, rng: &mut Rng) -> usize {
    (0..count).filter(|_| is_json(&mutate(source, rng))).count()
}

#[test]
fn real_files_and_their_mutations() {
    let arguments = ["metadata", "--format-version=1", "--no-deps", "--offline"];
    let metadata = Command::new(env!("CARGO")).args(arguments).output().unwrap().stdout;
    let rng = &mut Rng::with_seed(0);
    for (source, count) in
        [(str::from_utf8(&metadata).unwrap(), 50), (CASES, 100), (RARITIES, 5000)]
    {
        assert!(is_json(source));
        let valid = valid_mutations(source, count, rng);
        assert!(0 < valid && valid < count, "{valid} of {count} mutations are JSON");
    }
}

#[test]
fn nesting_stops_at_the_limit() {
    for (opener, closer) in [("[", "]"), ("{\"\":", "}")] {
        let nested = |depth| opener.repeat(depth) + "0" + &closer.repeat(depth);
        let verdicts = [MAX_DEPTH, MAX_DEPTH + 1, 100_000].map(|depth| is_json(&nested(depth)));
        assert_eq!(verdicts, [true, false, false]);
    }
}

#[test]
fn errors_say_what_and_where() {
    for (source, blamed, message) in [
        (" ", "", "expected a value, found the end"),
        ("[1,]", "]", "expected a value, found `]`"),
        ("{1:2}", "1", "expected STRING, found NUMBER"),
        ("{\"a\" null}", "null", "expected `:`, found `null`"),
        ("01", "1", "expected the end, found NUMBER"),
        ("[NaN]", "NaN", "unexpected character `N`"),
        ("\u{feff}1", "\u{feff}", "unexpected character"),
        ("[1e999]", "1e999", "invalid NUMBER: it is too large"),
        (r#"["\ud800"]"#, r#""\ud800""#, "invalid STRING: it has half of a surrogate pair"),
    ] {
        assert!(!is_json(source));
        let error = parse(source).unwrap_err();
        assert!(error.message.starts_with(message), "{error}");
        assert_eq!(&source[error.span], blamed);
    }
}

#[test]
#[ignore = "needs JSON_LIST, a file with a path on each line"]
fn listed_files_and_their_mutations() {
    const MUTATIONS: usize = 5;
    let list = fs::read_to_string(env::var("JSON_LIST").expect("JSON_LIST")).unwrap();
    let (mut valid, mut mutated, rng) = (0, 0, &mut Rng::with_seed(0));
    for path in list.lines() {
        let source = fs::read_to_string(path).expect(path);
        valid += usize::from(is_json(&source));
        mutated += valid_mutations(&source, MUTATIONS, rng);
    }
    let files = list.lines().count();
    println!("JSON: {valid} of {files} files, {mutated} of {} mutations", files * MUTATIONS);
    assert!(valid > 0, "no listed file is JSON");
}
