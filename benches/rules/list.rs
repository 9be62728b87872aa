//! Finds the rules, for the programs that compile them.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The Tokens files in `rules` and its `held-out` folder, sorted.
pub fn tokens_files(rules: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(rules)?.chain(fs::read_dir(rules.join("held-out"))?);
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "tokens"));
    paths.sort();
    Ok(paths)
}
