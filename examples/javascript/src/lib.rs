//! A lexer for JavaScript, generated from `javascript.tokens`.

include!(concat!(env!("OUT_DIR"), "/token.rs"));

/// A lexer for JavaScript with JSX, generated from `jsx.tokens`.
pub mod jsx {
    include!(concat!(env!("OUT_DIR"), "/jsx.rs"));
}
