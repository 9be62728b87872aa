//! Warns of lines that pegen would misread.
//!
//! pegen builds CPython's parser and numbers the tokens for itself, so it must agree with us. It
//! skips blank lines and lines that start with `#`. Any other line takes the next number and is
//! split at white space into a name and perhaps a literal, whose single quotes are trimmed.

use super::table::Table;
use super::{ROOT, placed_lines};
use crate::diagnostics::{Diagnostic, Span};
use crate::limits;

const PLAIN_LINE: &str =
    "write `NAME` or `NAME 'text'`, with no escapes, and put comments on lines of their own";

/// The warnings for the Tokens file, which was saved as `bytes` and read as `text`.
pub fn warnings(table: &Table, bytes: &[u8], text: &str) -> Vec<Diagnostic> {
    let byte_order_mark = bytes.starts_with("\u{feff}".as_bytes()).then(|| {
        let start = Span { file: ROOT, start: 0, end: 0 };
        warning(start, "it takes the byte order mark for part of a name")
            .help("save the file without one")
    });
    let lines = placed_lines(ROOT, text).filter_map(|(line, span)| misreading(table, line, span));
    byte_order_mark.into_iter().chain(lines).take(limits::ERRORS).collect()
}

fn misreading(table: &Table, line: &str, span: Span) -> Option<Diagnostic> {
    let fields: Vec<&str> = line.split(is_python_space).filter(|it| !it.is_empty()).collect();
    let (&name, rest) = fields.split_first().filter(|(name, _)| !name.starts_with('#'))?;
    let label = match (table.find(name), rest) {
        _ if name.starts_with('%') => {
            return Some(
                warning(span, "it knows no directives")
                    .help("move the line to a file of its own, which can `%include` the plain one"),
            );
        }
        (_, [_, _, ..]) => "it stops at a line with more than two fields".to_owned(),
        (None, _) => format!("it takes `{name}` for the name"),
        (Some(token), _) if token.span.file != ROOT || token.span.start < span.start => {
            let repeat = warning(span, "it gives the name a second number, shifting later tokens");
            return Some(repeat.also(token.span, "first named here").help("name each token once"));
        }
        (Some(_), []) => return None,
        (Some(token), [literal]) => {
            let read = literal.trim_matches('\'');
            if token.written().any(|literal| literal.text == read) {
                return None;
            }
            format!("it takes `{read}` for the literal")
        }
    };
    Some(warning(span, label).help(PLAIN_LINE))
}

fn warning(span: Span, label: impl Into<String>) -> Diagnostic {
    Diagnostic::warning("pegen, CPython's parser generator, would misread this line", span, label)
}

/// Python's `str.split` also counts ASCII's four separators.
fn is_python_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1c'..='\x1f')
}
