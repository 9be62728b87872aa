//! A lexer for Python 3.14 that yields the tokens of CPython's tokenize module.

include!(concat!(env!("OUT_DIR"), "/token.rs"));
