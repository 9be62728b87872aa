//! Prints the tokens of the C on standard input.

use std::io::{self, Write};

use typedef_lexer::{Scopes, lex_with};

fn main() -> io::Result<()> {
    let source = io::read_to_string(io::stdin())?;
    let mut out = io::stdout().lock();
    lex_with(&source, Scopes::default())
        .try_for_each(|token| writeln!(out, "{:<10} {}", token.kind.name(), token.text(&source)))
}
