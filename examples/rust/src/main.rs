//! Prints the tokens of the Rust source on standard input.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

fn main() -> io::Result<ExitCode> {
    let source = io::read_to_string(io::stdin())?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut status = ExitCode::SUCCESS;
    for token in rust_lexer::lex(&source) {
        write!(out, "{:<18} {:?}", token.kind.name(), &source[token.span()])?;
        if token.is_error() {
            status = ExitCode::FAILURE;
            write!(out, " (error)")?;
        }
        writeln!(out)?;
    }
    out.flush()?;
    Ok(status)
}
