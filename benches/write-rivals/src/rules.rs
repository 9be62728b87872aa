//! Reads a Tokens file as the plain list of patterns that every rival understands.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use lexgen::internals::grammar::{Channel, Grammar, Literal, Spelling};
use lexgen::internals::input::Root;
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir};

pub(crate) struct Rule {
    pub pattern: Hir,
    /// The higher one wins a tie.
    pub priority: usize,
    /// `None` if its text is skipped.
    pub kind: Option<usize>,
}

pub fn load(path: &Path) -> Result<Grammar> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let root = Root { path: path.to_owned(), bytes };
    let analysis =
        lexgen::internals::analyze(&root, &mut |path| fs::read(path), &Default::default());
    Ok(analysis.map_err(|error| anyhow!("{error}"))?.grammar)
}

pub(crate) fn error_kind(grammar: &Grammar) -> usize {
    grammar.lexer.as_ref().expect("a benchmark's rules must have a pattern").error_kind
}

/// The rules in their order. As in lexgen, a tie goes to a literal, then to the earlier rule.
pub(crate) fn ranked(grammar: &Grammar) -> impl Iterator<Item = Rule> {
    let count = grammar.rules.len();
    grammar.rules.iter().enumerate().map(move |(index, rule)| {
        let (pattern, priority) = match &rule.spelling {
            Spelling::Literal(literal) => (literal_pattern(literal), 2 * count - index),
            Spelling::Pattern(pattern) => (Hir::clone(pattern), count - index),
            Spelling::Template(_) => panic!("the rivals cannot repeat what an opener captured"),
        };
        let kind = rule.kind.filter(|_| matches!(rule.channel, Channel::Visible));
        Rule { pattern, priority, kind }
    })
}

fn literal_pattern(literal: &Literal) -> Hir {
    let one_of = |cases: Vec<char>| {
        let ranges = cases.into_iter().map(|c| ClassUnicodeRange::new(c, c));
        Hir::class(Class::Unicode(ClassUnicode::new(ranges)))
    };
    Hir::concat(literal.letters().map(one_of).collect())
}
