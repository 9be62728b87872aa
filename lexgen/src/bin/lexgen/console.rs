//! What every form of the command does with the standard streams and the exit status.

use std::fs::File;
use std::io::{self, ErrorKind, Read, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use lexgen::Error;
use lexgen::internals::diagnostics::{self, Diagnostic};
use lexgen::internals::input::{Inputs, Root};
use lexgen::internals::sources::Sources;
use lexgen::internals::{Analysis, Options, github};

/// The run was carried out and found something amiss.
pub const FOUND_FAULT: u8 = 1;
/// The run could not be carried out. clap uses the same status for a bad option.
const FAILED: u8 = 2;

/// Whether `argument` stands for standard input or output.
pub fn is_standard_stream(argument: &Path) -> bool {
    argument.as_os_str() == "-"
}

/// Reads the Tokens file that `argument` names.
pub fn read_tokens(argument: &Path, inputs: &mut Inputs) -> Result<Root, Error> {
    if is_standard_stream(argument) { inputs.root_from_stdin() } else { inputs.root(argument) }
}

/// Fails if the Tokens file and one of the `texts` are both standard input.
pub fn check_one_reader(tokens: &Path, texts: &[PathBuf]) -> Result<(), Error> {
    if is_standard_stream(tokens) && texts.iter().any(|path| is_standard_stream(path)) {
        let cause = "it cannot hold both the Tokens file and the text to lex";
        return Err(Error::Read("standard input".into(), io::Error::other(cause)));
    }
    Ok(())
}

/// The text that `argument` names, after the name to show for it.
pub fn open(argument: &Path) -> Result<(&Path, Box<dyn Read>), Error> {
    if is_standard_stream(argument) {
        return Ok((Path::new("<stdin>"), Box::new(io::stdin().lock())));
    }
    let file = File::open(argument).map_err(|cause| Error::Read(argument.into(), cause))?;
    Ok((argument, Box::new(file)))
}

/// The same, read whole.
pub fn read(argument: &Path) -> Result<(&Path, Vec<u8>), Error> {
    let ((name, mut reader), mut bytes) = (open(argument)?, Vec::new());
    reader.read_to_end(&mut bytes).map_err(|cause| Error::Read(name.into(), cause))?;
    Ok((name, bytes))
}

/// Compiles the Tokens file that `argument` names, and prints its warnings.
pub fn analyze(argument: &Path, max_states: usize) -> Result<(Root, Analysis), Error> {
    let mut inputs = Inputs::default();
    let root = read_tokens(argument, &mut inputs)?;
    let options = Options { max_states, ..Options::default() };
    let analysis = lexgen::internals::analyze(&root, &mut |path| inputs.read(path), &options)?;
    warn(&analysis.warnings, &analysis.sources);
    Ok((root, analysis))
}

/// Writes to standard output. Unlike `print!`, it returns a failure.
pub fn print(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(output_failed)
}

/// Standard output, for text that has styles only if [`has_colour`] allows them.
///
/// A Windows console must be switched to reading styles, or else have them translated.
pub fn styled_stdout() -> AutoStream<StdoutLock<'static>> {
    let stdout = io::stdout().lock();
    // Plain text passes straight through, where `auto` would search it for styles to strip.
    if has_colour(&stdout) { AutoStream::auto(stdout) } else { AutoStream::always_ansi(stdout) }
}

/// The error for a failed write to standard output.
pub fn output_failed(cause: io::Error) -> Error {
    Error::Write("standard output".into(), cause)
}

/// Writes `text` and a newline to standard error.
pub fn print_error(text: &str) {
    // A workflow obeys this old form of command anywhere in a line, even in an excerpt.
    let text = if github::is_active() { &text.replace("##[", "## [") } else { text };
    // If standard error fails too, the status is all that is left.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Whether to style what goes to `stream`, as the terminal and variables such as `NO_COLOR` say.
pub fn has_colour(stream: &impl RawStream) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}

/// Tells the user about `warnings`, if there are any.
pub fn warn(warnings: &[Diagnostic], sources: &Sources) {
    if !warnings.is_empty() {
        print_error(&diagnostics::render(warnings, sources, has_colour(&io::stderr())));
        github::annotate(warnings, sources);
    }
}

/// Tells the user about `error`, and returns the exit status for it.
pub fn report(error: &Error) -> ExitCode {
    // A reader that left early, such as `head`, has all that it wanted.
    if !matches!(error, Error::Write(_, cause) if cause.kind() == ErrorKind::BrokenPipe) {
        print_error(&error.render(has_colour(&io::stderr())));
        github::annotate_error(error);
    }
    match error {
        Error::Stale { .. } | Error::Missing(_) => FOUND_FAULT.into(),
        _ => FAILED.into(),
    }
}
