//! The editor's buffers, which stand in for the files on disk.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::Uri;
use lexgen::internals::input::{Inputs, Root};

use super::uri;

/// The open buffers, by their [`identity`]. A clone is cheap.
#[derive(Clone, Default)]
pub struct Documents(BTreeMap<PathBuf, Document>);

#[derive(Clone)]
pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<str>,
}

impl Document {
    pub fn root(&self) -> Root {
        Root { path: uri::to_path(&self.uri), bytes: self.text.as_bytes().to_vec() }
    }
}

impl Documents {
    pub fn set(&mut self, uri: Uri, version: i32, text: &str) {
        self.0.insert(identity(&uri::to_path(&uri)), Document { uri, version, text: text.into() });
    }

    pub fn close(&mut self, uri: &Uri) {
        self.0.retain(|_, document| document.uri != *uri);
    }

    pub fn all(&self) -> impl Iterator<Item = &Document> {
        self.0.values()
    }

    pub fn get(&self, path: &Path) -> Option<&Document> {
        self.0.get(&identity(path))
    }

    /// What an `%include` of `path` would paste in if every buffer were saved.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.get(path) {
            Some(document) => Ok(document.text.as_bytes().to_vec()),
            None if path.metadata()?.is_file() => Inputs::default().read(path),
            // A pipe might never end, or be the one that the editor speaks through.
            None => Err(io::Error::other("it is not a regular file")),
        }
    }
}

/// One path for all that lead to a file, even one that has not been saved yet.
pub fn identity(path: &Path) -> PathBuf {
    let unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unsaved).unwrap_or_else(|| path.to_owned())
}
