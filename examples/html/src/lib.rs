//! A lexer for HTML, generated from `html.tokens`.

include!(concat!(env!("OUT_DIR"), "/token.rs"));
