//! The text of the part of this crate that `lex` needs, for lexgen to embed in standalone output.
//!
//! That output lands in users' crates, so these files must also be valid in edition 2021: no
//! let-chains, and `impl Trait` names the lifetimes that it captures. lexgen follows the `mod` lines
//! from `lib.rs`, with every feature off, and refuses a module that is in neither list below.

macro_rules! with_texts {
    ($($path:literal,)*) => { &[$(($path, include_str!($path))),*] };
}

/// The path below `src` and the text of each file that is embedded.
pub const FILES: &[(&str, &str)] = with_texts![
    "engine/batch/mod.rs",
    "engine/batch/scan.rs",
    "engine/context/indentation.rs",
    "engine/context/mod.rs",
    "engine/context/nesting.rs",
    "engine/context/rereading.rs",
    "engine/context/stack.rs",
    "engine/fast/cut.rs",
    "engine/fast/mod.rs",
    "engine/fast/numbers.rs",
    "engine/fast/respell.rs",
    "engine/fast/window/mod.rs",
    "engine/fast/window/take.rs",
    "engine/input.rs",
    "engine/matching/capture.rs",
    "engine/matching/delimited.rs",
    "engine/matching/memo.rs",
    "engine/matching/mod.rs",
    "engine/matching/walk.rs",
    "engine/mod.rs",
    "engine/next.rs",
    "engine/plain/context.rs",
    "engine/plain/mod.rs",
    "engine/step.rs",
    "error.rs",
    "hooks.rs",
    "lazy.rs",
    "lexer.rs",
    "lib.rs",
    "lookahead.rs",
    "modes.rs",
    "reason.rs",
    "tables/automaton.rs",
    "tables/byte_set.rs",
    "tables/context.rs",
    "tables/fast_path.rs",
    "tables/letters.rs",
    "tables/lookup.rs",
    "tables/mod.rs",
    "tables/rule.rs",
    "token.rs",
    "vector/mod.rs",
    "vector/none.rs",
    "vector/portable.rs",
];

/// The modules that are not, as paths below `src` with no extension.
pub const LEFT_OUT: &[&str] = &[
    "adapters",
    "buffer",
    "bytes",
    "engine/open",
    "fingerprint",
    "line_index",
    "relex",
    "stream",
    "token_set",
];

/// The licence that goes with the text.
pub const LICENSE: &str = env!("CARGO_PKG_LICENSE");
