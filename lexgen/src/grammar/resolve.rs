//! Builds the grammar from a file's items.

use super::fragments::Fragments;
use super::kinds::Kinds;
use super::rules::Rules;
use super::{Grammar, LexerOptions, Spelling};
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::spec::{Item, Spanned, Spec};

const DEFAULT_ERROR_KIND: &str = "ERRORTOKEN";

/// The result is whole only if `report` stays empty.
pub fn resolve(spec: &Spec, report: &mut Report) -> Grammar {
    let mut kinds = declare_kinds(spec, report);
    let mut fragments = Fragments::define(spec, report);
    let mut rules = Rules::default();
    for item in &spec.items {
        let (kind, rule) = match item {
            Item::Skip(rule) => (None, rule),
            Item::Kind { name, rule: Some(rule), .. } => match kinds.find(&name.value) {
                Some(kind) => (Some(kind), rule),
                None => continue,
            },
            _ => continue,
        };
        rules.add_line(kind, rule, &kinds, &mut fragments, report);
    }

    let error_name = error_kind_name(spec, report);
    let has_lexer = (rules.list.iter())
        .any(|rule| rule.kind.is_none() || matches!(rule.spelling, Spelling::Pattern(_)));
    let lexer = has_lexer.then(|| {
        let name = error_name.map_or(DEFAULT_ERROR_KIND, |name| &name.value);
        let error_kind = kinds.declare(name, error_name.map(|name| name.span), &[], report)?;
        let keep_bom = spec.items.iter().any(|item| matches!(item, Item::KeepBom));
        Some(LexerOptions { error_kind, keep_bom })
    });
    if !has_lexer && kinds.find("OP").is_some() {
        rules.add_diamond_alias();
    }
    Grammar { kinds: kinds.list, rules: rules.list, lexer: lexer.flatten() }
}

fn declare_kinds<'a>(spec: &'a Spec, report: &mut Report) -> Kinds<'a> {
    let mut kinds = Kinds::default();
    for item in &spec.items {
        if let Item::Kind { name, comment, .. } = item {
            kinds.declare(&name.value, Some(name.span), comment, report);
        }
    }
    // A faulty line may have been meant to declare one.
    if kinds.list.is_empty() && report.count() == 0 {
        let start = Span { file: spec.root, start: 0, end: 0 };
        let error = Diagnostic::error("the file declares no token kinds", start, "");
        report.push(error.help("add a line such as `PLUS '+'`"));
    }
    kinds
}

/// The name that `%error` gives. Repeats must agree.
fn error_kind_name<'a>(spec: &'a Spec, report: &mut Report) -> Option<&'a Spanned<String>> {
    let mut names = spec.items.iter().filter_map(|item| match item {
        Item::ErrorKind(name) => Some(name),
        _ => None,
    });
    let first = names.next()?;
    for other in names.filter(|other| other.value != first.value) {
        let error = Diagnostic::error("`%error` names two kinds", other.span, "the second");
        report.push(error.also(first.span, "the first").help("keep one `%error` line"));
    }
    Some(first)
}
