//! The way in from a build script.

use std::path::{Path, PathBuf};

use crate::diagnostics::{self, Diagnostic};
use crate::escape::visible_path;
use crate::input::Inputs;
use crate::output::{self, Mode};
use crate::passes::analyze;
use crate::sources::Sources;
use crate::{Analysis, Error, Options, Warn, compile, github, testing};

/// From a build script, compiles the Tokens file at `tokens` to `$OUT_DIR/token.rs`.
///
/// ```no_run
/// fn main() -> Result<(), lexgen::Error> {
///     lexgen::build("Tokens")
/// }
/// ```
///
/// The crate then says `include!(concat!(env!("OUT_DIR"), "/token.rs"));`. Cargo is told to run the
/// script again when a file that was read changes. [`Builder`] has the other choices.
pub fn build(tokens: impl AsRef<Path>) -> Result<(), Error> {
    Builder::new(tokens).build()
}

/// Compiles one Tokens file, with choices about where the result goes.
///
/// ```no_run
/// lexgen::Builder::new("sql.tokens").file_name("sql.rs").build()?;
/// lexgen::Builder::new("Tokens").check("src/token.rs")?;
/// # Ok::<(), lexgen::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder {
    tokens: PathBuf,
    file_name: PathBuf,
    rerun_if_changed: bool,
    options: Options,
}

impl Builder {
    /// A builder for the Tokens file at `tokens`. Build scripts run in their package's root.
    pub fn new(tokens: impl AsRef<Path>) -> Self {
        Self {
            tokens: tokens.as_ref().to_owned(),
            file_name: "token.rs".into(),
            rerun_if_changed: true,
            options: Options::default(),
        }
    }

    /// Names the file that [`build`](Self::build) writes in `$OUT_DIR`, in place of `token.rs`.
    pub fn file_name(&mut self, name: impl AsRef<Path>) -> &mut Self {
        self.file_name = name.as_ref().to_owned();
        self
    }

    /// Whether to print `cargo:rerun-if-changed` for each file read, checked or written outside
    /// `$OUT_DIR`, as is the default.
    ///
    /// The first such line stops Cargo from watching the whole package. Turn them off if the rest
    /// of the script counts on that, or if this is no build script.
    pub fn rerun_if_changed(&mut self, enabled: bool) -> &mut Self {
        self.rerun_if_changed = enabled;
        self
    }

    /// Whether to embed the runtime, so that the output does not depend on `lexgen-runtime`.
    ///
    /// The lexer then has no `unsafe` and no vector instructions, and offers only what goes with
    /// `lex`: no streams, re-lexing, buffers or adapters.
    pub fn standalone(&mut self, enabled: bool) -> &mut Self {
        self.options.standalone = enabled;
        self
    }

    /// Names the token enum, in place of `TokenKind`.
    pub fn enum_name(&mut self, name: &str) -> &mut Self {
        name.clone_into(&mut self.options.enum_name);
        self
    }

    /// Gives the enum and the items beside it a visibility such as `pub(crate)`, in place of `pub`.
    pub fn visibility(&mut self, visibility: &str) -> &mut Self {
        visibility.clone_into(&mut self.options.visibility);
        self
    }

    /// Adds a derive such as `serde::Serialize` to the enum, or several with commas between.
    pub fn derive(&mut self, paths: &str) -> &mut Self {
        self.options.derives.push(paths.to_owned());
        self
    }

    /// Raises or lowers the limit on the automaton's states.
    pub fn max_states(&mut self, states: usize) -> &mut Self {
        self.options.max_states = states;
        self
    }

    /// Whether a warning about the Tokens file fails with [`Error::Invalid`]. By default it is printed.
    pub fn deny_warnings(&mut self, denied: bool) -> &mut Self {
        self.options.deny_warnings = denied;
        self
    }

    /// Writes the Rust into `$OUT_DIR`.
    pub fn build(&self) -> Result<(), Error> {
        self.write(out_dir().ok_or(Error::NoOutDir)?.join(&self.file_name)).map(drop)
    }

    /// Returns the Rust, and writes no file.
    pub fn generate(&self) -> Result<String, Error> {
        self.compile(&mut Inputs::default(), warn)
    }

    /// Writes the Rust to `path`, atomically, unless it is there already. Tells whether it wrote.
    ///
    /// Cargo is told to watch the file, so that it is written again if it is edited or deleted.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<bool, Error> {
        let path = path.as_ref();
        let has_written = self.sync(path, Mode::Write, warn);
        // A write looks like an edit to Cargo, which runs the script once more. That run finds a
        // regular file current and leaves it alone. Nobody edits what is in `$OUT_DIR`.
        if path.is_file() && !out_dir().is_some_and(|out_dir| path.starts_with(out_dir)) {
            self.watch(path);
        }
        has_written
    }

    /// Fails with [`Error::Stale`] or [`Error::Missing`] unless `path` holds the Rust already.
    ///
    /// Under GitHub Actions, the failure and any warnings also appear as annotations.
    pub fn check(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.watch(path.as_ref());
        let annotate: Warn = |warnings, sources| {
            warn(warnings, sources);
            github::annotate(warnings, sources);
        };
        self.sync(path.as_ref(), Mode::Check, annotate)
            .map(drop)
            .inspect_err(github::annotate_error)
    }

    /// Runs the file's `%test` lines, and fails with [`Error::Invalid`] if any does not hold.
    ///
    /// Call it from a `#[test]`. It writes no file and prints nothing for Cargo.
    // Inlined so that the engine is compiled only into a crate that calls this.
    #[inline]
    pub fn test(&self) -> Result<(), Error> {
        self.test_with(testing::failures).inspect_err(github::annotate_error)
    }

    fn test_with(&self, failures: fn(&Analysis) -> Vec<Diagnostic>) -> Result<(), Error> {
        let mut inputs = Inputs::default();
        let root = inputs.root(&self.tokens)?;
        let analysis = analyze(&root, &mut |path| inputs.read(path), &self.options)?;
        let diagnostics = failures(&analysis);
        if diagnostics.is_empty() {
            return Ok(());
        }
        Err(Error::Invalid { diagnostics, sources: analysis.sources })
    }

    fn sync(&self, path: &Path, mode: Mode, warn: Warn) -> Result<bool, Error> {
        let mut inputs = Inputs::default();
        let rust = self.compile(&mut inputs, warn)?;
        output::sync(path, &rust, inputs.paths(), mode)
    }

    fn compile(&self, inputs: &mut Inputs, warn: Warn) -> Result<String, Error> {
        let rust = (inputs.root(&self.tokens))
            .and_then(|root| compile(&root, &mut |path| inputs.read(path), &self.options, warn));
        inputs.paths().iter().for_each(|path| self.watch(path));
        rust
    }

    /// A path that needs escapes then names no file, which makes Cargo run the script every time.
    fn watch(&self, path: &Path) {
        if self.rerun_if_changed {
            println!("cargo:rerun-if-changed={}", visible_path(path));
        }
    }
}

fn out_dir() -> Option<PathBuf> {
    std::env::var_os("OUT_DIR").map(PathBuf::from)
}

/// Cargo hides what a build script prints, but for its directives, which take one line each.
fn warn(warnings: &[Diagnostic], sources: &Sources) {
    let report = diagnostics::render(warnings, sources, false);
    if out_dir().is_none() {
        eprint!("{report}");
        return;
    }
    for line in report.lines() {
        println!("cargo:warning={}", line.strip_prefix("warning: ").unwrap_or(line));
    }
}
