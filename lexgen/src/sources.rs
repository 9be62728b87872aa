//! The files that spans point into.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::diagnostics::Span;

/// The files read so far, in the order of reading. [`Span::file`]
/// indexes it.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
}

/// One Tokens file.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path as given, or as joined to the includer's folder.
    pub path: PathBuf,
    /// The text, with no byte order mark and `\n` for every line end.
    pub text: String,
    line_ends: OnceLock<Vec<usize>>,
}

impl Sources {
    /// The path of every file read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    /// The file that a span names.
    ///
    /// # Panics
    /// If the span came from other sources.
    pub fn file(&self, index: usize) -> &SourceFile {
        &self.files[index]
    }

    /// The last part of the path of the file that `span` is in, and the line that it starts on.
    pub fn file_name_and_line(&self, span: Span) -> (String, usize) {
        let SourceFile { path, text, line_ends } = self.file(span.file);
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        let ends = line_ends.get_or_init(|| text.match_indices('\n').map(|(at, _)| at).collect());
        (name.into_owned(), 1 + ends.partition_point(|&end| end < span.start))
    }

    /// Records a file and returns its index.
    pub fn add(&mut self, path: &Path, text: &str) -> usize {
        self.files.push(SourceFile {
            path: path.to_owned(),
            text: normalise(text),
            line_ends: OnceLock::new(),
        });
        self.files.len() - 1
    }
}

/// Undoes what editors add, so that a file means the same however it was saved.
pub(crate) fn normalise(text: &str) -> String {
    text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n")
}
