//! Gives the generator Tokens files that are damaged or made up. It must refuse each with a
//! printable message, or else give a lexer that is sound and Rust that compiles.

mod corpus;
mod invent;
mod names;

use std::fmt::Write;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use lexgen::Error;
use lexgen::internals::diagnostics::{Diagnostic, render};
use lexgen::internals::grammar::{Grammar, Spelling};
use lexgen::internals::input::Root;
use lexgen::internals::plan::Plan;
use lexgen::internals::sources::Sources;
use lexgen::internals::{Analysis, Options};
use lexgen_runtime::Level;

use crate::agreement::{OnFailure, Subject};
use crate::in_memory::{Number, lex};
use crate::random::{AWKWARD, one_in, sample, word};
use crate::support::runtime::{RUNTIME, scratch_with_runtime};
use crate::support::seeds;
use crate::tally::Tally;
use corpus::Corpus;
use invent::invent;
use names::odd_names;

/// How many times a refused file loses the lines to blame and is tried again.
const REPAIRS: usize = 6;

/// How many generated files go to rustc at once.
const BATCH: usize = 20;

struct Fuzzer {
    corpus: Corpus,
    names: Vec<String>,
    tried: usize,
    accepted: usize,
}

/// A file that the generator took, and what it made of it.
struct Accepted {
    text: String,
    analysis: Analysis,
    rust: String,
}

impl Fuzzer {
    fn new() -> Self {
        Self { corpus: Corpus::load(), names: odd_names(), tried: 0, accepted: 0 }
    }

    /// Tries a random file, then what is left of it without its mistakes.
    fn round(&mut self, rng: &mut Rng) -> Option<Accepted> {
        let mut bytes =
            if rng.bool() { self.corpus.pick(rng) } else { invent(rng, &self.names) }.into_bytes();
        for _ in 0..rng.choice([0, 0, 1, 1, 2, 4, 12]).unwrap() {
            self.corpus.damage(rng, &mut bytes);
        }
        for _ in 0..=REPAIRS {
            self.tried += 1;
            match self.compile(bytes) {
                Ok(accepted) => {
                    self.accepted += 1;
                    return Some(accepted);
                }
                Err(rest) => bytes = rest?.into_bytes(),
            }
        }
        None
    }

    /// On a refusal, gives the file without the lines to blame, if that is any less.
    fn compile(&self, bytes: Vec<u8>) -> Result<Accepted, Option<String>> {
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let _case = OnFailure(format!("{text:?}"));
        let (root, read) =
            (Root { path: "Tokens".into(), bytes }, &mut |path: &_| self.corpus.read(path));
        let options = Options { max_states: 3000, ..Options::default() };
        let rust =
            lexgen::internals::compile(&root, read, &options, check_warnings).map_err(|error| {
                check_message(&error);
                without_mistakes(&error)
            })?;
        Ok(Accepted {
            text,
            rust,
            analysis: lexgen::internals::analyze(&root, read, &options).unwrap(),
        })
    }
}

fn check_message(error: &Error) {
    let (plain, coloured) = (error.render(false), error.render(true));
    assert!(matches!(error, Error::Invalid { .. }), "{plain}");
    assert!(plain.contains("error") && coloured.contains("error"), "{plain}");
    assert_printable(&plain);
}

fn check_warnings(warnings: &[Diagnostic], sources: &Sources) {
    assert_printable(&render(warnings, sources, false));
}

fn assert_printable(message: &str) {
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

fn without_mistakes(error: &Error) -> Option<String> {
    let Error::Invalid { diagnostics, sources } = error else { return None };
    let blamed =
        diagnostics.iter().filter_map(|it| it.labels.first()).filter(|(span, _)| span.file == 0);
    let starts: Vec<_> = blamed.map(|(span, _)| span.start).collect();
    let (text, mut line) = (&sources.file(starts.first().map(|_| 0)?).text, 0..0);
    let is_innocent = |text: &&str| {
        line = line.end..line.end + text.len();
        !starts.iter().any(|start| line.contains(start))
    };
    Some(text.split_inclusive('\n').filter(is_innocent).collect::<String>())
        .filter(|rest| rest != text)
}

/// Matches of the rules, pieces of the file itself, which hold its closers, and noise.
fn input(rng: &mut Rng, grammar: &Grammar, file: &str) -> String {
    let count = rng.choice([0, 1, 3, 10, 40, 150]).unwrap();
    let piece =
        |_| match rng.choice(&grammar.rules).filter(|_| !one_in(rng, 4)).map(|rule| &rule.spelling)
        {
            Some(Spelling::Literal(literal)) => literal.text.clone(),
            Some(Spelling::Pattern(tree)) => sample(rng, tree, 4),
            _ if rng.bool() => word(rng, " \n\t", 1..=3),
            _ if rng.bool() => word(rng, AWKWARD, 1..=2),
            _ => file
                .split(['\'', '"'])
                .cycle()
                .nth(rng.usize(..200))
                .unwrap()
                .chars()
                .take(20)
                .collect(),
        };
    (0..count).map(piece).collect()
}

fn check_lexing(plan: &Plan, kinds: usize, text: &str, rng: &mut Rng) {
    // Zero-width rules, mode by mode, make the most tokens at one offset.
    let limit = (text.len() + 1) * 10_000;
    let tokens = lex::<Tally>(plan, text, Level::PORTABLE, true, limit);
    assert!(tokens.len() < limit, "the tokens never end");
    let mut end = 0;
    for token in &tokens {
        let Range { start, .. } = token.span;
        assert!(start >= end && token.kind < kinds, "{token:?} is out of order or of no kind");
        assert!(text.get(token.span.clone()).is_some(), "{token:?} splits a character");
        end = token.span.end;
    }
    for level in Level::available() {
        assert_eq!(lex::<Tally>(plan, text, level, true, limit), tokens, "at {level:?}");
    }
    let with_hidden = rng.bool();
    plan.with_tables(|tables| {
        Subject { tables, with_hidden }.check_reading::<Number, Tally>(text, rng);
    });
}

#[test]
fn any_file_is_refused_or_gives_a_sound_lexer() {
    let (mut fuzzer, mut lexed, mut failed) = (Fuzzer::new(), 0, Vec::new());
    for seed in seeds(40) {
        let round = || {
            let (rng, _seed) = (
                &mut Rng::with_seed(seed),
                OnFailure(format!("LEXGEN_SEED={seed} LEXGEN_ROUNDS=1")),
            );
            let Some(Accepted { text, analysis, rust }) = fuzzer.round(rng) else { return };
            let _case = OnFailure(format!("{text:?}"));
            syn::parse_file(&rust).unwrap();
            let Analysis { grammar, plan: Some(plan), .. } = analysis else { return };
            for _ in 0..8 {
                let input = input(rng, &grammar, &text);
                let _input = OnFailure(format!("input: {input:?}"));
                check_lexing(&plan, grammar.kinds.len(), &input, rng);
                lexed += 1;
            }
        };
        // A long run goes on, to find other faults.
        failed.extend(catch_unwind(AssertUnwindSafe(round)).err().map(|_| seed));
    }
    println!("accepted {} of {} files, and lexed {lexed} inputs", fuzzer.accepted, fuzzer.tried);
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    assert!(fuzzer.tried < 100 || lexed > 100, "too few files gave a lexer");
}

#[test]
fn accepted_files_compile() {
    let (mut fuzzer, scratch) = (Fuzzer::new(), scratch_with_runtime(&[]));
    let mut failed = Vec::new();
    for batch in seeds(1) {
        let (rng, mut library) = (&mut Rng::with_seed(batch), String::new());
        let accepted = std::iter::repeat_with(|| fuzzer.round(rng)).take(BATCH * 100).flatten();
        // A `%value` names Rust that is not here.
        let accepted = accepted.filter(|it| it.analysis.grammar.values.of_kind.is_empty());
        let mut case = OnFailure(format!("LEXGEN_SEED={batch} LEXGEN_ROUNDS=1"));
        for (number, Accepted { text, rust, .. }) in accepted.take(BATCH).enumerate() {
            scratch.write(&format!("lexer{number}.rs"), rust);
            writeln!(library, "pub mod lexer{number};").unwrap();
            write!(case.0, "\nlexer{number}: {text:?}").unwrap();
        }
        assert_eq!(library.lines().count(), BATCH, "too few files were accepted");
        scratch.write("lib.rs", library);
        let arguments = format!("--edition 2024 --crate-type lib -D warnings {RUNTIME} lib.rs");
        let output = scratch.command("rustc", &arguments).output().unwrap();
        if !output.status.success() {
            eprintln!("{}\n{}", case.0, String::from_utf8_lossy(&output.stderr));
            failed.push(batch);
        }
    }
    println!("gave {} files to rustc", fuzzer.accepted);
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}
