//! Output compiles only with the runtime that it was written for.

use std::fs;
use std::path::Path;

use lexgen_runtime::fingerprint::FINGERPRINT;

use crate::check;
use crate::support::runtime::{package, run_build_script, scratch_with_runtime};
use crate::support::{Scratch, file_names, generate};

#[test]
fn the_first_error_in_stale_output_says_to_regenerate() {
    let scratch = scratch_with_runtime(&[]);
    let current = generate(&scratch.write("Tokens", "WORD /[a-z]+/"));
    let stale = current.replace(FINGERPRINT, "0").replace("::tables::", "::renamed_since::");
    scratch.write("token.rs", stale);
    for module in ["mod token;", "mod token { include!(\"token.rs\"); }"] {
        scratch.write("main.rs", format!("{module} fn main() {{}}"));
        let errors = String::from_utf8(check(&scratch).output().unwrap().stderr).unwrap();
        assert!(errors.starts_with("error: regenerate this file"), "{errors}");
    }
}

/// The paths of the files below `folder` in the runtime's package.
fn files_below(folder: &Path) -> Vec<String> {
    let paths = file_names(&package().join(folder)).into_iter().map(|name| folder.join(name));
    let files = |path: &Path| match package().join(path).is_dir() {
        true => files_below(path),
        false => vec![path.to_str().unwrap().to_owned()],
    };
    paths.flat_map(|path| files(&path)).collect()
}

#[test]
fn the_fingerprint_follows_the_code_of_every_file_and_nothing_else() {
    let (copy, files) = (Scratch::new(), files_below(Path::new("src")));
    let is_unchanged = || {
        run_build_script(&copy, &copy.path(""));
        copy.read("fingerprint.rs").contains(FINGERPRINT)
    };
    for file in &files {
        let text = fs::read_to_string(package().join(file)).unwrap() + "\n  // A new comment.\n";
        copy.write(file, String::from_iter(text.lines().map(|line| format!("{line}\r\n"))));
    }
    copy.write("src/lib.rs.orig", "An editor's backup.");
    assert!(is_unchanged());
    for file in &files {
        let text = copy.read(file);
        copy.write(file, format!("{text}const ADDED: u8 = 0;"));
        assert!(!is_unchanged(), "{file}");
        copy.write(file, text);
    }
}
