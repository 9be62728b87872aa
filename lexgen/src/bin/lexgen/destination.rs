//! Delivers generated text: to standard output, to a file, or as a diff against that file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use lexgen::Error;
use lexgen::internals::escape::{visible, visible_path};
use lexgen::internals::input::Inputs;
use lexgen::internals::output::{self, Mode};
use similar::TextDiff;

use crate::console;

/// After this long the search for the shortest diff settles for a longer one.
const DIFF_PATIENCE: Duration = Duration::from_secs(1);

/// The options that say where generated text goes.
#[derive(clap::Args)]
pub struct Destination {
    /// Write to FILE, atomically and only if it would change [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write nothing; if FILE is stale, print a diff and exit with 1
    #[arg(long, requires = "output")]
    check: bool,
}

impl Destination {
    /// Delivers `text`, which was made from `inputs`.
    pub fn deliver(&self, text: &str, inputs: &Inputs) -> Result<(), Error> {
        let mode = if self.check { Mode::Check } else { Mode::Write };
        let file = self.output.as_deref().filter(|path| !console::is_standard_stream(path));
        let result = match (file, mode) {
            (Some(path), _) => output::sync(path, text, inputs.paths(), mode).map(drop),
            (None, Mode::Write) => console::print(text),
            (None, Mode::Check) => {
                let cause = std::io::Error::other("--check needs a file to compare with");
                Err(Error::Read("standard output".into(), cause))
            }
        };
        if let Err(Error::Stale { path, found, expected }) = &result {
            console::print(&diff(path, found, expected))?;
        }
        result
    }
}

/// A unified diff that is safe to show, whatever the stale file holds.
fn diff(path: &Path, found: &str, expected: &str) -> String {
    let shown = |text: &str| text.split('\n').map(visible).collect::<Vec<_>>().join("\n");
    let (found, name) = (shown(found), visible_path(path));
    let changes = TextDiff::configure().timeout(DIFF_PATIENCE).diff_lines(found.as_str(), expected);
    changes.unified_diff().header(&name, &format!("{name}\t(generated)")).to_string()
}
