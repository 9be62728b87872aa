//! Checks the JSON files that are named, and prints the first error in each.

use std::process::ExitCode;
use std::{env, fs};

use lexgen_runtime::{LineIndex, Unit};

fn main() -> ExitCode {
    let errors = env::args().skip(1).filter_map(|path| check(&path).err());
    let count = errors.inspect(|error| eprintln!("{error}")).count();
    if count == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn check(path: &str) -> Result<(), String> {
    let source = fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    json_parser::parse(&source).map(drop).map_err(|error| {
        let position = LineIndex::new(&source).position(error.span.start, Unit::Chars);
        format!("{path}:{position}: {error}")
    })
}
