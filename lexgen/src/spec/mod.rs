//! Text to syntax: the lines of a Tokens file and its includes, each part with its span.
//!
//! `scanner` cuts a file into tokens, `parser` turns each line of them into an [`Item`], and
//! `include` pastes the files together. Names mean nothing yet; that is the work of `grammar`.

mod cursor;
mod include;
mod lint;
mod notation;
pub mod outline;
mod parser;
mod pattern;
mod quoted;
mod remove;
mod scanner;
mod syntax;
mod unexpected;

pub(crate) use include::read_spec;
pub(crate) use lint::Lint;
pub(crate) use notation::{Entry, TestCase, escape, unescape};
pub use pattern::escape_slashes;
pub(crate) use scanner::is_blank;
pub(crate) use syntax::*;
