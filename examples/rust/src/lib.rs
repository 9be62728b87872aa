//! A lexer for Rust, generated from `rust.tokens`.

include!(concat!(env!("OUT_DIR"), "/token.rs"));
