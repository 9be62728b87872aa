//! `lexgen compare`.

#![cfg(feature = "cli")]

#[path = "support/command.rs"]
mod command;
mod support;

use support::Scratch;

/// Compares with `reference`, in which a comma stands for a tab.
fn compare(source: &[u8], reference: &str, arguments: &str) -> (i32, String) {
    let scratch = Scratch::new();
    scratch.write("Tokens", "A /[a-z]+/\nB /;/ -> hidden\n%skip /\\s+/\n");
    scratch.write("one", source);
    scratch.write("two", "b");
    scratch.write("reference", reference.replace(',', "\t"));
    scratch.lexgen(&format!("compare Tokens reference {arguments}"))
}

#[test]
fn a_difference_is_drawn_against_the_source_and_files_are_counted() {
    let report = r#"error: expected A 6..7 "b", found A 6..8 "bc"
 --> one:2:1
  |
2 | bc d
  | -^
  | |
  | ours: A
  | reference: A

1 equal, 1 different
"#;
    let reference = "# one\r\nA,3,4\r\nA,6,7\r\n# two\nA,0,1\n";
    let source = "\u{feff}a\r\nbc d".as_bytes();
    assert_eq!(compare(source, reference, ""), (1, report.into()));
    assert_eq!(compare(source, reference, "./two"), (0, "1 equal, 0 different\n".into()));
}

#[test]
fn names_spans_channels_and_counts_must_be_equal() {
    assert_eq!(compare(b"a", "A,0,1", "one").0, 0);
    for reference in ["B,0,1", "A,1,1", "A,0,2", "A,1,0", "A,0,1,hidden", "\n", "A,0,1\nA,7,8"] {
        assert_eq!(compare(b"a", reference, "one").0, 1, "{reference:?}");
    }
    assert_eq!(compare(b"\xf0\x9f\x98\x80\xff", "A,1,5", "one").0, 1);
}

#[test]
fn hidden_tokens_can_be_ignored() {
    assert_eq!(compare(b"a ;", "A,0,1\nSPACE,1,2,hidden", "one --ignore-hidden").0, 0);
}

#[test]
fn a_rejected_file_needs_an_error_token_and_the_same_tokens_as_far_as_they_go() {
    assert!(compare(b"a", "! bad\nA,0,1", "one").1.contains("only the reference rejects one: bad"));
    for (tokens, status) in [
        ("A,0,1\nX,1,2\nA,2,3", 0),
        ("X,0,1\nX,1,2\nA,2,3", 1),
        ("A,0,1\nX,1,3", 1),
        ("A,0,1", 1),
        ("A,0,1\n...", 0),
        ("A,0,2\n...", 1),
    ] {
        assert_eq!(compare(b"a$b", &format!("! bad\n{tokens}"), "one").0, status, "{tokens:?}");
    }
}

#[test]
fn a_bad_reference_is_named() {
    for (reference, files, words) in [
        ("# two\nA,0,1\n# one\nA,0", "", r#"line 4 is "A\t0""#),
        ("A,0,x", "one", "line 1"),
        ("A,0,1,visible", "one", "line 1"),
        ("", "", "it is empty"),
        ("A,0,1", "one two", "give just one FILE"),
        ("# one\nA,0,1", "one two", "no line `# two`"),
        ("# three\n", "", "cannot read three"),
    ] {
        let (status, printed) = compare(b"a", reference, files);
        assert!(status == 2 && printed.contains(words), "{printed}");
    }
}
