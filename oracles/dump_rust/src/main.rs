//! Prints the tokens that `rustc_lexer` finds, in the format of `oracles/README.md`.
//!
//! Usage: `dump-rust [--check] [FILE...]` (no FILE: one path a line on standard input)
//!
//! `--check` is accepted as in the other dumps. It has nothing to do: spans are sums of lengths.

use std::io::{self, BufWriter, Write};
use std::{env, fs};

fn dump(bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
    let source = match str::from_utf8(bytes) {
        Ok(source) => source,
        Err(error) => return writeln!(out, "! {error}\n..."),
    };
    let tokens: Vec<_> = dump_rust::tokens(source).collect();
    if let Some((Err(reason), span)) = tokens.iter().find(|(name, _)| name.is_err()) {
        writeln!(out, "! byte {}: {reason}", span.start)?;
    }
    tokens.into_iter().try_for_each(|(name, span)| {
        let name = name.unwrap_or("INVALID");
        let channel = if name == dump_rust::HIDDEN { "\thidden" } else { "" };
        writeln!(out, "{name}\t{}\t{}{channel}", span.start, span.end)
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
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
