//! Scratch folders, sample files and the Rust toolchain, for the integration tests.

// Each test crate uses a part of this module.
#![allow(dead_code)]

pub mod loading;
pub mod runtime;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

/// The sample Tokens file called `name`.
pub fn sample(name: &str) -> PathBuf {
    samples_folder().join(format!("{name}.tokens"))
}

/// The names of the samples that start with `prefix`, sorted. There is at least one.
pub fn sample_names(prefix: &str) -> Vec<String> {
    let mut names = file_names(&samples_folder());
    names.retain(|name| name.starts_with(prefix));
    assert!(!names.is_empty(), "no sample starts with {prefix}");
    names.iter().map(|name| name.trim_end_matches(".tokens").to_owned()).collect()
}

fn samples_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tokens-files")
}

/// The names in `folder`, sorted.
pub fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The Rust for the Tokens file at `path`.
pub fn generate(path: &Path) -> String {
    lexgen::Builder::new(path).rerun_if_changed(false).generate().unwrap()
}

/// Runs `command`, which must succeed, and returns its standard output.
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?}: {}\n{stdout}\n{stderr}", output.status);
    stdout.into_owned()
}

/// A folder that is removed at the end of a test.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file and any folders above it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A command that runs in this folder, with the words of `arguments`.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        // Faults that a test provokes are not for the workflow that runs it.
        command.env_remove("GITHUB_ACTIONS");
        command
    }

    /// Compiles `main` with bare rustc, beside the files written so far, and returns what it prints.
    pub fn run_program(&self, main: &str) -> String {
        self.write("main.rs", main);
        succeed(&mut self.command("rustc", "--edition 2024 -D warnings main.rs"));
        succeed(&mut self.command(self.path("main"), ""))
    }

    /// Lints `lib.rs` with these extra `flags`, and checks the layout of `files`, in both editions.
    pub fn assert_tidy(&self, flags: &str, files: &str) {
        let lints = "-D warnings -D missing_docs -D clippy::pedantic";
        let build = format!("{lints} --crate-type lib --emit metadata {flags} lib.rs");
        for edition in [2021, 2024] {
            succeed(&mut self.command("clippy-driver", &format!("--edition {edition} {build}")));
            succeed(&mut self.command("rustfmt", &format!("--edition {edition} --check {files}")));
        }
    }
}

/// The seeds of a random test, from `LEXGEN_SEED` on: `LEXGEN_ROUNDS` of them, or as many as start
/// within `LEXGEN_SECONDS`.
pub fn seeds(usual_rounds: u64) -> impl Iterator<Item = u64> {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse().expect(name));
    let end =
        setting("LEXGEN_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let rounds =
        setting("LEXGEN_ROUNDS").unwrap_or(if end.is_some() { u64::MAX } else { usual_rounds });
    let first = setting("LEXGEN_SEED").unwrap_or(0);
    (first..first.saturating_add(rounds))
        .take_while(move |_| end.is_none_or(|end| Instant::now() < end))
}
