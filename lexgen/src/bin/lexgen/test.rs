//! `lexgen test`: runs a Tokens file's `%test` lines, or rewrites those that fail.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use lexgen::Error;
use lexgen::internals::limits;
use lexgen::internals::testing::{self, Outcome};

use crate::console;

#[derive(clap::Args)]
pub struct Args {
    /// The Tokens file, or - for standard input
    tokens: PathBuf,

    /// Write the lexer's tokens into the tests that fail
    #[arg(long)]
    update: bool,

    /// The most states that the automaton may have
    #[arg(long, value_name = "N", default_value_t = limits::STATES)]
    max_states: usize,
}

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    if args.update && console::is_standard_stream(&args.tokens) {
        let cause = io::Error::other("--update needs the path of a file");
        return Err(Error::Write("standard input".into(), cause));
    }
    let (_, analysis) = console::analyze(&args.tokens, args.max_states)?;
    let sources = &analysis.sources;
    let outcomes = testing::run(&analysis)
        .map_err(|error| Error::Invalid { diagnostics: vec![error], sources: sources.clone() })?;

    let failures = Vec::from_iter(outcomes.iter().filter_map(Outcome::failure));
    if args.update {
        testing::update(&outcomes, sources)?;
    } else {
        console::warn(&failures, sources);
    }
    let (passed, failed) = (outcomes.len() - failures.len(), failures.len());
    let fate = if args.update { "rewritten" } else { "failed" };
    let hint = if outcomes.is_empty() { "; the file has no `%test` lines" } else { "" };
    console::print(&format!("{passed} passed, {failed} {fate}{hint}\n"))?;
    Ok(if failed > 0 && !args.update { console::FOUND_FAULT } else { 0 }.into())
}
