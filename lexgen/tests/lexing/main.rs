//! Compares lexers with a brute-force matcher, in memory and as generated code, and runs the
//! manual's examples.
//!
//! `LEXGEN_ROUNDS` sets how many random rule sets run in memory, and `LEXGEN_SEED` the first seed:
//!
//! ```text
//! LEXGEN_ROUNDS=5000 LEXGEN_SEED=1000 cargo test --release -p lexgen --test lexing in_memory
//! ```

#[path = "../support/agreement.rs"]
mod agreement;
mod cases;
mod documented;
mod generated;
mod in_memory;
mod interfaces;
mod random;
mod reference;
mod rules;
mod shrink;
#[path = "../support/mod.rs"]
mod support;
mod tally;
