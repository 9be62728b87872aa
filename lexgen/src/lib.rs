//! Compiles a `Tokens` file to Rust.

pub mod diagnostics;
pub mod grammar;
