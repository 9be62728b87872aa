//! Reads Tokens files, and remembers which.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::Error;
use crate::limits::FILE_BYTES;

/// The Tokens file that a run starts from.
pub struct Root {
    /// Names it in messages and in the output's header. Includes are relative to it.
    pub path: PathBuf,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl Root {
    /// Its name without its folder, so that output is the same from any working directory.
    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// The files of one run: Cargo must watch them, and no output may replace them.
#[derive(Default)]
pub struct Inputs {
    paths: Vec<PathBuf>,
}

impl Inputs {
    /// Every path asked for so far, whether or not it could be read.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Reads a file, as [`compile`](crate::compile) needs for an `%include`.
    pub fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.paths.push(path.to_owned());
        read_past_limit(File::open(path)?)
    }

    /// Starts from the file at `path`.
    pub fn root(&mut self, path: &Path) -> Result<Root, Error> {
        root(path, self.read(path))
    }

    /// Starts from standard input. Includes are then relative to the working directory.
    pub fn root_from_stdin(&mut self) -> Result<Root, Error> {
        // Where this path exists it leads to the file, if any, that the shell redirected.
        self.paths.push("/dev/stdin".into());
        root(Path::new("<stdin>"), read_past_limit(io::stdin()))
    }
}

fn root(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<Root, Error> {
    let bytes = bytes.map_err(|cause| Error::Read(path.to_owned(), cause))?;
    Ok(Root { path: path.to_owned(), bytes })
}

/// One byte past the limit is enough to refuse a file, even one that never ends.
fn read_past_limit(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
