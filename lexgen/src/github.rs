//! Repeats faults as GitHub Actions annotations, which appear beside the lines of a pull request.
//!
//! They go to standard error, since standard output may be the generated Rust. They are written to
//! the stream itself, since a test harness holds back what `eprintln!` prints.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Error;
use crate::diagnostics::{Diagnostic, Severity, Span};
use crate::escape::{visible, visible_path};
use crate::sources::Sources;

/// Whether this is a step of a workflow.
pub fn is_active() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// Annotates each of `diagnostics`, in a workflow.
pub fn annotate(diagnostics: &[Diagnostic], sources: &Sources) {
    if is_active() {
        diagnostics.iter().for_each(|diagnostic| annotate_one(diagnostic, sources));
    }
}

/// Annotates a failed run, in a workflow.
pub fn annotate_error(error: &Error) {
    let properties = match error {
        _ if !is_active() => return,
        Error::Invalid { diagnostics, sources } => return annotate(diagnostics, sources),
        Error::Stale { path, found, expected } => {
            let same = found.lines().zip(expected.lines()).take_while(|(a, b)| a == b).count();
            let line = (same + 1).min(found.lines().count()).max(1);
            vec![("file", in_repository(path)), ("line", line.to_string())]
        }
        Error::Missing(path) => vec![("file", in_repository(path))],
        _ => Vec::new(),
    };
    let report = error.render(false);
    send(Severity::Error, &properties, report.strip_prefix("error: ").unwrap_or(&report));
}

fn annotate_one(diagnostic: &Diagnostic, sources: &Sources) {
    let mut lines = vec![diagnostic.message.clone()];
    for (span, label) in diagnostic.labels.iter().filter(|(_, label)| !label.is_empty()) {
        let file = sources.file(span.file);
        let (line, _) = position(&file.text, span.start);
        lines.push(format!("{}:{line}: {label}", in_repository(&file.path)));
    }
    lines.extend(diagnostic.help.iter().map(|help| format!("help: {help}")));
    let text = Vec::from_iter(lines.iter().map(|line| visible(line))).join("\n");
    let blamed = diagnostic.labels.first().map(|&(span, _)| place(span, sources));
    send(diagnostic.severity, &blamed.unwrap_or_default(), &text);
}

/// GitHub takes columns only for a range within one line.
fn place(span: Span, sources: &Sources) -> Vec<(&'static str, String)> {
    let file = sources.file(span.file);
    let [(line, column), (end_line, end_column)] =
        [span.start, span.end].map(|offset| position(&file.text, offset));
    let mut numbers = vec![("line", line)];
    if line == end_line {
        numbers.extend([("col", column), ("endColumn", column.max(end_column - 1))]);
    } else {
        numbers.push(("endLine", end_line));
    }
    let numbers = numbers.into_iter().map(|(key, number)| (key, number.to_string()));
    [("file", in_repository(&file.path))].into_iter().chain(numbers).collect()
}

/// The line and column of `offset`, from 1.
fn position(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
}

/// GitHub wants a path from the repository's root, but Cargo runs a test in its package's.
fn in_repository(path: &Path) -> String {
    let relative = || -> Option<PathBuf> {
        let root = Path::new(&env::var_os("GITHUB_WORKSPACE")?).canonicalize().ok()?;
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.strip_prefix(root).ok()?.join(path.file_name()?))
    };
    visible_path(relative().as_deref().unwrap_or(path)).replace(std::path::MAIN_SEPARATOR, "/")
}

fn send(severity: Severity, properties: &[(&str, String)], text: &str) {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |(key, value): &(&str, String)| {
        format!("{key}={},", escape(value).replace(':', "%3A").replace(',', "%2C"))
    };
    let properties: String = properties.iter().map(property).collect();
    let command = match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
    };
    // A command must start its line, and a test harness may have left one unfinished.
    let line = format!("\n::{command} {properties}title=lexgen::{}\n", escape(text));
    // The fault itself is reported in any case.
    let _ = io::stderr().write_all(line.as_bytes());
}
