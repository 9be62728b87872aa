//! What the generator accepts, rustc accepts, and only with the runtime that it was written for.

mod fingerprint;
mod kept_names;
mod large_files;
mod lints;
mod same_bytes;
#[path = "../support/mod.rs"]
mod support;
mod values;

use std::process::Command;

use support::Scratch;
use support::runtime::RUNTIME;

/// Has rustc check the `main.rs` in `scratch`, constants included, without making machine code.
fn check(scratch: &Scratch) -> Command {
    let arguments = format!("--edition 2024 -D warnings --emit metadata {RUNTIME} main.rs");
    scratch.command("rustc", &arguments)
}
