//! Warns of fragments and sets that serve nothing.

use super::is_meant;
use crate::diagnostics::{Diagnostic, Span};
use crate::grammar::{Grammar, Set};

pub fn fragments(grammar: &Grammar) -> impl Iterator<Item = Diagnostic> {
    let fragments = grammar.unused.fragments.iter();
    fragments.filter(|(name, span)| !is_excused(name, *span)).map(unused_fragment)
}

pub fn sets(grammar: &Grammar) -> impl Iterator<Item = Diagnostic> {
    // A set is also a method. That is all it can be without a lexer, and a comment documents it.
    let is_method = |set: &Set| grammar.lexer.is_none() || !set.comment.is_empty();
    let sets = grammar.unused.sets.iter().map(|&set| &grammar.sets[set]);
    sets.filter(move |set| !is_method(set) && !is_excused(&set.name, set.span)).map(unused_set)
}

/// An included file may be a library, of which each includer uses a part.
fn is_excused(name: &str, span: Span) -> bool {
    is_meant(name) || span.file != 0
}

fn unused_fragment((name, span): &(String, Span)) -> Diagnostic {
    Diagnostic::warning(format!("the fragment `{name}` is never used"), *span, "")
        .help(format!("use it as `{{{name}}}` in a pattern, or remove it"))
}

fn unused_set(Set { name, rust_name, span, .. }: &Set) -> Diagnostic {
    Diagnostic::warning(format!("no rule or directive uses the set `{name}`"), *span, "")
        .help(format!("remove it, or give it a comment, which documents `is_{rust_name}()`"))
}
