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
    "checkpoint.rs",
    "engine/commit/candidates.rs",
    "engine/commit/mod.rs",
    "engine/commit/step.rs",
    "engine/commit/trail.rs",
    "engine/context/blocks.rs",
    "engine/context/indentation.rs",
    "engine/context/margin.rs",
    "engine/context/mod.rs",
    "engine/context/nesting.rs",
    "engine/context/rereading.rs",
    "engine/context/stack.rs",
    "engine/context/trail.rs",
    "engine/context/window.rs",
    "engine/driver.rs",
    "engine/input.rs",
    "engine/matching/capture.rs",
    "engine/matching/decide.rs",
    "engine/matching/delimited.rs",
    "engine/matching/memo.rs",
    "engine/matching/mod.rs",
    "engine/matching/walk.rs",
    "engine/mod.rs",
    "engine/scan/candidates.rs",
    "engine/scan/columns.rs",
    "engine/scan/lanes.rs",
    "engine/scan/mod.rs",
    "engine/scan/seams.rs",
    "engine/scan/serial.rs",
    "error.rs",
    "hooks.rs",
    "lazy.rs",
    "lexer.rs",
    "lib.rs",
    "lookahead.rs",
    "modes.rs",
    "queue/direct.rs",
    "queue/far.rs",
    "queue/mod.rs",
    "queue/place.rs",
    "reason.rs",
    "scan.rs",
    "tables/automaton.rs",
    "tables/byte_set.rs",
    "tables/case.rs",
    "tables/context.rs",
    "tables/effect.rs",
    "tables/folded.rs",
    "tables/mod.rs",
    "tables/rows.rs",
    "tables/rule.rs",
    "tables/states.rs",
    "token.rs",
    "value/conversion.rs",
    "value/error.rs",
    "value/mod.rs",
    "value/values.rs",
    "vector/bounds.rs",
    "vector/mod.rs",
    "vector/none.rs",
    "vector/portable.rs",
    "view.rs",
];

/// The modules that are not, as paths below `src` with no extension.
pub const LEFT_OUT: &[&str] = &[
    "adapters",
    "buffer",
    "engine/matching/probe",
    "engine/open",
    "engine/trace",
    "fingerprint",
    "line_index",
    "relex",
    "stream",
    "token_set",
];

/// The licence that goes with the text.
pub const LICENSE: &str = env!("CARGO_PKG_LICENSE");
