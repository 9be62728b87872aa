//! Builds the runtime with bare rustc, for the tests that compile generated code.

use std::path::{Path, PathBuf};

use super::{Scratch, succeed};

/// The arguments with which rustc finds the runtime that a scratch folder holds.
pub const RUNTIME: &str = "--extern lexgen_runtime=liblexgen_runtime.rlib";

/// The folder of the runtime's package.
pub fn package() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../lexgen-runtime")
}

/// Runs the runtime's build script on the sources in `package`, with `scratch` as its `OUT_DIR`.
pub fn run_build_script(scratch: &Scratch, package: &Path) {
    let script = scratch.path("runtime_build");
    if !script.exists() {
        let mut rustc = scratch.command("rustc", "--edition 2024 -o runtime_build");
        succeed(rustc.arg(self::package().join("build.rs")));
    }
    succeed(scratch.command(script, "").current_dir(package).env("OUT_DIR", scratch.path("")));
}

/// A folder that holds the runtime, built with `features`.
pub fn scratch_with_runtime(features: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    run_build_script(&scratch, &package());
    let mut rustc =
        scratch.command("rustc", "--edition 2024 --crate-type rlib --crate-name lexgen_runtime");
    rustc.args(features.iter().map(|feature| format!("--cfg=feature={feature:?}")));
    succeed(rustc.env("OUT_DIR", scratch.path("")).arg(package().join("src/lib.rs")));
    scratch
}
