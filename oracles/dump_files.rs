//! The command line of the dump programs that are written in Rust.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::{env, fs};

/// Prints each file's heading, and lets `dump` print its tokens.
pub fn run(dump: fn(&[u8], &mut dyn Write) -> io::Result<()>) -> Result<(), Box<dyn Error>> {
    let mut paths: Vec<_> = env::args().skip(1).skip_while(|it| it == "--check").collect();
    if paths.is_empty() {
        paths = io::stdin().lines().collect::<Result<_, _>>()?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for path in paths.iter().filter(|path| !path.is_empty()) {
        let bytes = fs::read(path).map_err(|error| format!("{path}: {error}"))?;
        writeln!(out, "# {path}")?;
        dump(&bytes, &mut out)?;
    }
    Ok(out.flush()?)
}
