//! Finds, installs and reads the files to be lexed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Text that is lexed on its own.
pub struct Input {
    pub path: PathBuf,
    pub text: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("benches/ is inside the repository")
}

pub fn default_directory() -> PathBuf {
    repository().join("target/corpora")
}

/// The files of a corpus, which is installed in `directory` if it is not there yet.
pub fn paths(directory: &Path, corpus: &str) -> Result<Vec<PathBuf>> {
    let list = directory.join(format!("{corpus}.list"));
    if !list.exists() {
        install(directory, corpus)?;
    }
    let list = fs::read_to_string(&list).with_context(|| cannot_read(&list))?;
    Ok(list.lines().map(PathBuf::from).collect())
}

fn install(directory: &Path, corpus: &str) -> Result<()> {
    let setup = repository().join("benches/corpora.sh");
    // Standard output is kept for the table.
    let status = Command::new(&setup).arg(directory).arg(corpus).stdout(std::io::stderr()).status();
    let status = status.with_context(|| format!("cannot run {}", setup.display()))?;
    ensure!(status.success(), "cannot install {corpus} in {}", directory.display());
    Ok(())
}

/// At most `count` paths, evenly spaced.
pub fn sample(paths: Vec<PathBuf>, count: usize) -> Vec<PathBuf> {
    let step = paths.len().div_ceil(count).max(1);
    paths.into_iter().step_by(step).collect()
}

/// Reads the files that are UTF-8, without the byte order mark that only some lexers skip.
pub fn read(paths: &[PathBuf]) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for path in paths {
        let bytes = fs::read(path).with_context(|| cannot_read(path))?;
        if let Ok(text) = str::from_utf8(&bytes) {
            let text = text.trim_start_matches('\u{feff}').to_owned();
            inputs.push(Input { path: path.clone(), text });
        }
    }
    Ok(inputs)
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
