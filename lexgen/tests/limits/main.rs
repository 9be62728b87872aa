//! The promises of `docs/limits.md`.

mod depth;
mod generator;
mod going_back;
mod linear;
mod memory;
mod scanners;

use lexgen::Error;
use lexgen::internals::input::Root;
use lexgen::internals::{Analysis, Options};
use lexgen_runtime::tables::Tables;
use lexgen_runtime::{Kind, Lexer, Token};

/// A kind of a lexer that was built in memory. Its `if` hooks always say no.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Number(u16);

impl lexgen_runtime::Dispatch<()> for Number {}

impl Kind for Number {
    type Message = ();

    fn from_number(number: u16) -> Option<Self> {
        Some(Self(number))
    }
}

fn analyze(rules: &str, options: &Options) -> Result<Analysis, Error> {
    let root = Root { path: "Tokens".into(), bytes: rules.into() };
    lexgen::internals::analyze(&root, &mut |path| std::fs::read(path), options)
}

fn with_tables<R>(rules: &str, run: impl FnOnce(&Tables) -> R) -> R {
    analyze(rules, &Options::default()).unwrap().plan.unwrap().with_tables(run)
}

fn lex(tables: &Tables, text: &str) -> Vec<Token<Number>> {
    Lexer::new(tables, text).collect()
}
