//! Prints the tokens that html5gum finds, in the format of `oracles/README.md`.
//!
//! Usage: `dump-html [--check] [FILE...]` (no FILE: one path a line on standard input)
//!
//! `--check` is accepted as in the other dumps, and does nothing.

#[path = "../../dump_files.rs"]
mod dump_files;
mod spans;

use std::io::{self, Write};

fn dump(bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let page = spans::read(bytes);
    if let Some(error) = page.cut_short {
        writeln!(out, "! {error}")?;
    }
    for (name, span) in page.tokens {
        writeln!(out, "{name}\t{}\t{}", span.start, span.end)?;
    }
    page.cut_short.map_or(Ok(()), |_| writeln!(out, "..."))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    dump_files::run(dump)
}
