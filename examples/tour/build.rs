//! Generates the two lexers.

fn main() -> Result<(), lexgen::Error> {
    lexgen::Builder::new("script.tokens").file_name("script.rs").build()?;
    lexgen::Builder::new("hooked.tokens").file_name("hooked.rs").build()
}
