//! Numbers the kinds and gives each its Rust name.

use std::collections::HashMap;

use heck::ToUpperCamelCase;

use super::{Kind, KindId};
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::limits;

/// The kinds declared so far.
#[derive(Default)]
pub struct Kinds<'a> {
    pub list: Vec<Kind>,
    by_name: HashMap<&'a str, KindId>,
    by_rust_name: HashMap<String, KindId>,
    /// Set once the limit has been reported.
    pub overflowed: bool,
}

impl<'a> Kinds<'a> {
    pub fn find(&self, name: &str) -> Option<KindId> {
        self.by_name.get(name).copied()
    }

    /// What messages call a rule of this kind.
    pub fn owner(&self, kind: Option<KindId>) -> String {
        format!("`{}`", kind.map_or("%skip", |kind| &self.list[kind].name))
    }

    /// The kind called `name`, added if it is new. `None` past the limit.
    pub fn declare(
        &mut self,
        name: &'a str,
        span: Option<Span>,
        comment: &[String],
        report: &mut Report,
    ) -> Option<KindId> {
        if let Some(known) = self.find(name) {
            return Some(known);
        }
        let id = self.list.len();
        if id == limits::KINDS {
            if !std::mem::replace(&mut self.overflowed, true) {
                let message = format!("more than {} token kinds, counting `{name}`", limits::KINDS);
                let error = Diagnostic::error(message, span.or(self.list[id - 1].span)?, "");
                report
                    .push(error.help("let related spellings share a kind: `COLOUR 'red' | 'tan'`"));
            }
            return None;
        }
        let rust_name = rust_name(name);
        let kind = Kind { name: name.to_owned(), rust_name, comment: comment.to_vec(), span };
        if let Some(error) = span
            .and_then(|span| unusable_name(name, &kind.rust_name, span))
            .or_else(|| self.clash(&kind))
        {
            report.push(error);
        }
        self.by_name.insert(name, id);
        self.by_rust_name.entry(kind.rust_name.clone()).or_insert(id);
        self.list.push(kind);
        Some(id)
    }

    /// The error for a new kind whose Rust name is taken.
    fn clash(&self, new: &Kind) -> Option<Diagnostic> {
        let old = &self.list[*self.by_rust_name.get(&new.rust_name)?];
        let names = [old.name.as_str(), &new.name];
        Some(match new.span {
            Some(span) => same_in_rust(names, &new.rust_name, span, "the second name")
                .also(old.span?, "the first name")
                .help("rename one of them, or spell them alike if they are one kind"),
            None => same_in_rust(
                names,
                &new.rust_name,
                old.span?,
                "clashes with the default error kind",
            )
            .help(format!("rename it, or make it the error kind: `%error {}`", old.name)),
        })
    }
}

/// The error for two names that give one name in Rust.
pub fn same_in_rust([old, new]: [&str; 2], rust_name: &str, span: Span, label: &str) -> Diagnostic {
    Diagnostic::error(format!("`{old}` and `{new}` both become `{rust_name}` in Rust"), span, label)
}

/// `Self` is the only keyword in upper camel case, and a variant `ALL` would hide `TokenKind::ALL`.
pub fn rust_name(name: &str) -> String {
    let camel = name.to_upper_camel_case();
    if matches!(camel.as_str(), "Self" | "ALL") { camel + "_" } else { camel }
}

/// The error for a name such as `_` or `_1`, which is no identifier without its underscores.
pub fn unusable_name(name: &str, rust_name: &str, span: Span) -> Option<Diagnostic> {
    if rust_name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let message = format!("`{name}` gives no valid Rust name");
    let error = Diagnostic::error(message, span, "Rust's name drops the underscores");
    Some(error.help("put a letter before any digit"))
}
