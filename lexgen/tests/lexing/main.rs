//! Compares lexers with a brute-force matcher, in memory and as generated code, and runs the
//! manual's examples.
//!
//! `docs/testing.md` tells how to run the random tests for longer.

#[path = "../support/agreement/mod.rs"]
mod agreement;
mod any_file;
mod cases;
mod closing;
mod documented;
mod encodings;
mod generated;
mod in_memory;
mod interfaces;
mod levels;
mod manual;
mod optimised;
#[cfg(unix)]
mod page_edges;
mod random;
mod reached;
mod reference;
mod regressions;
mod rules;
mod seeking;
mod shrink;
#[path = "../support/mod.rs"]
mod support;
mod tally;
