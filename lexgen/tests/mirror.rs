//! Compiles and runs the token enum and literal look-ups with bare rustc.

mod support;

use std::fmt::Write;
use std::fs;

use support::{Scratch, generate, sample, sample_names, succeed};

/// A kind's name, one of its literals, and whether that has `i`.
type Rule = (String, String, bool);

/// A Tokens file and the rules that it should be read as.
struct Case {
    tokens: String,
    rules: Vec<Rule>,
}

impl Case {
    fn new<'a>(tokens: &str, exact: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let rules = exact.into_iter().map(|(name, text)| (name.into(), text.into(), false));
        Self { tokens: tokens.to_owned(), rules: rules.collect() }
    }

    /// One kind for each literal.
    fn of_literals(literals: impl IntoIterator<Item = (impl Into<String>, bool)>) -> Self {
        let mut case = Self::new("", []);
        for (number, (text, any_case)) in literals.into_iter().enumerate() {
            let (text, flag) = (text.into(), if any_case { "i" } else { "" });
            writeln!(case.tokens, "K{number} '{text}'{flag}").unwrap();
            case.rules.push((format!("K{number}"), text, any_case));
        }
        case
    }

    /// Reads `tokens` by splitting on spaces, as CPython does, and adds its `<>`.
    fn of_cpython(tokens: &str) -> Self {
        let rows = tokens.lines().filter(|line| !line.starts_with('#'));
        let rules = rows.filter_map(|row| row.split_once(' '));
        let rules = rules.map(|(name, literal)| (name, literal.trim().trim_matches('\'')));
        Self::new(tokens, rules.chain([("NOTEQUAL", "<>")]))
    }
}

fn sample_text(name: &str) -> String {
    fs::read_to_string(sample(name)).unwrap()
}

/// Checks every case in one program, and returns each one's kinds in numeric order.
fn check(cases: &[Case]) -> Vec<Vec<String>> {
    let scratch = Scratch::new();
    let mut program = include_str!("programs/check_lookups.rs").to_owned();
    let mut checks = String::new();
    for (number, Case { tokens, rules }) in cases.iter().enumerate() {
        scratch.write(&format!("case{number}.rs"), generate(&scratch.write("Tokens", tokens)));
        writeln!(program, "mod case{number};").unwrap();
        writeln!(checks, "check_lookups!(case{number}, &{rules:?});").unwrap();
    }
    let printed = scratch.run_program(&format!("{program} fn main() {{ {checks} }}"));
    assert_eq!(printed.lines().count(), cases.len());
    printed.lines().map(|line| line.split(' ').map(String::from).collect()).collect()
}

/// A kind's name and its literals.
type Kind = (&'static str, &'static [&'static str]);

/// Each `ok-` sample's kinds, in numeric order.
#[rustfmt::skip]
const OK_SAMPLES: &[(&str, &[Kind])] = &[
    ("ok-awkward-literals", &[("HASH", &["#"]), ("SPACE", &[" "]), ("LINE", &["\n"]),
        ("BACKSLASH", &["\\"]), ("TICK", &["'"]), ("QUOTE", &["\""]), ("CLOSER", &["*/"]),
        ("BRACES", &["{}"])]),
    ("ok-crlf-bom", &[("HOST", &[]), ("SLASH", &["/"]), ("DASH", &["-"])]),
    ("ok-non-ascii", &[("ASSIGN", &["←"]), ("OVER", &["÷"]), ("MAPS", &["↦↦"]), ("TRUE", &["참"]),
        ("FALSE", &["거짓"])]),
    ("ok-own-diamond", &[("NOTEQUAL", &["!="]), ("DIAMOND", &["<>"]), ("OP", &[]),
        ("ERRORTOKEN", &[])]),
    ("ok-prefix-gaps", &[("GREATER", &[">"]), ("SHIFT_ASSIGN", &[">>="]), ("MAYBE_DOT", &["?."]),
        ("STRICT_SHIFT", &[">>>="])]),
    ("ok-repeated-name", &[("PLUS", &["+"]), ("GROW", &["+=", "$+"]), ("MINUS", &["-"])]),
    ("ok-rust-words", &[("SELF", &["self"]), ("SOME", &["some"]), ("NONE", &["none"]),
        ("OPTION", &["option"]), ("ERROR", &["error"]), ("ALL", &["all"]), ("lower_case", &["~"]),
        ("_PRIVATE", &["^"]), ("GStringBegin", &[])]),
    ("ok-tabs-double-quotes", &[("WORD", &[]), ("STAR", &["*"]), ("TRUTH", &["yes", "no"]),
        ("SHOW", &["display"])]),
];

#[test]
fn every_ok_sample_finds_every_literal() {
    assert_eq!(sample_names("ok-"), OK_SAMPLES.iter().map(|it| it.0).collect::<Vec<_>>());
    let cases = OK_SAMPLES.iter().map(|(file, kinds)| {
        let rules = kinds.iter().flat_map(|(name, texts)| texts.iter().map(|text| (*name, *text)));
        Case::new(&sample_text(file), rules)
    });
    for (names, (file, kinds)) in check(&cases.collect::<Vec<_>>()).iter().zip(OK_SAMPLES) {
        assert_eq!(*names, kinds.iter().map(|kind| kind.0).collect::<Vec<_>>(), "{file}");
    }
}

#[test]
fn cpython_files_give_cpython_numbers() {
    // The version, then its N_TOKENS, OP and ERRORTOKEN.
    let versions = [
        ("3.8", [63, 54, 59]),
        ("3.10", [64, 54, 60]),
        ("3.12", [68, 55, 66]),
        ("3.13", [66, 55, 64]),
        ("3.14", [69, 55, 67]),
    ];
    let texts = versions.map(|(version, _)| sample_text(&format!("cpython-{version}")));
    let found = check(&texts.each_ref().map(|text| Case::of_cpython(text)));
    for ((names, text), (version, numbers)) in found.iter().zip(&texts).zip(versions) {
        let first_words = text.lines().filter_map(|line| line.split_whitespace().next());
        assert_eq!(*names, first_words.filter(|word| *word != "#").collect::<Vec<_>>());
        let number = |wanted| names.iter().position(|name| name == wanted).unwrap();
        assert_eq!([names.len(), number("OP"), number("ERRORTOKEN")], numbers, "{version}");
    }
}

#[test]
fn a_new_token_takes_one_line() {
    let scratch = Scratch::new();
    let tokens = sample_text("cpython-3.14").replace("\nOP\n", "\nQUESMARK '?'\nOP\n");
    scratch.write("token.rs", generate(&scratch.write("Tokens", tokens + "LINE '\\n'\n")));
    let printed = scratch.run_program(
        r#"mod token;
        use token::TokenKind::{Line, Name, Op, Plusequal};
        const NEW: token::TokenKind = token::one_char('?').unwrap();
        fn main() {
            println!("{NEW:?} {} {}", NEW as u8, Op as u8);
            println!("{NEW} {Name} {Line} [{Plusequal:>6}] [{Name:<6}]");
        }"#,
    );
    assert_eq!(printed, "Quesmark 55 56\n`?` NAME `\\n` [  `+=`] [NAME  ]\n");
}

/// Shapes of file that take their own paths through the emitter.
fn unusual_cases() -> Vec<Case> {
    let words = |count: usize| {
        let letter = |number: usize| ['a', 'b', 'k', 'z', 'é', 'σ', '참'][number % 7];
        (0..count).map(move |n| String::from_iter([letter(n), letter(n / 7), letter(n / 49)]))
    };
    let any_case = ["select", "Sel", "k", "if", "élan", "Σς", "ⱥb", "+"];
    let overlapping =
        [("A", "A", false), ("A", "a", true), ("IF", "if", true), ("IFFY", "iffy", false)];
    vec![
        Case::new("ALONE\n", []),
        Case::of_literals(any_case.map(|text| (text, true))),
        Case {
            tokens: "A 'A' | 'a'i\nIF 'if'i | 'IF'\nIFFY 'iffy'\n".into(),
            rules: overlapping.map(|(name, text, i)| (name.into(), text.into(), i)).into(),
        },
        Case::of_literals(["`", "``", "\u{202e}", "\u{301}", "\u{2028}"].map(|text| (text, false))),
        Case::of_literals(words(256).map(|text| (text, false))),
        Case::of_literals(words(257).map(|text| (text, false))),
        Case::of_literals(words(340).zip([true, false, true].into_iter().cycle())),
    ]
}

#[test]
fn look_ups_honour_letter_case_and_outgrow_a_match() {
    check(&unusual_cases());
}

/// Comments that Markdown or rustc would act on, if they were copied as they are.
const MARKUP: &str = "\
# ```
# panic!()
# ```
FENCE 'a'
# Text
#
#     panic!()
# ~~~
INDENTED 'b'
# See [Missing], [`Gone`], <b>, Vec<T> and https://example.com/a_b.
# - item
# lazy
# 1. one
# > quote
# [a]: b
LINKS 'c'
#/ it`s */ \u{202e}reversed\u{2066} a\ttab \u{1b}[31m
ODD 'd'
";

/// Items that capture any name from the prelude that generated code fails to root.
const RIVALS: &str =
    "struct Option; struct Some; struct None; struct Result; struct Ok; struct Err;
    trait From {} trait TryFrom {} trait Fn {} mod core {} mod fmt {}";

#[test]
fn output_is_silent_under_every_tool() {
    let scratch = Scratch::new();
    let samples = [sample_names("ok-"), sample_names("cpython-3.14")].concat();
    let texts = (samples.iter().map(|name| sample_text(name)))
        .chain(unusual_cases().into_iter().map(|case| case.tokens))
        .chain([MARKUP.to_owned()]);
    let mut library = "//! Docs.\n#![no_std]\n#![forbid(unsafe_code)]\n".to_owned();
    let mut files = String::new();
    for (number, text) in texts.enumerate() {
        let file = format!("case{number}.rs");
        scratch.write(&file, generate(&scratch.write("Tokens", text)));
        writeln!(library, "/// Docs.\npub mod case{number};").unwrap();
        writeln!(library, "mod included{number} {{ include!({file:?}); }}").unwrap();
        write!(files, " {file}").unwrap();
    }
    writeln!(library, "#[allow(dead_code)] mod rivals {{ {RIVALS} include!(\"case0.rs\"); }}")
        .unwrap();
    scratch.write("lib.rs", library);

    let run = |tool, arguments: &str| succeed(&mut scratch.command(tool, arguments));
    scratch.assert_tidy("", &files);
    run("rustdoc", "--edition 2024 -D warnings lib.rs");
    assert!(run("rustdoc", "--edition 2024 --test lib.rs").contains("running 0 tests"));
    assert!(generate(&scratch.write("Tokens", MARKUP)).contains(r"/// See \[Missing\]"));
}
