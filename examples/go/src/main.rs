//! Scans Go files in parallel, and lists their `//go:` pragmas and lexical errors.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io, thread};

use go_lexer::{TokenKind, lex};

/// What one file holds. Pragmas and errors are lines ready to print.
#[derive(Default)]
struct Findings {
    tokens: usize,
    pragmas: Vec<String>,
    errors: Vec<String>,
}

/// The `.go` files directly in `directory`, in order of name.
fn package_files(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(directory)?.map(|entry| Ok(entry?.path()));
    let mut files = entries.collect::<io::Result<Vec<_>>>()?;
    files.retain(|path| path.extension().is_some_and(|it| it == "go") && path.is_file());
    files.sort();
    Ok(files)
}

fn scan_file(path: &Path) -> Findings {
    let mut findings = Findings::default();
    let name = path.display();
    let source = fs::read_to_string(path).unwrap_or_else(|error| {
        findings.errors.push(format!("{name}: {error}"));
        String::new()
    });
    let (mut line, mut counted) = (1, 0);
    let mut line_at = |offset| {
        line += source[counted..offset].matches('\n').count();
        counted = offset;
        line
    };
    for token in lex(&source) {
        findings.tokens += 1;
        // A bad line directive includes the line end before it.
        let text = source[token.span()].trim_start_matches('\n');
        let start = token.span().end - text.len();
        if token.is_error() {
            findings.errors.push(format!("{name}:{}: bad token {text:?}", line_at(start)));
        } else if token.kind == TokenKind::Comment && text.starts_with("//go:") {
            findings.pragmas.push(format!("{name}:{}: {}", line_at(start), text.trim_end()));
        }
    }
    findings
}

/// Gives each core a share of the files. The results keep the files' order.
fn scan_in_parallel(files: &[PathBuf]) -> Vec<Findings> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let share = files.len().div_ceil(cores).max(1);
    let mut results: Vec<_> = files.iter().map(|_| Findings::default()).collect();
    thread::scope(|scope| {
        for (paths, slots) in files.chunks(share).zip(results.chunks_mut(share)) {
            scope.spawn(move || {
                paths.iter().zip(slots).for_each(|(path, slot)| *slot = scan_file(path));
            });
        }
    });
    results
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [directory] = arguments.as_slice() else {
        eprintln!("usage: go-lexer PACKAGE-DIRECTORY");
        return ExitCode::from(2);
    };
    let results = match package_files(directory) {
        Ok(files) => scan_in_parallel(&files),
        Err(error) => {
            eprintln!("{}: {error}", directory.display());
            return ExitCode::from(2);
        }
    };
    for findings in &results {
        findings.pragmas.iter().for_each(|pragma| println!("{pragma}"));
        findings.errors.iter().for_each(|error| eprintln!("{error}"));
    }
    let tokens: usize = results.iter().map(|findings| findings.tokens).sum();
    println!("files: {}, tokens: {tokens}", results.len());
    ExitCode::from(u8::from(results.iter().any(|findings| !findings.errors.is_empty())))
}
