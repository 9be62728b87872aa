//! Prints the tokens of standard input, and fails if any is an error.

use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> io::Result<ExitCode> {
    let source = io::read_to_string(io::stdin())?;
    let mut out = io::stdout().lock();
    let mut status = ExitCode::SUCCESS;
    for token in korean_lexer::lex(&source) {
        let text = token.text(&source);
        if let Some(error) = token.error() {
            eprintln!("{text:?} at byte {}: {error}", token.span().start);
            status = ExitCode::FAILURE;
        } else {
            writeln!(out, "{:<14} {text}", token.kind.name())?;
        }
    }
    Ok(status)
}
