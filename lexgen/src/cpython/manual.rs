//! Compares `token.rst`, which describes the tokens without a literal, with the Tokens file.

use super::table::Table;
use crate::diagnostics::{Diagnostic, Span};
use crate::sources::SourceFile;

const DIRECTIVE: &str = ".. data:: ";

/// The module's constants that are no tokens.
const OTHER_CONSTANTS: [&str; 3] = ["N_TOKENS", "NT_OFFSET", "EXACT_TOKEN_TYPES"];

/// The disagreements with `manual`, whose place among the sources is `file`.
pub fn errors(table: &Table, file: usize, manual: &SourceFile) -> Vec<Diagnostic> {
    let entries = entries(file, &manual.text);
    let path = manual.path.display();
    let undocumented = (table.tokens.iter())
        .filter(|token| token.literals.is_empty())
        .filter(|token| entries.iter().all(|&(name, _)| name != token.name))
        .map(|token| {
            let message = format!("`{}` is not documented in {path}", token.name);
            Diagnostic::error(message, token.span, "with no literal, it is not in the table")
                .help(format!("describe it there under `{DIRECTIVE}{}`", token.name))
        });
    let surplus = entries.iter().filter_map(|&(name, span)| {
        let message = format!("`{name}` is documented, but {}", objection(table, name)?);
        Some(Diagnostic::error(message, span, "").help("remove this entry"))
    });
    undocumented.chain(surplus).collect()
}

/// The names of the unindented `data` directives.
fn entries(file: usize, text: &str) -> Vec<(&str, Span)> {
    let entries = super::placed_lines(file, text)
        .filter_map(|(line, span)| Some((line.strip_prefix(DIRECTIVE)?.trim_start(), span)));
    entries.collect()
}

/// Why the manual should have no entry for `name`.
fn objection(table: &Table, name: &str) -> Option<&'static str> {
    let is_capitals = name.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
    match table.find(name) {
        Some(token) if !token.literals.is_empty() => Some("the generated table lists it too"),
        None if is_capitals && !OTHER_CONSTANTS.contains(&name) => Some("there is no such token"),
        _ => None,
    }
}
