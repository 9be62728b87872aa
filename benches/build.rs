//! Compiles each `NAME.tokens` in `rules/` to `NAME.rs` in `OUT_DIR`.

use std::error::Error;

#[path = "rules/list.rs"]
mod list;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=rules");
    let folders = [&list::TRANSLATED[..], &["own"]].concat();
    for rules in list::tokens_files("rules".as_ref(), &folders)? {
        let output = rules.with_extension("rs");
        lexgen::Builder::new(&rules).file_name(output.file_name().ok_or("no name")?).build()?;
    }
    Ok(())
}
