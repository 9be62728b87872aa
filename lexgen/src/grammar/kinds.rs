//! Numbers the kinds and gives each its Rust name.

use std::collections::HashMap;

use heck::ToUpperCamelCase;

use super::{Kind, KindId, Set};
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::limits;

/// The kinds declared so far.
#[derive(Default)]
pub struct Kinds<'a> {
    pub list: Vec<Kind>,
    by_name: HashMap<&'a str, KindId>,
    by_rust_name: HashMap<String, KindId>,
    sub_kinds: HashMap<KindId, Vec<KindId>>,
    keeps_names: bool,
    /// Set once the limit has been reported.
    pub overflowed: bool,
}

/// What the generated enums have besides their variants and the members for sets.
const MEMBERS: &str = "name literal kind from_index from_name from_literal find_in longest_in \
    fold_case KIND_TEXTS NAME_ORDER EXACT_LITERALS FOLDED_LITERALS";

impl<'a> Kinds<'a> {
    pub fn new(keeps_names: bool) -> Self {
        Self { keeps_names, ..Self::default() }
    }

    pub fn find(&self, name: &str) -> Option<KindId> {
        self.by_name.get(name).copied()
    }

    /// `kind`, and any sub-kinds of it.
    pub fn family(&self, kind: KindId) -> impl Iterator<Item = KindId> {
        [kind].into_iter().chain(self.sub_kinds.get(&kind).into_iter().flatten().copied())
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
        let parent = name.split_once('.').and_then(|(parent, _)| self.find(parent));
        let rust_name = if self.keeps_names { kept_name(name) } else { rust_name(name) };
        let kind =
            Kind { name: name.to_owned(), rust_name, comment: comment.to_vec(), parent, span };
        if let Some(parent) = parent {
            self.sub_kinds.entry(parent).or_default().push(id);
        } else if let Some(error) = span
            .and_then(|span| unusable_name(name, kind.rust_name.trim_start_matches('_'), span))
            .or_else(|| self.clash(&kind))
        {
            report.push(error);
        }
        self.by_name.insert(name, id);
        self.by_rust_name.entry(kind.rust_name.clone()).or_insert(id);
        self.list.push(kind);
        Some(id)
    }

    /// Refuses a kept name whose variant would hide another member of the enum.
    pub fn check_members(&self, sets: &[Set], report: &mut Report) {
        let of_sets = sets.iter().flat_map(|Set { rust_name, .. }| {
            [format!("is_{rust_name}"), format!("{}_SET", rust_name.to_ascii_uppercase())]
        });
        let list = self.find("ALL").map(|_| "ALL_");
        let members = MEMBERS.split(' ').chain(list).map(str::to_owned).chain(of_sets);
        for kind in members.filter_map(|member| self.find(&member)).filter(|_| self.keeps_names) {
            let Kind { name, span: Some(span), .. } = &self.list[kind] else { continue };
            let message = format!("the generated enum has a member called `{name}` already");
            let error = Diagnostic::error(message, *span, "its variant would hide that");
            report.push(error.help("rename the kind, or remove `%names keep`"));
        }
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

/// `name` as an identifier: raw if it is a keyword, or with a `_` if it cannot be.
fn kept_name(name: &str) -> String {
    match name {
        "self" | "Self" | "super" | "crate" => format!("{name}_"),
        _ if is_keyword(name) && name != "_" => format!("r#{name}"),
        _ => name.to_owned(),
    }
}

/// Whether Rust reserves `name` in any edition.
pub fn is_keyword(name: &str) -> bool {
    let is_lower_case = !name.contains(|c: char| c.is_ascii_uppercase());
    matches!(name, "gen" | "Self") || is_lower_case && syn::parse_str::<syn::Ident>(name).is_err()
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
