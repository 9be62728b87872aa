//! Compiles a `Tokens` file to Rust.
//!
//! A build script calls [`build`], or [`Builder`] for more choices.

// Some of what the passes offer is used only through `internals`.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]

mod advice;
mod automata;
mod builder;
#[cfg(feature = "internals")]
mod comparison;
#[cfg(feature = "cli")]
mod cpython;
mod diagnostics;
mod emit;
mod error;
mod escape;
mod github;
mod grammar;
mod groups;
mod input;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod limits;
mod options;
mod output;
mod passes;
mod plan;
mod sources;
mod spec;
mod testing;

pub use builder::{Builder, build};
pub use error::Error;
use options::Options;
use passes::{Analysis, Warn, compile};
