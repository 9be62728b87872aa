//! Turns each `rules/NAME.tokens` into `lexgen/NAME.rs` and `logos/NAME.rs` in `OUT_DIR`.

mod logos;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use lexgen::grammar::{self, Grammar};
use lexgen::sources::Sources;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=rules");
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    let (lexgen_dir, logos_dir) = (out_dir.join("lexgen"), out_dir.join("logos"));
    fs::create_dir_all(&lexgen_dir)?;
    fs::create_dir_all(&logos_dir)?;

    for entry in fs::read_dir("rules")? {
        let rules = PathBuf::from("rules").join(entry?.file_name());
        if rules.extension().is_none_or(|extension| extension != "tokens") {
            continue;
        }
        let output = rules.strip_prefix("rules")?.with_extension("rs");
        lexgen::Builder::new(&rules).write(lexgen_dir.join(&output))?;
        fs::write(logos_dir.join(&output), logos::module(&load(&rules)?))?;
    }
    Ok(())
}

fn load(rules: &Path) -> std::io::Result<Grammar> {
    let read = &mut |path: &Path| fs::read(path);
    let grammar = grammar::load(rules, &read(rules)?, read, &mut Sources::default());
    Ok(grammar.expect("the builder has just accepted these rules"))
}
