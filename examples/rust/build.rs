//! Compiles the lexer.

fn main() -> Result<(), lexgen::Error> {
    lexgen::build("rust.tokens")
}
