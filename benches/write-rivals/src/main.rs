//! Writes `logos/generated/NAME.rs` and `target/re2c/NAME/rules.re` for each `NAME.tokens` in
//! `rules/`.
//!
//! A build script would run again after any edit of lexgen, and Cargo would then recompile the
//! enums, which is slow. This program leaves a file alone unless its text changes.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use lexgen::internals::output::{self, Mode};
use write_rivals::{logos, re2c, rules};

#[path = "../../rules/list.rs"]
mod list;

fn main() -> Result<()> {
    let benches = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let paths = list::tokens_files(&benches.join("rules"), &list::TRANSLATED)?;
    let enums = benches.join("logos/generated");
    fs::create_dir_all(&enums)?;
    for path in &paths {
        let name = path.file_stem().context("the rules have no name")?;
        let grammar = rules::load(path)?;
        let module = enums.join(name).with_extension("rs");
        output::sync(&module, &logos::module(&grammar), &paths, Mode::Write)?;

        let folder = benches.join("target/re2c").join(name);
        fs::create_dir_all(&folder)?;
        output::sync(&folder.join("rules.re"), &re2c::block(&grammar), &paths, Mode::Write)?;
    }
    Ok(())
}
