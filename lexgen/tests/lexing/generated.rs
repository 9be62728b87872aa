//! Compiles generated lexers with bare rustc, then runs and lints them.

use std::fmt::Write;

use crate::cases;
use crate::random::Example;
use crate::reference::{Reference, Token, yielded};
use crate::support::runtime::{RUNTIME, scratch_with_runtime};
use crate::support::{Scratch, generate, succeed};

/// A folder that holds the runtime, built with `features`, and a `lexerN.rs` for each example.
pub fn scratch_with(features: &[&str], examples: &[Example]) -> Scratch {
    let scratch = scratch_with_runtime(features);
    for (number, example) in examples.iter().enumerate() {
        let tokens = scratch.write("Tokens", example.rules.to_string());
        scratch.write(&format!("lexer{number}.rs"), generate(&tokens));
    }
    scratch
}

/// Tokens as `programs/print_tokens.rs` prints them.
fn line(tokens: &[Token], kinds: &[&str]) -> String {
    let word = |token: &Token| format!("{}{}@{:?} ", kinds[token.kind], token.mark(), token.span);
    tokens.iter().map(word).collect()
}

/// The statements that print the tokens of `module`, after giving it the hooks that it needs.
fn printing(module: &str, hooks: &[&str]) -> String {
    if hooks.is_empty() {
        return format!("print_tokens!({module}, {module}::lex);");
    }
    let method = |&hook: &&str| match hook {
        "allows" => "fn allows(&self, text: &str) -> bool { Tally::allows(self, text) }",
        _ => "fn note(&mut self, text: &str) { Tally::note(self, text) }",
    };
    let methods: String = hooks.iter().map(method).collect();
    format!(
        "impl {module}::Hooks for Tally {{ {methods} }}
        print_tokens!({module}, |input| {module}::lex_with(input, Tally::default()));"
    )
}

#[test]
fn generated_lexers_agree_with_the_reference() {
    let mut examples = cases::examples();
    examples.extend((0..8).map(Example::new).chain((0..10).map(Example::with_context)));
    examples.extend((0..4).map(Example::data));
    let scratch = scratch_with(&["std", "simd"], &examples);
    let mut program = include_str!("../programs/print_tokens.rs").to_owned();
    let (mut calls, mut expected) = (String::new(), Vec::new());
    for (number, Example { rules, inputs }) in examples.iter().enumerate() {
        writeln!(program, "mod lexer{number};").unwrap();
        writeln!(calls, "{}", printing(&format!("lexer{number}"), &rules.hooks())).unwrap();
        let (mut reference, kinds, mut file) = (Reference::new(rules), rules.kinds(), Vec::new());
        for input in inputs {
            let Some(tokens) = reference.lex(input) else { continue };
            file.extend(input.bytes().chain([0xff]));
            let lines = [false, true].map(|hidden| line(&yielded(&tokens, hidden), &kinds));
            expected.extend(lines.map(|line| (rules, input, line)));
        }
        assert!(!file.is_empty(), "{rules}");
        scratch.write(&format!("lexer{number}.inputs"), file);
    }
    scratch.write("main.rs", format!("{program} mod tally; use tally::Tally; #[allow(non_local_definitions)] fn main() {{ {calls} }}"));
    scratch.write("tally.rs", include_str!("tally.rs"));
    succeed(
        &mut scratch.command("rustc", &format!("--edition 2024 -D warnings {RUNTIME} main.rs")),
    );

    let printed = succeed(&mut scratch.command(scratch.path("main"), ""));
    assert_eq!(printed.lines().count(), expected.len());
    for (found, (rules, input, expected)) in printed.lines().zip(expected) {
        assert_eq!(found, expected, "\n{rules}\ninput: {input:?}");
    }
}

#[test]
fn generated_lexers_are_no_std_safe_and_tidy() {
    let examples =
        [Example::new(0), Example::with_context(1), Example::with_context(2), Example::new(3)];
    let scratch = scratch_with(&[], &examples);
    let mut library = "//! Lexers.\n#![no_std]\n#![forbid(unsafe_code)]\n".to_owned();
    let mut files = String::new();
    for number in 0..examples.len() {
        // `missing_docs` looks at public modules, and `dead_code` at private ones.
        let [first, second] = if number < 2 { ["pub", ""] } else { ["", "pub"] };
        let included = format!("mod included{number} {{ include!(\"lexer{number}.rs\"); }}");
        writeln!(library, "/// A module.\n{first} mod lexer{number};").unwrap();
        writeln!(library, "/// Pasted in.\n{second} {included}").unwrap();
        write!(files, " lexer{number}.rs").unwrap();
    }
    scratch.write("lib.rs", library);
    scratch.assert_tidy(RUNTIME, &files);
}
