//! Why a run of the generator failed, worded for the person who ran it.

use std::path::PathBuf;
use std::{fmt, io};

use crate::diagnostics::{self, Diagnostic};
use crate::escape::{visible, visible_path};
use crate::sources::Sources;

/// A failed run. `Debug` prints the same report as `Display`, so `?` and `unwrap` read well.
#[non_exhaustive]
pub enum Error {
    /// The Tokens file has mistakes.
    Invalid {
        /// Every mistake found.
        #[doc(hidden)]
        diagnostics: Vec<Diagnostic>,
        /// The files that they point into.
        #[doc(hidden)]
        sources: Sources,
    },
    /// This file could not be read.
    Read(PathBuf, io::Error),
    /// This file could not be written.
    Write(PathBuf, io::Error),
    /// This output path leads to one of the files read.
    OutputIsInput(PathBuf),
    /// The file to check does not exist.
    Missing(PathBuf),
    /// The file to check is not what would be generated.
    Stale {
        /// The file.
        path: PathBuf,
        /// What it holds, with LF line ends.
        found: String,
        /// What it should hold.
        expected: String,
    },
    /// This Tokens file was to be run on text, but has no patterns.
    #[doc(hidden)]
    NoLexer(PathBuf),
    /// This Tokens file was to be run without compiling, but names this hook.
    #[doc(hidden)]
    NeedsHooks(PathBuf, String),
    /// An option has a value that cannot go into the output.
    BadOption {
        /// What the option sets, in words.
        option: &'static str,
        /// Its value.
        value: String,
        /// What to do about it.
        help: &'static str,
    },
    /// Cargo's `OUT_DIR` was needed outside a build script.
    NoOutDir,
    /// The generated code does not parse, for this reason.
    Emit(String),
}

impl Error {
    /// The report, without a last newline. With `colour`, excerpts of a Tokens file are styled.
    #[doc(hidden)]
    pub fn render(&self, colour: bool) -> String {
        const REGENERATE: &str =
            "help: generate it with the same options as this check, and commit the result";
        let message = match self {
            Self::Invalid { diagnostics, sources } => {
                return diagnostics::render(diagnostics, sources, colour).trim_end().to_owned();
            }
            Self::Read(path, cause) => format!("cannot read {}: {cause}", visible_path(path)),
            Self::Write(path, cause) => format!("cannot write {}: {cause}", visible_path(path)),
            Self::OutputIsInput(path) => format!(
                "the output {} is one of the input files\nhelp: choose another output path",
                visible_path(path)
            ),
            Self::Missing(path) => format!("{} is missing\n{REGENERATE}", visible_path(path)),
            Self::Stale { path, .. } => {
                format!("{} is out of date\n{REGENERATE}", visible_path(path))
            }
            Self::NoLexer(path) => format!(
                "{} has no patterns, so it describes tokens but no lexer\n\
                 help: add rules such as `NAME /[a-z]+/` and `%skip /\\s+/`",
                visible_path(path)
            ),
            Self::NeedsHooks(path, hook) => format!(
                "{} uses the hook `{hook}`, which is Rust code that this command cannot run\n\
                 help: generate the lexer, and call `lex_with` or `stream_with` from a program",
                visible_path(path)
            ),
            Self::BadOption { option, value, help } => {
                format!("cannot use `{}` as the {option}\nhelp: {help}", visible(value))
            }
            Self::NoOutDir => {
                "OUT_DIR is not set\nhelp: outside build.rs, give `Builder::write` a path".into()
            }
            Self::Emit(cause) => format!("the generated code is not valid Rust: {cause}"),
        };
        format!("error: {message}")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Debug for Error {
    /// Starts a new line, since `main` and `unwrap` put their own words first.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
