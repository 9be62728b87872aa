//! Compiles a `Tokens` file to Rust.
//!
//! A build script calls [`build`], or [`Builder`] for more choices. Both wrap [`compile`], which is
//! the list of passes. Only [`input`] and [`output`] touch files.

mod builder;
pub mod diagnostics;
pub mod emit;
mod error;
pub mod escape;
pub mod grammar;
pub mod input;
pub mod limits;
pub mod output;
pub mod sources;
mod spec;

use std::io;
use std::path::Path;

pub use builder::{Builder, build};
pub use error::Error;

/// Compiles the Tokens file `root` to the text of a Rust file. `read` fetches what it includes.
pub fn compile(
    root: &input::Root,
    read: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    options: &emit::Options,
) -> Result<String, Error> {
    let mut sources = sources::Sources::default();
    let grammar = grammar::load(&root.path, &root.bytes, read, &mut sources)
        .map_err(|diagnostics| Error::Invalid { diagnostics, sources })?;
    emit::rust(&grammar, &root.file_name(), options).map_err(|cause| Error::Emit(cause.to_string()))
}
