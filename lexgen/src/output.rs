//! Brings a file into step with generated text, or checks that it is.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// Linux's own bound on a chain of symbolic links.
const MOST_LINKS: usize = 40;

/// What to do about a file that is stale or missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Replace it.
    Write,
    /// Report it, and write nothing.
    Check,
}

/// Makes sure that `path` holds `text`, CRLF aside, and tells whether that took a write.
///
/// A file is replaced whole or not at all, and keeps its permissions and any symbolic link to it.
/// A device or a pipe is written to as it is.
///
/// # Errors
///
/// If `path` leads to one of `inputs` or cannot be read or written, or if a check fails.
pub fn sync(path: &Path, text: &str, inputs: &[PathBuf], mode: Mode) -> Result<bool, Error> {
    let cannot_read = |cause| Error::Read(path.to_owned(), cause);
    let cannot_write = |cause| Error::Write(path.to_owned(), cause);
    if is_among(path, inputs) {
        return Err(Error::OutputIsInput(path.to_owned()));
    }
    let file = match (regular_file(path), mode) {
        (Ok(file), _) => file,
        (Err(_), Mode::Write) => return append(path, text).map(|()| true).map_err(cannot_write),
        (Err(cause), Mode::Check) => return Err(cannot_read(cause)),
    };
    let found = fs::read(&file).map(|bytes| String::from_utf8_lossy(&bytes).replace("\r\n", "\n"));
    match (mode, found) {
        (_, Ok(found)) if found == text => Ok(false),
        (Mode::Write, _) => replace(&file, text).map(|()| true).map_err(cannot_write),
        (Mode::Check, Ok(found)) => {
            Err(Error::Stale { path: path.to_owned(), found, expected: text.to_owned() })
        }
        (Mode::Check, Err(cause)) if cause.kind() == ErrorKind::NotFound => {
            Err(Error::Missing(path.to_owned()))
        }
        (Mode::Check, Err(cause)) => Err(cannot_read(cause)),
    }
}

/// Only a regular file counts: one terminal may well be both input and output.
fn is_among(path: &Path, inputs: &[PathBuf]) -> bool {
    let Ok(path) = path.canonicalize() else { return false };
    path.is_file() && inputs.iter().any(|input| input.canonicalize().is_ok_and(|it| it == path))
}

/// Where the symbolic links from `path` end, which must be a regular file or nothing yet.
pub(crate) fn regular_file(path: &Path) -> io::Result<PathBuf> {
    replaceable_file(path).ok_or_else(|| io::Error::other("it is not a regular file"))
}

fn replaceable_file(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if is_descriptor(&path) {
            return None;
        }
        match fs::read_link(&path) {
            Ok(target) => path = path.parent()?.join(target),
            Err(_) => return (path.is_file() || !path.exists()).then_some(path),
        }
    }
    None
}

/// `/dev/stdout` may lead to a regular file, but the shell that opened it would lose a new one.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some_and(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
}

fn append(path: &Path, text: &str) -> io::Result<()> {
    File::options().append(true).open(path)?.write_all(text.as_bytes())
}

/// Writes a draft and renames it, so that a failure or an interruption leaves the old file whole.
pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let (draft_path, draft) = create_beside(path)?;
    let result = fill(draft, text, path).and_then(|()| fs::rename(&draft_path, path));
    if result.is_err() {
        // The first failure is the one worth reporting.
        let _ = fs::remove_file(&draft_path);
    }
    result
}

/// A rename is atomic only within one file system, hence the same folder.
fn create_beside(path: &Path) -> io::Result<(PathBuf, File)> {
    let mut attempt = 0_u64;
    loop {
        let draft = path.with_file_name(format!(".lexgen-{}-{attempt}.tmp", std::process::id()));
        match File::create_new(&draft) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => attempt += 1,
            created => return Ok((draft, created?)),
        }
    }
}

fn fill(mut draft: File, text: &str, original: &Path) -> io::Result<()> {
    if let Ok(original) = original.metadata() {
        draft.set_permissions(original.permissions())?;
    }
    draft.write_all(text.as_bytes())?;
    draft.sync_all()
}
