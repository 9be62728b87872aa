//! Compiles generated lexers with bare rustc, then runs and lints them.

use std::fmt::Write;

use crate::cases;
use crate::random::Example;
use crate::reference::{Reference, Token, yielded};
use crate::rules::{Encoding, RuleSet};
use crate::support::runtime::{RUNTIME, scratch_with_runtime};
use crate::support::{Scratch, succeed};

/// Writes a `lexerN.tokens` and a `lexerN.rs` for each example. The first few are `standalone`.
fn write_lexers(scratch: &Scratch, examples: &[Example], standalone: usize) {
    for (number, example) in examples.iter().enumerate() {
        let tokens = scratch.write(&format!("lexer{number}.tokens"), example.rules.to_string());
        let mut builder = lexgen::Builder::new(tokens);
        let rust = builder.rerun_if_changed(false).standalone(number < standalone).generate();
        scratch.write(&format!("lexer{number}.rs"), rust.unwrap());
    }
}

/// Tokens as `programs/print_tokens.rs` prints them.
fn line(tokens: &[Token], kinds: &[&str]) -> String {
    let word = |token: &Token| format!("{}{}@{:?} ", kinds[token.kind], token.mark(), token.span);
    tokens.iter().map(word).collect()
}

/// The statements that print the tokens of `module`, after giving it the hooks that it needs.
fn printing(module: &str, rules: &RuleSet, is_standalone: bool) -> String {
    // Standalone output keeps its type of levels to itself.
    let (hooks, levels) =
        (rules.hooks(), if is_standalone { "" } else { ", lexgen_runtime::Level" });
    if rules.layout.encoding == Encoding::Bytes {
        return format!(
            "print_tokens!({module}, |it| {module}::lex(String::as_bytes(it)){levels});"
        );
    } else if hooks.is_empty() {
        return format!("print_tokens!({module}, {module}::lex{levels});");
    }
    let method = |&hook: &&str| match hook {
        "allows" => "fn allows(&self, text: &str) -> bool { Tally::allows(self, text) }",
        "note" => "fn note(&mut self, text: &str) { Tally::note(self, text) }",
        _ => "fn finish(&mut self, scan: &mut Scan<'_>) { Tally::finish(self, scan) }",
    };
    let methods: String = hooks.iter().map(method).collect();
    let methods = methods.replace("Scan", &format!("{module}::Scan"));
    format!(
        "impl {module}::Hooks for Tally {{ {methods} }}
        print_tokens!({module}, |input| {module}::lex_with(input, Tally::default()){levels});"
    )
}

/// A program that prints the tokens of each example's inputs.
pub struct Program<'e> {
    pub items: String,
    /// The body of `main`.
    pub statements: String,
    /// The lines that it must print, each with its rules and its input.
    expected: Vec<(&'e RuleSet, &'e str, String)>,
}

impl<'e> Program<'e> {
    /// Puts the lexers and their inputs in `scratch`. The first few are `standalone`.
    pub fn new(scratch: &Scratch, examples: &'e [Example], standalone: usize) -> Self {
        write_lexers(scratch, examples, standalone);
        let mut items = include_str!("../programs/print_tokens.rs").to_owned();
        let (mut statements, mut expected) = (String::new(), Vec::new());
        for (number, Example { rules, inputs }) in examples.iter().enumerate() {
            writeln!(items, "mod lexer{number};").unwrap();
            writeln!(
                statements,
                "{}",
                printing(&format!("lexer{number}"), rules, number < standalone)
            )
            .unwrap();
            let (mut reference, kinds, mut file) =
                (Reference::new(rules), rules.kinds(), Vec::new());
            for input in inputs {
                let Some(tokens) = reference.lex(input) else { continue };
                file.extend(input.bytes().chain([0xff]));
                let lines = [false, true].map(|hidden| line(&yielded(&tokens, hidden), &kinds));
                expected.extend(lines.map(|line| (rules, input.as_str(), line)));
            }
            assert!(!file.is_empty(), "{rules}");
            scratch.write(&format!("lexer{number}.inputs"), file);
        }
        Self { items, statements, expected }
    }

    /// Writes `main.rs`.
    pub fn write(&self, scratch: &Scratch) {
        let Self { items, statements, .. } = self;
        let main = format!("#[allow(non_local_definitions)] fn main() {{ {statements} }}");
        scratch.write("main.rs", format!("{items} pub mod tally; use tally::Tally; {main}"));
        scratch.write("tally.rs", include_str!("tally.rs"));
    }

    pub fn assert_printed(&self, printed: &str) {
        assert_eq!(printed.lines().count(), self.expected.len());
        for (found, (rules, input, expected)) in printed.lines().zip(&self.expected) {
            assert_eq!(found, expected, "\n{rules}\ninput: {input:?}");
        }
    }
}

#[test]
fn generated_lexers_agree_with_the_reference() {
    let mut examples = vec![Example::with_layout(0), Example::with_encoding(3)];
    let standalone = examples.len();
    examples.extend([Example::with_layout(1), Example::with_encoding(1)]);
    examples.extend((4..7).map(Example::with_everything).chain(cases::examples()));
    examples.extend((0..8).map(Example::new).chain((0..10).map(Example::with_context)));
    examples.extend((0..4).map(Example::data).chain((0..2).map(Example::with_joins)));
    let scratch = scratch_with_runtime(&["std", "simd"]);
    let program = Program::new(&scratch, &examples, standalone);
    program.write(&scratch);
    succeed(
        &mut scratch.command("rustc", &format!("--edition 2024 -D warnings {RUNTIME} main.rs")),
    );
    program.assert_printed(&succeed(&mut scratch.command(scratch.path("main"), "")));
}

#[test]
fn generated_lexers_are_no_std_safe_and_tidy() {
    let examples = [
        Example::new(0),
        Example::with_context(1),
        Example::with_context(2),
        Example::new(3),
        Example::with_layout(0),
        Example::with_encoding(3),
    ];
    let scratch = scratch_with_runtime(&[]);
    write_lexers(&scratch, &examples, 0);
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
