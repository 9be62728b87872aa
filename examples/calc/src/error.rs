//! Errors, and how they are shown.

use std::fmt;
use std::ops::Range;

use lexgen_runtime::{LineIndex, Unit};

use crate::token::ValueError;

/// Why a source is no expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What is wrong.
    pub message: String,
    /// Where, in bytes.
    pub span: Range<usize>,
}

impl Error {
    /// The position and the message, then the line of `source` with the place marked.
    pub fn render(&self, source: &str) -> String {
        let lines = LineIndex::new(source);
        let Range { start, end } = lines.range(self.span.clone(), Unit::Chars);
        let line = source[lines.line_span(start.line).unwrap_or_default()].replace('\t', " ");
        let marks = "^".repeat(end.column.saturating_sub(start.column).max(1));
        format!("{start}: {self}\n{line}\n{}{marks}", " ".repeat(start.column - 1))
    }
}

impl From<ValueError> for Error {
    fn from(error: ValueError) -> Self {
        Self { message: error.to_string(), span: error.span() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
