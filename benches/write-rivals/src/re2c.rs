//! Writes a grammar as the rules of a re2c block. `programs/time_re2c.re` includes them.

use std::cmp::Reverse;

use lexgen::internals::grammar::Grammar;
use regex_syntax::hir::{Class, Hir, HirKind};

use crate::rules::{self, Rule};

/// Each action returns a kind's number, or `SKIP`, and the end of the match.
pub fn block(grammar: &Grammar) -> String {
    let mut ranked: Vec<Rule> = rules::ranked(grammar).collect();
    // re2c gives a tie to the earlier rule.
    ranked.sort_by_key(|rule| Reverse(rule.priority));
    let mut block = String::new();
    for Rule { pattern, kind, .. } in ranked {
        let kind = kind.map_or("SKIP".to_owned(), |kind| kind.to_string());
        block += &format!("{} {{ return ({kind}, cursor); }}\n", expression(&pattern));
    }
    block + &format!("[^] {{ return ({}, cursor); }}\n", rules::error_kind(grammar))
}

fn expression(pattern: &Hir) -> String {
    let group = |parts: &[Hir], separator| {
        format!("({})", parts.iter().map(expression).collect::<Vec<_>>().join(separator))
    };
    match pattern.kind() {
        HirKind::Empty => "\"\"".to_owned(),
        HirKind::Literal(literal) => {
            let text = str::from_utf8(&literal.0).expect("lexgen matches whole characters");
            format!("\"{}\"", text.chars().map(escape).collect::<String>())
        }
        HirKind::Class(Class::Unicode(class)) => one_of(class.iter().map(|r| [r.start(), r.end()])),
        HirKind::Class(Class::Bytes(class)) => {
            one_of(class.iter().map(|r| [r.start(), r.end()].map(char::from)))
        }
        HirKind::Repetition(repetition) => {
            let max = repetition.max.map(|max| max.to_string()).unwrap_or_default();
            format!("({}{{{},{max}}})", expression(&repetition.sub), repetition.min)
        }
        HirKind::Capture(capture) => expression(&capture.sub),
        HirKind::Concat(parts) => group(parts, " "),
        HirKind::Alternation(parts) => group(parts, " | "),
        HirKind::Look(_) => unreachable!("lexgen refuses anchors"),
    }
}

fn one_of(ranges: impl Iterator<Item = [char; 2]>) -> String {
    format!("[{}]", ranges.map(|range| range.map(escape).join("-")).collect::<String>())
}

fn escape(character: char) -> String {
    format!("\\U{:08X}", u32::from(character))
}
