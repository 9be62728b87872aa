//! Compiles the lexers.

fn main() -> Result<(), lexgen::Error> {
    lexgen::build("javascript.tokens")?;
    lexgen::Builder::new("jsx.tokens").file_name("jsx.rs").build()
}
