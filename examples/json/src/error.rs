//! Errors.

use std::fmt;
use std::ops::Range;

use crate::token::ValueError;

/// Why a source is not JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What is wrong.
    pub message: String,
    /// Where, in bytes.
    pub span: Range<usize>,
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
