//! Errors, warnings and failing tests.

use crate::client::Editor;

const NONE: [&str; 0] = [];

#[test]
fn they_follow_the_text() {
    let mut editor = Editor::with("A /{x}/");
    assert_eq!(editor.diagnostics("Tokens"), ["0:3-6 error: unknown fragment `x`"]);
    editor.change("Tokens", "A /a/\n%let x /a/");
    let found = editor.diagnostics("Tokens");
    assert!(found.len() == 1 && found[0].starts_with("1:5-6 warning"), "{found:?}");
    editor.change("Tokens", "A /{x}/\n%let x /a/");
    assert_eq!(editor.diagnostics("Tokens"), NONE);
}

#[test]
fn a_failing_test_is_marked_at_the_token_that_differs() {
    let mut editor = Editor::with("A /a/\nB /b/\n%test \"ab\" A[a] A[b]");
    let found = editor.diagnostics("Tokens");
    assert!(found.len() == 1 && found[0].starts_with("2:16-20 error"), "{found:?}");
    editor.change("Tokens", "A /[ab]/\n%test \"ab\" A[a] A[b]");
    assert_eq!(editor.diagnostics("Tokens"), NONE);
}

#[test]
fn positions_count_utf16_with_any_line_end_and_a_byte_order_mark() {
    for end in ["\n", "\r\n", "\r"] {
        let mut editor =
            Editor::with(&format!("\u{feff}A '😀' after X{end}{end}B 'é😀' after Y A"));
        assert_eq!(
            editor.diagnostics("Tokens"),
            ["0:14-15 error: unknown kind or set `X`", "2:14-15 error: unknown kind or set `Y`"]
        );
        let definitions = editor.ask("definition", "Tokens", [2, 16]);
        assert_eq!(crate::client::range(&definitions[0]["range"]), "0:1-2");
    }
}

#[test]
fn an_open_file_is_judged_as_part_of_its_includer() {
    let mut editor = Editor::new();
    editor.save("a part", "\u{feff}B /{saved}/\r\n");
    editor.open("a part", "B /{x}/");
    assert_eq!(editor.diagnostics("a part"), ["0:3-6 error: unknown fragment `x`"]);
    editor.open("Tokens", "%let x /a/\n%include 'a part'");
    assert_eq!(editor.diagnostics("a part"), NONE);
    editor.close("a part");
    assert_eq!(editor.diagnostics("a part"), ["0:3-10 error: unknown fragment `saved`"]);
    editor.close("Tokens");
    assert_eq!(editor.diagnostics("a part"), NONE);
}

#[test]
fn a_cycle_of_unsaved_files_is_reported_once() {
    let mut editor = Editor::new();
    editor.open("one", "A 'a'\n%include 'two'");
    editor.open("two", "%include './one'");
    let found = [editor.diagnostics("one"), editor.diagnostics("two")].concat();
    assert!(found.len() == 1 && found[0].contains("include cycle"), "{found:?}");
}

#[test]
fn only_regular_files_are_included() {
    let found = Editor::with("A 'a'\n%include '.'").diagnostics("Tokens");
    assert!(found[0].ends_with("it is not a regular file"), "{found:?}");
}

#[test]
fn a_burst_of_edits_to_a_large_file_ends_with_the_last() {
    let kinds = String::from_iter((0..3000).map(|number| format!("K{number} 'k{number}'\n")));
    let mut editor = Editor::with(&kinds);
    for number in 0..20 {
        editor.change("Tokens", &format!("{kinds}%set all X{number}"));
    }
    assert_eq!(editor.diagnostics("Tokens"), ["3000:9-12 error: unknown kind or set `X19`"]);
}
