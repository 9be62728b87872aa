//! Writes `logos/generated.rs`, with a module for each `rules/NAME.tokens`.
//!
//! A build script would run again after any edit of lexgen, and Cargo would then recompile the
//! enums, which is slow. This program leaves the file alone unless its text changes.

mod source;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use lexgen::input::Root;
use lexgen::output::{self, Mode};

fn main() -> Result<()> {
    let benches = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut paths = fs::read_dir(benches.join("rules"))?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "tokens"));
    paths.sort();
    let text = paths.iter().map(|path| module(path)).collect::<Result<String>>()?;
    output::sync(&benches.join("logos/generated.rs"), &text, &paths, Mode::Write)?;
    Ok(())
}

fn module(rules: &Path) -> Result<String> {
    let name = rules.file_stem().context("the rules have no name")?.display();
    let root = Root { path: rules.to_owned(), bytes: fs::read(rules)? };
    let analysis = lexgen::analyze(&root, &mut |path| fs::read(path), &Default::default())
        .map_err(|error| anyhow!("{error}"))?;
    let items = source::module(&analysis.grammar);
    Ok(format!("pub mod {name} {{\n{items}contender!();\n}}\n"))
}
