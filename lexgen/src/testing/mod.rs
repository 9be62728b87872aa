//! Runs a file's `%test` lines on the engine, with tables built in memory.
//!
//! Whatever leads to the engine is generic or `#[inline]`. So the engine is compiled into a crate
//! that runs tests, and not into this one, which build scripts wait for.

mod outcome;
#[cfg(feature = "internals")]
mod update;

use lexgen_runtime::tables::Tables;
use lexgen_runtime::{Dispatch, Kind, Lexer};

use crate::Analysis;
use crate::diagnostics::Diagnostic;
use outcome::Found;
pub use outcome::Outcome;
#[cfg(feature = "internals")]
pub use update::update;

/// A kind's index in the grammar, in place of a generated enum.
#[derive(Clone, Copy)]
pub struct Number(pub u16);

impl Dispatch<()> for Number {}

impl Kind for Number {
    type Message = ();

    fn from_number(number: u16) -> Option<Self> {
        Some(Self(number))
    }
}

/// An error for each test that fails, or one that says why none can be run.
#[inline]
pub fn failures(analysis: &Analysis) -> Vec<Diagnostic> {
    match run(analysis) {
        Ok(outcomes) => outcomes.iter().filter_map(Outcome::failure).collect(),
        Err(error) => vec![error],
    }
}

/// Runs every test, in order. It fails if there is one, and the file has hooks or gives no lexer.
#[inline]
pub fn run(analysis: &Analysis) -> Result<Vec<Outcome<'_>>, Diagnostic> {
    let hook = analysis.plan.as_ref().and_then(|plan| plan.options.hooks.first());
    if let Some((hook, test)) = hook.zip(analysis.grammar.tests.first()) {
        let message = format!("tests cannot run the hook `{}`, which is Rust code", hook.name);
        return Err(Diagnostic::error(message, test.input_span, "")
            .help("test a lexer that has hooks from Rust, with `lex_with`"));
    }
    run_with::<()>(analysis)
}

/// The same with hooks, which get a new `S` for each test.
pub fn run_with<S: Default>(analysis: &Analysis) -> Result<Vec<Outcome<'_>>, Diagnostic>
where
    Number: Dispatch<S>,
{
    let tests = &analysis.grammar.tests;
    let Some(first) = tests.first() else { return Ok(Vec::new()) };
    let plan = analysis.plan.as_ref().ok_or_else(|| {
        Diagnostic::error("the file has no patterns, so no lexer to test", first.input_span, "")
            .help("add rules such as `NAME /[a-z]+/` and `%skip /\\s+/`")
    })?;
    Ok(plan.with_tables(|tables| {
        let outcomes = tests.iter().map(|test| {
            let file = &analysis.sources.file(test.input_span.file).text;
            Outcome::new(test, file, lex::<S>(analysis, tables, &test.input))
        });
        outcomes.collect()
    }))
}

fn lex<'a, S: Default>(analysis: &Analysis, tables: &Tables, input: &'a [u8]) -> Vec<Found<'a>>
where
    Number: Dispatch<S>,
{
    let tokens = Lexer::<Number, S>::over_bytes(tables, input, S::default()).with_hidden();
    let found = tokens.map(|token| {
        let name = &analysis.grammar.kinds[usize::from(token.kind.0)].name;
        let hidden = if token.is_hidden() { "?" } else { "" };
        let error = if token.is_error() { "!" } else { "" };
        Found {
            label: format!("{name}{hidden}{error}"),
            text: &input[token.span()],
            error: token.error_in(tables).map(|error| error.to_string()),
        }
    });
    found.collect()
}
