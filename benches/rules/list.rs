//! Finds the rules, for the programs that compile them.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The folders of `rules/` whose Tokens files are translated for the rivals.
pub const TRANSLATED: [&str; 3] = ["", "held-out", "values"];

/// The Tokens files in these folders of `rules`, sorted.
pub fn tokens_files(rules: &Path, folders: &[&str]) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for folder in folders {
        for entry in fs::read_dir(rules.join(folder))? {
            paths.push(entry?.path());
        }
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "tokens"));
    paths.sort();
    Ok(paths)
}
