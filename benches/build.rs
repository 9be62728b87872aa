//! Compiles each `rules/NAME.tokens` to `NAME.rs` in `OUT_DIR`.

use std::error::Error;
use std::fs;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=rules");
    for entry in fs::read_dir("rules")? {
        let rules = entry?.path();
        if rules.extension().is_some_and(|extension| extension == "tokens") {
            let output = rules.strip_prefix("rules")?.with_extension("rs");
            lexgen::Builder::new(&rules).file_name(output).build()?;
        }
    }
    Ok(())
}
