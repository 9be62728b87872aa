//! A lexer for Groovy 3, generated from `groovy.tokens`.

include!(concat!(env!("OUT_DIR"), "/token.rs"));
