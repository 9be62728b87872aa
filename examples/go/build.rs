//! Compiles the lexer.

fn main() -> Result<(), lexgen::Error> {
    lexgen::build("go.tokens")
}
