//! rustc limits the steps that one constant may take. Each file here makes some table long.

use lexgen::internals::limits;

use crate::support::runtime::{RUNTIME, scratch_with_runtime};
use crate::support::{generate, succeed};

const NAME: &str = "NAME /[\\p{XID_Start}_]\\p{XID_Continue}*/\n%skip ' '\n";

/// Compiles the lexer for `tokens`, and has it list the kinds in `text`.
#[track_caller]
fn assert_compiles_and_lexes(tokens: &str, text: &str, kinds: &str) {
    let scratch = scratch_with_runtime(&[]);
    scratch.write("token.rs", generate(&scratch.write("Tokens", tokens)));
    let print =
        format!("for token in token::lex({text:?}) {{ println!(\"{{}}\", token.kind.name()) }}");
    scratch.write("main.rs", format!("mod token; fn main() {{ {print} }}"));
    let arguments = format!("--edition 2024 -D warnings {RUNTIME} main.rs");
    succeed(&mut scratch.command("rustc", &arguments));
    let printed = succeed(&mut scratch.command(scratch.path("main"), ""));
    assert_eq!(Vec::from_iter(printed.lines()).join(" "), kinds);
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

fn character(first: char, offset: usize) -> char {
    (first..).nth(offset).unwrap()
}

/// A class that differs for each number below 2^16. It and its complement both take long to list.
fn class(number: usize) -> String {
    let chosen = ('A'..='P').enumerate().filter(|(bit, _)| number >> bit & 1 == 1);
    format!("[{}a-z0-9!-*]", String::from_iter(chosen.map(|(_, letter)| letter)))
}

#[test]
fn unicode_names_beside_hundreds_of_operators_and_keywords() {
    let operators = lines(450, |n| format!("OP{n} '{}'", character('←', n)));
    let keywords = lines(400, |n| {
        format!("KEY{n} '{}{}'", character('一', 2 * n), character('一', 2 * n + 1))
    });
    assert_compiles_and_lexes(
        &(operators + &keywords + NAME),
        "é←一丁 一丁é",
        "NAME OP0 KEY0 NAME",
    );
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_range_for_nearly_every_character() {
    let letters = String::from_iter(
        ('\u{100}'..='\u{fffd}').step_by(2).map(|c| c.escape_unicode().to_string()),
    );
    assert_compiles_and_lexes(&format!("NAME /[a-z{letters}]+/\nOTHER /./"), "aĀā", "NAME OTHER");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn one_pattern_with_tens_of_thousands_of_states() {
    assert_compiles_and_lexes("A /(a{250}){130}/", &"a".repeat(250 * 130 + 1), "A ERRORTOKEN");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_most_kinds_with_roles_and_set_members() {
    // `NAME`, the brackets and the error kind are the other four.
    let count = limits::KINDS - 4;
    let kinds = lines(count, |n| format!("K{n} '{}{n}'", character('a', n % 26)));
    let all = String::from_iter((0..count).map(|n| format!(" K{n}")));
    let sets = lines(limits::SET_MEMBERS / count - 1, |n| format!("%set copy{n} all"));
    let brackets = "OPEN '('\nCLOSE ')' inside OPEN\n%brackets OPEN CLOSE\n";
    let tokens = format!("{kinds}{NAME}{brackets}%set all{all}\n{sets}");
    assert_compiles_and_lexes(&tokens, "(b1 a1 a26000)", "OPEN K1 NAME K26000 CLOSE");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_most_modes_and_sets() {
    let mode = |n| format!("%mode m{n}\nK{n} /{}+/ -> pop\n%skip ' '\nNL '\\n'", class(n));
    let modes = lines(limits::MODES - 1, mode);
    let sets = lines(limits::SETS, |n| format!("%set s{n} K{}", n / 2));
    let main = "OPEN '<' -> push m998\nNL '\\n'\n%indent INDENT DEDENT after NL\n";
    assert_compiles_and_lexes(&format!("{main}{sets}{modes}"), "<a<b", "OPEN K998 OPEN K998");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn more_loops_than_the_engine_searches() {
    let tokens = lines(9000, |n| format!("TEXT /<{n}>{}*/", class(n)));
    assert_compiles_and_lexes(&tokens, "<1>aA<8999>b", "TEXT TEXT");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn thousands_of_contexts_with_their_own_first_bytes() {
    let opener = |n| {
        format!("OPEN{n} '<{n}>'\n%brackets OPEN{n} CLOSE\nIN /{}/ first inside OPEN{n}", class(n))
    };
    let previous = |n| format!("K{n} '@{n};'\nAFTER /{}/ first after K{n}", class(n << 8));
    let tokens = lines(100, opener) + &lines(100, previous) + "CLOSE '>'";
    assert_compiles_and_lexes(&tokens, "<1>A>@1;I", "OPEN1 IN CLOSE K1 AFTER");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_most_rules_with_context_and_error_messages() {
    let rule = |n| format!("K{n} '<{n}>' before '!' -> error \"message {n}\"");
    let tokens = lines(limits::CONTEXT_RULES.min(limits::ERROR_MESSAGES), rule) + "MARK '!'";
    assert_compiles_and_lexes(&tokens, "<1999>!", "K1999 MARK");
}
