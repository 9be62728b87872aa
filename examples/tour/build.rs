//! Generates the lexers.

fn main() -> Result<(), lexgen::Error> {
    lexgen::Builder::new("script.tokens").file_name("script.rs").build()?;
    lexgen::Builder::new("scanned.tokens").file_name("scanned.rs").build()?;
    lexgen::Builder::new("hooked.tokens").file_name("hooked.rs").build()
}
