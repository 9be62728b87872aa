//! Copies each template out of the checkout, as a user would, then builds and runs it.

#[path = "../../lexgen/tests/support/mod.rs"]
mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use support::{Scratch, file_names, succeed};

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// A copy of the template called `name`, with its dependencies pointed at the checkout.
fn copy(name: &str) -> Scratch {
    let scratch = Scratch::new();
    copy_files(&checkout().join("build.rs-templates").join(name), "", &scratch);
    let root = checkout().to_str().unwrap().replace('\\', "/");
    scratch.write("Cargo.toml", scratch.read("Cargo.toml").replace("../..", &root));
    // Keeps to the versions that the workspace is tested with.
    scratch.write("Cargo.lock", fs::read(checkout().join("Cargo.lock")).unwrap());
    scratch
}

fn copy_files(folder: &Path, prefix: &str, scratch: &Scratch) {
    for name in file_names(folder).into_iter().filter(|name| name != "target") {
        let path = folder.join(&name);
        if path.is_dir() {
            copy_files(&path, &format!("{prefix}{name}/"), scratch);
        } else {
            scratch.write(&format!("{prefix}{name}"), fs::read(path).unwrap());
        }
    }
}

/// Cargo in a copy. All share one target directory, so that the generator is compiled once.
fn cargo(scratch: &Scratch, arguments: &str) -> Command {
    let mut cargo = scratch.command(env!("CARGO"), arguments);
    cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("templates"));
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("RUSTFLAGS", "-D warnings");
    cargo
}

/// Runs `command`, which must fail, and returns all that it printed.
fn failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success(), "{command:?} succeeded");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn out_dir_follows_its_tokens_file() {
    let scratch = copy("out-dir");
    let printed = succeed(&mut cargo(&scratch, "run"));
    assert_eq!(printed, "Let let\nName total\nEqual =\nName price\nPlus +\nNumber 42\n");

    scratch.write("Tokens", scratch.read("Tokens") + "TOTAL 'total'\n");
    assert!(succeed(&mut cargo(&scratch, "run")).contains("Total total\n"));

    scratch.write("Tokens", "LET 'let\n");
    let report = failure(&mut cargo(&scratch, "build"));
    assert!(report.contains("Tokens:1:5"), "{report}");
}

#[test]
fn a_script_restores_the_file_that_it_writes_and_then_rests() {
    let scratch = copy("out-dir");
    // Under its own name, it shares no build with the other copies.
    let manifest = scratch.read("Cargo.toml").replacen("name = \"", "name = \"written-", 1);
    scratch.write("Cargo.toml", manifest);
    let script = r#"fn main() { lexgen::Builder::new("Tokens").write("src/token.rs").unwrap(); }"#;
    scratch.write("build.rs", script);
    scratch.write("src/main.rs", "mod token; fn main() {}");
    let expected = support::generate(&scratch.path("Tokens"));
    let assert_restored = || {
        succeed(&mut cargo(&scratch, "build"));
        assert_eq!(scratch.read("src/token.rs"), expected);
        // Cargo takes the script's write for an edit, once.
        succeed(&mut cargo(&scratch, "build"));
        let messages = succeed(&mut cargo(&scratch, "build --message-format json"));
        assert!(messages.contains(r#""fresh":true"#) && !messages.contains(r#""fresh":false"#));
    };
    assert_restored();
    scratch.write("src/token.rs", "// Edited.");
    assert_restored();
    fs::remove_file(scratch.path("src/token.rs")).unwrap();
    assert_restored();
}

#[test]
fn build_scripts_do_not_compile_the_commands_dependencies() {
    let tree = succeed(&mut cargo(&copy("out-dir"), "tree --prefix none"));
    let has = |name| tree.lines().any(|line| line.starts_with(name));
    assert!(has("regex-syntax") && !["anstream", "clap", "similar"].into_iter().any(has), "{tree}");
}

#[test]
fn checked_in_fails_when_stale_and_says_how_to_regenerate() {
    let scratch = copy("checked-in");
    let printed = succeed(&mut cargo(&scratch, "run"));
    assert_eq!(printed, "Word at 0..5\nComma at 5..6\nWord at 7..12\n");
    succeed(&mut cargo(&scratch, "test"));

    scratch.write("Tokens", scratch.read("Tokens") + "DOT '.'\n");
    let report = failure(cargo(&scratch, "test").env("GITHUB_ACTIONS", "true"));
    assert!(report.contains("run: lexgen Tokens -o src/token.rs"), "{report}");
    assert!(report.contains("\n::error file=src/token.rs"), "{report}");

    scratch.write("src/token.rs", support::generate(&scratch.path("Tokens")));
    succeed(&mut cargo(&scratch, "test"));
}

#[test]
fn several_lexers_share_a_crate_and_derive_serde() {
    let printed = succeed(&mut cargo(&copy("several-lexers"), "run"));
    assert_eq!(printed, "[Name, Equal, Number]\n[\"Where\",\"Name\",\"Less\",\"Number\"]\n");
}

#[test]
fn no_std_links_a_runtime_without_std() {
    let scratch = copy("no-std");
    assert_eq!(succeed(&mut cargo(&scratch, "run")), "p4\np13\n");
    let features =
        succeed(&mut cargo(&scratch, "tree --edges normal --prefix none --format [{f}]"));
    assert_eq!(features, "[]\n[simd]\n");
}
