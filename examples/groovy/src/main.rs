//! Prints the tokens of Groovy files: name, start and end, then `hidden` or `error` if it applies.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

fn main() -> ExitCode {
    let paths: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    if paths.is_empty() {
        eprintln!("usage: groovy-lexer FILE...");
        return ExitCode::FAILURE;
    }
    let mut status = ExitCode::SUCCESS;
    for path in paths {
        let printed = fs::read_to_string(&path).and_then(|source| {
            let mut out = BufWriter::new(io::stdout().lock());
            writeln!(out, "# {}", path.display())?;
            print_tokens(&source, &mut out)
        });
        match printed {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            Err(error) => {
                eprintln!("{}: {error}", path.display());
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

fn print_tokens(source: &str, out: &mut impl Write) -> io::Result<()> {
    for token in groovy_lexer::lex(source).with_hidden() {
        let span = token.span();
        let hidden = if token.is_hidden() { "\thidden" } else { "" };
        let error = if token.is_error() { "\terror" } else { "" };
        writeln!(out, "{}\t{}\t{}{hidden}{error}", token.kind.name(), span.start, span.end)?;
    }
    out.flush()
}
