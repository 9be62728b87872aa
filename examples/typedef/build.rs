//! Generates the lexer.

fn main() -> Result<(), lexgen::Error> {
    lexgen::build("typedef.tokens")
}
