//! Compiles generated lexers with bare rustc, then runs and lints them.

use std::fmt::Write;
use std::path::Path;

use crate::cases;
use crate::random::Example;
use crate::reference::{Reference, Token, yielded};
use crate::support::{Scratch, generate, succeed};

const RUNTIME: &str = "--extern lexgen_runtime=liblexgen_runtime.rlib";

/// A folder that holds the runtime, built with `features`, and a `lexerN.rs` for each example.
fn scratch_with(features: &[&str], examples: &[Example]) -> Scratch {
    let scratch = Scratch::new();
    let mut rustc =
        scratch.command("rustc", "--edition 2024 --crate-type rlib --crate-name lexgen_runtime");
    rustc.args(features.iter().map(|feature| format!("--cfg=feature={feature:?}")));
    succeed(rustc.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("../lexgen-runtime/src/lib.rs")));
    for (number, example) in examples.iter().enumerate() {
        let tokens = scratch.write("Tokens", example.rules.to_string());
        scratch.write(&format!("lexer{number}.rs"), generate(&tokens));
    }
    scratch
}

/// Tokens as `programs/print_tokens.rs` prints them.
fn line(tokens: &[Token], kinds: &[&str]) -> String {
    let word = |token: &Token| {
        format!("{}{}@{:?} ", kinds[token.kind], if token.is_hidden { "?" } else { "" }, token.span)
    };
    tokens.iter().map(word).collect()
}

#[test]
fn generated_lexers_agree_with_the_reference() {
    let examples: Vec<_> = cases::examples().into_iter().chain((0..12).map(Example::new)).collect();
    let scratch = scratch_with(&["std", "simd"], &examples);
    let mut program = include_str!("../programs/print_tokens.rs").to_owned();
    let (mut calls, mut expected) = (String::new(), Vec::new());
    for (number, Example { rules, inputs }) in examples.iter().enumerate() {
        writeln!(program, "mod lexer{number};").unwrap();
        writeln!(calls, "print_tokens!(lexer{number});").unwrap();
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
    scratch.write("main.rs", format!("{program} fn main() {{ {calls} }}"));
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
    let examples = [0, 1, 2, 3].map(Example::new);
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
