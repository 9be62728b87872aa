//! Writes a grammar as the enum that a user of logos would write.

use lexgen::internals::grammar::Grammar;
use regex_syntax::hir::{Capture, Hir, HirKind, Repetition};

use crate::callbacks;
use crate::rules::{self, Rule};

/// The source of a module with the enum `Kind`, its `NAMES` and its `ERROR` kind.
pub fn module(grammar: &Grammar) -> String {
    let (skips, attributes) = attributes(grammar);
    let variant = |(kind, attributes): (usize, String)| {
        let (name, field) = (&grammar.kinds[kind].rust_name, callbacks::field(grammar, kind));
        format!("{attributes}    {name}{field},\n")
    };
    let variants: String = attributes.into_iter().enumerate().map(variant).collect();
    let (lifetime, methods) = callbacks::lifetime_and_methods(grammar);
    let names: Vec<&str> = grammar.kinds.iter().map(|kind| kind.name.as_str()).collect();
    let error = &grammar.kinds[rules::error_kind(grammar)].rust_name;
    format!(
        "#[derive(logos::Logos, Clone, Copy)]\n#[allow(dead_code, clippy::duplicated_attributes)]\n\
         {skips}pub enum Kind{lifetime} {{\n{variants}}}\n\
         pub const NAMES: &[&str] = &{names:?};\n\
         pub const ERROR: Kind = Kind::{error};\n{methods}"
    )
}

/// The attributes of the enum itself, and those of each variant.
fn attributes(grammar: &Grammar) -> (String, Vec<String>) {
    let mut skips = String::new();
    let mut variants = vec![String::new(); grammar.kinds.len()];
    for Rule { pattern, priority, kind } in rules::ranked(grammar) {
        let pattern = printable(&pattern);
        // logos compiles `#[token]` to a literal pattern, so `#[regex]` serves for both.
        let arguments =
            format!("{:?}, priority = {priority}, allow_greedy = true", pattern.to_string());
        match kind {
            Some(kind) => {
                let callback = callbacks::argument(grammar, kind);
                variants[kind] += &format!("    #[regex({arguments}{callback})]\n");
            }
            None => skips += &format!("#[logos(skip({arguments}))]\n"),
        }
    }
    (skips, variants)
}

/// The same pattern with a group in each nested repetition, since `(?:a+)?` prints as `a+?`.
fn printable(pattern: &Hir) -> Hir {
    match pattern.kind() {
        HirKind::Concat(parts) => Hir::concat(parts.iter().map(printable).collect()),
        HirKind::Alternation(parts) => Hir::alternation(parts.iter().map(printable).collect()),
        HirKind::Capture(capture) => printable(&capture.sub),
        HirKind::Repetition(repetition) => {
            assert!(repetition.greedy, "logos has no lazy quantifiers: rewrite /{pattern}/");
            let mut sub = printable(&repetition.sub);
            if matches!(sub.kind(), HirKind::Repetition(_)) {
                sub = Hir::capture(Capture { index: 1, name: None, sub: Box::new(sub) });
            }
            Hir::repetition(Repetition { sub: Box::new(sub), ..*repetition })
        }
        _ => pattern.clone(),
    }
}
