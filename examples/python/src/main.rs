//! Prints the tokens of Python files, one a line, with their byte offsets.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for path in std::env::args_os().skip(1).map(PathBuf::from) {
        if let Err(error) = print_tokens(&path) {
            eprintln!("{}: {error}", path.display());
            status = ExitCode::FAILURE;
        }
    }
    status
}

fn print_tokens(path: &Path) -> io::Result<()> {
    let source = std::fs::read_to_string(path)?;
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "# {}", path.display())?;
    for token in python_lexer::lex(&source) {
        let (name, span) = (token.kind.name(), token.span());
        let mark = if token.is_error() { "\terror" } else { "" };
        writeln!(out, "{name}\t{}\t{}{mark}", span.start, span.end)?;
    }
    out.flush()
}
