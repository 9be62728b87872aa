//! Streams, re-lexing and `lexgen lex`, alone and against the iterator.
//!
//! `LEXGEN_ROUNDS` sets how many random texts each language gets, and `LEXGEN_SEED` the first seed.

#![cfg(feature = "cli")]

#[path = "../support/agreement/mod.rs"]
mod agreement;
mod command;
mod languages;
mod relexing;
mod snippets;
mod streams;
#[path = "../support/mod.rs"]
mod support;
mod tracing;
