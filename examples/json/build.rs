//! Generates the lexer.

fn main() -> Result<(), lexgen::Error> {
    lexgen::build("json.tokens")
}
