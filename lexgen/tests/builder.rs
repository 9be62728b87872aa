//! The library as a build script and as a test use it.

mod support;

use std::env;
use std::process::Command;

use lexgen::{Builder, Error};
use support::{Scratch, generate, sample, succeed};

/// Set in the copy of a test that stands in for a build script.
const AS_SCRIPT: &str = "LEXGEN_TEST_AS_SCRIPT";

/// Runs `script` in a process of its own, as Cargo would, and returns its `cargo:` lines.
///
/// That process is the calling test again. There this runs `script` and exits.
fn run_as_build_script(package: impl FnOnce() -> Scratch, script: fn()) -> (Scratch, Vec<String>) {
    if env::var_os(AS_SCRIPT).is_some() {
        println!();
        script();
        std::process::exit(0);
    }
    let package = package();
    package.write("out/.keep", "");
    let mut command: Command = package.command(env::current_exe().unwrap(), "--nocapture --exact");
    command.arg(std::thread::current().name().unwrap());
    let printed = succeed(command.env(AS_SCRIPT, "1").env("OUT_DIR", package.path("out")));
    let directives = printed.lines().filter(|line| line.starts_with("cargo:"));
    (package, directives.map(String::from).collect())
}

fn package_including(included: &str) -> Scratch {
    let package = Scratch::new();
    package.write("Tokens", "PLUS '+'\n%include \"more.tokens\"\n");
    package.write("more.tokens", included);
    package
}

const WATCH_BOTH: [&str; 2] =
    ["cargo:rerun-if-changed=Tokens", "cargo:rerun-if-changed=more.tokens"];

#[test]
fn build_writes_to_out_dir_and_watches_includes() {
    let script = || lexgen::build("Tokens").unwrap();
    let (package, directives) = run_as_build_script(|| package_including("MINUS '-'\n"), script);
    assert_eq!(directives, WATCH_BOTH);
    assert_eq!(package.read("out/token.rs"), generate(&package.path("Tokens")));
}

#[test]
fn a_failed_build_still_watches_includes() {
    let script = || assert!(matches!(lexgen::build("Tokens"), Err(Error::Invalid { .. })));
    let (package, directives) = run_as_build_script(|| package_including("MINUS '-\n"), script);
    assert_eq!(directives, WATCH_BOTH);
    assert!(!package.path("out/token.rs").exists());
}

#[test]
fn the_file_name_and_the_watching_are_choices() {
    let script =
        || Builder::new("Tokens").file_name("a.rs").rerun_if_changed(false).build().unwrap();
    let (package, directives) = run_as_build_script(|| package_including("MINUS '-'\n"), script);
    assert_eq!(directives, [""; 0]);
    assert!(package.read("out/a.rs").contains("Minus = 1"));
}

#[test]
fn write_watches_its_output() {
    let script = || assert!(Builder::new("Tokens").write("token.rs").unwrap());
    let (_, directives) = run_as_build_script(|| package_including("MINUS '-'\n"), script);
    assert_eq!(directives, [&WATCH_BOTH[..], &["cargo:rerun-if-changed=token.rs"]].concat());
}

#[test]
fn a_path_cannot_add_a_cargo_line() {
    let script = || assert!(matches!(lexgen::build("a\ncargo:warning=b"), Err(Error::Read(..))));
    let (_, directives) = run_as_build_script(Scratch::new, script);
    assert_eq!(directives, [r"cargo:rerun-if-changed=a\ncargo:warning=b"]);
}

#[test]
fn write_and_check_agree() {
    let scratch = Scratch::new();
    let (builder, path) = (Builder::new(scratch.write("Tokens", "A\n")), scratch.path("token.rs"));
    assert!(matches!(builder.check(&path), Err(Error::Missing(_))));
    assert!(builder.write(&path).unwrap());
    assert!(!builder.write(&path).unwrap());
    builder.check(&path).unwrap();
    scratch.write("Tokens", "B\n");
    assert!(matches!(builder.check(&path), Err(Error::Stale { .. })));
}

#[test]
fn errors_read_the_same_through_debug_and_display() {
    let error = Builder::new(sample("bad-unclosed-quote")).generate().unwrap_err();
    let error: Box<dyn std::error::Error + Send + Sync> = error.into();
    let report = error.to_string();
    assert!(report.contains("bad-unclosed-quote.tokens:2:") && report.contains("MINUS '-"));
    assert!(!report.contains('\u{1b}'));
    assert_eq!(format!("{error:?}").trim_start(), report);
}

#[test]
fn a_script_prints_each_line_of_a_warning_as_a_directive() {
    let package = || {
        let package = Scratch::new();
        package.write("Tokens", "A /a+/\nB /a/\n");
        package
    };
    let (_, directives) = run_as_build_script(package, || lexgen::build("Tokens").unwrap());
    assert_eq!(directives[0], "cargo:warning=this rule for `B` can never win");
    assert!(directives.iter().any(|line| line.starts_with("cargo:warning=2 | B /a/")));
}

#[test]
fn a_check_in_a_test_annotates_past_the_harness() {
    if env::var_os(AS_SCRIPT).is_some() {
        return assert!(Builder::new("Tokens").check("token.rs").is_err());
    }
    let package = Scratch::new();
    package.write("member/Tokens", "A /a+/\nB /a/\n");
    let mut test = package.command(env::current_exe().unwrap(), "--exact");
    test.arg(std::thread::current().name().unwrap()).current_dir(package.path("member"));
    test.env(AS_SCRIPT, "1")
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_WORKSPACE", package.path(""));
    let stderr = String::from_utf8(test.output().unwrap().stderr).unwrap();
    assert!(stderr.contains("\n::warning file=member/Tokens,line=2,"), "{stderr}");
    assert!(stderr.contains("\n::error file=member/token.rs,"), "{stderr}");
}
