//! Prints the tokens that `rustc_lexer` finds, in the format of `oracles/README.md`.
//!
//! Usage: `dump-rust [--check] [FILE...]` (no FILE: one path a line on standard input)
//!
//! `--check` is accepted as in the other dumps. It has nothing to do: spans are sums of lengths.

#[path = "../../dump_files.rs"]
mod dump_files;

use std::io::{self, Write};

fn dump(bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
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
    dump_files::run(dump)
}
