//! `lexgen lex`: its formats, its errors and its exit statuses.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::Scratch;

const RULES: &str = r#"
%skip   /[ \n]+/
WORD    /\w+/
STRING  '"' .. '"'
NOTE    /#[^\n]*/ -> hidden
OPEN    '<' -> push tag
%mode tag extends main
CLOSE   '>' -> pop
"#;

pub fn lexgen(scratch: &Scratch, arguments: &str) -> Command {
    let mut command = scratch.command(env!("CARGO_BIN_EXE_lexgen"), arguments);
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

pub fn example(language: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../examples/{language}/{language}.tokens"))
}

/// A folder with `RULES` in `Tokens`, and `text` in `in`.
fn project(text: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("Tokens", RULES);
    scratch.write("in", text);
    scratch
}

/// The standard output and error of a run that must exit with `status`.
pub fn run(scratch: &Scratch, arguments: &str, status: i32) -> [String; 2] {
    let output = lexgen(scratch, arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{arguments}: {output:?}");
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

fn spawn(scratch: &Scratch, arguments: &str) -> Child {
    let mut command = lexgen(scratch, arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn runs_a_file_with_values_and_converts_nothing() {
    let scratch = project("300 x");
    let plain = run(&scratch, "lex Tokens in", 0);
    let values = "%value WORD u8\n%value STRING String by crate::unquote\n%derive Eq\n%names keep";
    scratch.write("Tokens", [RULES, values].concat());
    assert_eq!(run(&scratch, "lex Tokens in", 0), plain);
    assert_eq!(plain[0].matches("WORD").count(), 2);
}

#[test]
fn prints_an_aligned_table_that_is_coloured_on_request() {
    let scratch = project("\u{feff}é b\n  # c");
    let rows = [
        r#"     1:1    WORD        "é""#,
        r#"     1:3    WORD        "b""#,
        r##"     2:3    NOTE        "# c"  hidden"##,
    ];
    assert_eq!(run(&scratch, "lex Tokens in", 0), [rows.join("\n") + "\n", String::new()]);
    let coloured = lexgen(&scratch, "lex Tokens in").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(String::from_utf8(coloured.stdout).unwrap().contains("\x1b[36mWORD"));
}

#[test]
fn prints_valid_json_whatever_the_bytes() {
    let scratch = project(b"\n\"a\\\x1b\n\" \xff");
    let [stdout, _] = run(&scratch, "lex --format json Tokens in", 1);
    let found: Vec<Value> = stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let expected = [
        json!({"file": "in", "kind": "STRING", "start": 1, "end": 7, "line": 2, "column": 1,
            "text": "\"a\\\x1b\n\""}),
        json!({"file": "in", "kind": "ERRORTOKEN", "start": 8, "end": 9, "line": 3, "column": 3,
            "text": "\u{fffd}", "error": "invalid UTF-8"}),
    ];
    assert_eq!(found, expected);
}

#[test]
fn draws_errors_in_their_line_however_long_it_is() {
    // The error ends the first read, so the rest of its line comes later.
    let scratch = project("a\n".to_owned() + &" ".repeat(65_529) + "left$ right\n<\n");
    let [_, stderr] = run(&scratch, "lex Tokens in", 1);
    for part in ["character `$`", "in:2:65534", "left$ right\n", "unclosed tag", "on line 3"] {
        assert!(stderr.contains(part), "{part}: {stderr}");
    }
    assert!(stderr.len() < 600, "{stderr}");
}

#[test]
fn a_lone_cr_ends_a_line_unless_lf_alone_is_asked_for() {
    let scratch = project("a\r<b\r\n$ c\rd");
    scratch.write("Tokens", RULES.replace(r"[ \n]", r"[ \r\n]"));
    for (option, positions, drawn, opened) in [
        ("", "1:1 2:1 2:2 3:1 3:3 4:1 4:2", "3 | $ c\n", "on line 2,"),
        (" --line-ends lf", "1:1 1:3 1:4 2:1 2:3 2:5 2:6", "2 | $ c␍d\n", "on line 1,"),
    ] {
        let [table, errors] = run(&scratch, &format!("lex Tokens in{option}"), 1);
        let found: Vec<_> = table.lines().filter_map(|row| row.split_whitespace().next()).collect();
        assert_eq!(found.join(" "), positions);
        assert!(errors.contains(drawn) && errors.contains(opened), "{errors}");
    }
}

#[test]
fn draws_only_so_many_errors() {
    let [stdout, stderr] = run(&project("$".repeat(50)), "lex Tokens in", 1);
    assert_eq!((stdout.lines().count(), stderr.matches("error:").count()), (50, 20));
    assert!(stderr.contains("drew 20 of 50 errors"), "{stderr}");
}

#[test]
fn an_unreadable_file_is_reported_and_the_rest_go_on() {
    let [stdout, stderr] = run(&project("a $"), "lex --format tsv Tokens missing . in", 2);
    assert_eq!(stdout, "# in\nWORD\t0\t1\nERRORTOKEN\t2\t3\n");
    assert!(stderr.contains("cannot read missing") && stderr.contains("cannot read .:"));
}

#[test]
fn refuses_what_it_cannot_run() {
    let scratch = project("");
    scratch.write("Hooked", "A /a/ if is_wanted");
    scratch.write("Bare", "PLUS '+'");
    let cases = [("Hooked in", "hook `is_wanted`"), ("Bare in", "no patterns"), ("-", "both")];
    for (arguments, cause) in cases {
        let [stdout, stderr] = run(&scratch, &format!("lex {arguments}"), 2);
        assert!(stdout.is_empty() && stderr.contains(cause), "{arguments}: {stderr}");
    }
}

#[cfg(unix)]
#[test]
fn no_text_or_path_can_drive_a_terminal() {
    let (scratch, name) = (project(""), "\x1b[2J\u{9b}");
    scratch.write(name, "\x1b[2J \"\u{9b}\u{202e}\x07\r\x7f\" \u{9b} \u{202e}");
    for format in ["table", "tsv", "json"] {
        let arguments = format!("lex --format {format} Tokens {name} {name}-missing");
        let printed = run(&scratch, &arguments, 2).concat().replace(['\n', '\t'], "");
        assert!(!printed.contains(|c: char| c.is_control() || c == '\u{202e}'), "{printed:?}");
    }
}

#[test]
fn answers_each_line_while_the_input_is_open() {
    let scratch = project("");
    let mut child = spawn(&scratch, "lex --format tsv Tokens");
    child.stdin.as_ref().unwrap().write_all(b"word\n").unwrap();
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().take(2);
    assert_eq!(lines.map(Result::unwrap).collect::<Vec<_>>(), ["# -", "WORD\t0\t4"]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn ends_quietly_on_a_closed_pipe() {
    let scratch = project("word ".repeat(100_000));
    let mut child = spawn(&scratch, "lex Tokens in");
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(2), &b""[..]));
}

#[cfg(target_os = "linux")]
#[test]
fn lexes_more_from_a_pipe_than_fits_in_memory() {
    let scratch = project("");
    let script = r#"ulimit -v 49152; yes "$1" | head -c 60000000 | "$0" lex --format tsv Tokens"#;
    let line = format!("\"{}\"", "x".repeat(9997));
    let mut shell = scratch.command("sh", "-c");
    shell.args([script, env!("CARGO_BIN_EXE_lexgen"), &line]);
    assert!(crate::support::succeed(&mut shell).ends_with("STRING\t59990000\t59999999\n"));
}
