fn main() -> Result<(), lexgen::Error> {
    lexgen::build("Tokens")
}
