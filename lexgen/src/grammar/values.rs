//! `%value` and `%derive`.

use std::collections::BTreeMap;

use super::KindId;
use super::scope::Scope;
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::spec::{Item, Spanned, Spec};

/// What `TokenValue` implements unless the file says otherwise.
const DEFAULT_TRAITS: [&str; 4] = ["Clone", "Debug", "PartialEq", "Display"];

/// What a file says of `TokenValue`.
#[derive(Clone, Debug, Default)]
pub struct Values {
    /// The kinds that have a value. If none has, there is no such enum.
    pub of_kind: BTreeMap<KindId, Value>,
    /// The paths of the traits to derive.
    pub derives: Vec<String>,
    /// Whether it is displayed as its kind.
    pub has_display: bool,
}

/// One `%value`. Its texts are Rust.
#[derive(Clone, Debug)]
pub struct Value {
    /// The type.
    pub rust_type: String,
    /// The function that makes one.
    pub by: Option<String>,
    /// Where its kind or set is named.
    pub span: Span,
}

impl Values {
    pub(super) fn resolve(spec: &Spec, scope: &Scope, report: &mut Report) -> Self {
        let mut of_kind = BTreeMap::new();
        for item in &spec.items {
            let Item::Value { member, rust_type, by } = item else { continue };
            let value = Value { rust_type: rust_type.clone(), by: by.clone(), span: member.span };
            let mut kinds = scope.member(member, report).unwrap_or_default();
            let parent = |kind: &KindId| scope.kinds.list[*kind].parent;
            if kinds.iter().filter_map(parent).any(|parent| !kinds.contains(&parent)) {
                let error = Diagnostic::error("a sub-kind cannot have a value", member.span, "");
                report.push(error.help("give the value to its whole kind"));
            }
            kinds.retain(|kind| parent(kind).is_none());
            let kinds = kinds.into_iter();
            let clashes =
                kinds.filter_map(|kind| Some((kind, of_kind.insert(kind, value.clone())?)));
            if let Some((kind, first)) = clashes.reduce(|first, _| first) {
                let message = format!("{} has two values", scope.kinds.owner(Some(kind)));
                let error = Diagnostic::error(message, member.span, "the second");
                report.push(error.also(first.span, "the first").help("keep one `%value` line"));
            }
        }
        let has_values =
            scope.has_gaps || spec.items.iter().any(|it| matches!(it, Item::Value { .. }));
        let (derives, has_display) = traits(spec, has_values, report);
        Self { of_kind, derives, has_display }
    }
}

/// The traits to derive, and whether to implement `Display`.
fn traits(spec: &Spec, has_values: bool, report: &mut Report) -> (Vec<String>, bool) {
    let (mut defaults, mut others) = (Vec::from(DEFAULT_TRAITS), Vec::new());
    for item in &spec.items {
        let Item::Derive { added, removed } = item else { continue };
        if let Some(first) = added.iter().chain(removed).next().filter(|_| !has_values) {
            let error = Diagnostic::error(
                "the file has no `%value`, and so no `TokenValue`",
                first.span,
                "",
            );
            report.push(error.help("to add a derive to the enum of kinds, use `--derive`"));
        }
        for Spanned { value: path, .. } in added.iter().filter(|it| it.value != "Display") {
            // Macros such as `derive_more::Display` implement the standard trait.
            defaults.retain(|&name| path.rsplit("::").next() != Some(name));
            others.extend((!others.contains(path)).then(|| path.clone()));
        }
        for Spanned { value: name, span } in removed {
            defaults.retain(|default| default != name);
            if !DEFAULT_TRAITS.contains(&name.as_str()) {
                let error = Diagnostic::error(
                    format!("`TokenValue` has no `{name}` to leave out"),
                    *span,
                    "",
                );
                report.push(error.help(format!("it has {}", DEFAULT_TRAITS.join(", "))));
            }
        }
    }
    let has_display = defaults.pop_if(|name| *name == "Display").is_some();
    (defaults.into_iter().map(str::to_owned).chain(others).collect(), has_display)
}
