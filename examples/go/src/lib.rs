//! A lexer for Go, generated from `go.tokens`.

include!(concat!(env!("OUT_DIR"), "/token.rs"));
