//! `lexgen lsp`, over its real transport.

mod client;
mod diagnostics;
mod names;
mod typing;

use client::Editor;
use serde_json::{Value, json};

#[test]
fn bad_requests_are_refused_and_the_server_goes_on() {
    let mut editor = Editor::with("A 'a'");
    let unknown = editor.request("textDocument/formatting", json!({}));
    assert_eq!(unknown.unwrap_err(), "`textDocument/formatting` is not supported");
    assert!(editor.request("textDocument/hover", json!({})).unwrap_err().contains("missing"));
    editor.notify("textDocument/didChange", json!(7));
    assert_eq!(editor.ask("definition", "unopened", [0, 0]), Value::Null);
    assert_eq!(editor.ask("definition", "Tokens", [900, 900]), Value::Null);
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn an_editor_that_leaves_without_shutdown_gets_status_one() {
    assert_eq!(Editor::with("A 'a'").server.wait().unwrap().code(), Some(1));
}
