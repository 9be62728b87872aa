//! Arithmetic, from text to a syntax tree. `docs/tutorial.md` walks through it.

mod error;
mod parser;
/// The lexer, generated from `calc.tokens`.
pub mod token;
mod tree;

pub use error::Error;
pub use parser::parse;
pub use tree::Expr;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tutorial.md")]
struct Tutorial;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/streaming.md")]
struct Streaming;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/migrating.md")]
struct Migrating;
