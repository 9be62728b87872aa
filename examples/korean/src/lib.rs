//! A lexer for a small language written in Hangul.

include!(concat!(env!("OUT_DIR"), "/token.rs"));
