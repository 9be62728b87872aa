//! Prints the tokens of the page on standard input, which need not be UTF-8.

use std::io::{self, BufWriter, Read, Write};

fn main() -> io::Result<()> {
    let mut page = Vec::new();
    io::stdin().read_to_end(&mut page)?;
    let mut out = BufWriter::new(io::stdout().lock());
    for token in html_lexer::lex_bytes(&page) {
        let text = String::from_utf8_lossy(&page[token.span()]);
        writeln!(out, "{:<12} {text:?}", token.kind.name())?;
    }
    out.flush()
}
