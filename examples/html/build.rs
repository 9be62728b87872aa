//! Compiles the lexer.

fn main() -> Result<(), lexgen::Error> {
    lexgen::build("html.tokens")
}
