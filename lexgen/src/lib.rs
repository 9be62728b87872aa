//! Compiles a `Tokens` file to Rust.

pub mod diagnostics;
pub mod grammar;
pub mod limits;
pub mod sources;
mod spec;
