//! Warns of a rule that can never win, and names the rules that take its texts.

use std::collections::BTreeMap;

use super::{Node, Search, example, rule_name};
use crate::automata::PatternId;
use crate::diagnostics::Diagnostic;
use crate::grammar::{Grammar, Rule, Spelling};

/// How many of the rules that hide one are named.
const MAX_NAMED: usize = 4;

/// What has been seen of one rule.
#[derive(Clone, Default)]
struct Record {
    wins: bool,
    hiders: Hiders,
}

/// The rules that hide one, each with the node of a shortest text. One more is kept than is named.
type Hiders = Vec<(PatternId, Node)>;

/// The patterns that never win.
pub fn losers(grammar: &Grammar, search: &Search) -> BTreeMap<PatternId, Hiders> {
    let records = records(search, grammar.rules.len()).into_iter().enumerate();
    records.filter(|(_, it)| !it.wins).map(|(pattern, it)| (pattern, it.hiders)).collect()
}

pub fn warnings(
    grammar: &Grammar,
    search: &Search,
    losers: &BTreeMap<PatternId, Hiders>,
) -> impl Iterator<Item = Diagnostic> {
    let mut losers = Vec::from_iter(losers.iter().map(|(&it, hiders)| (search.rule(it), hiders)));
    losers.sort_by_key(|(rule, _)| rule.span);
    losers.into_iter().map(|(rule, hiders)| never_wins(grammar, search, rule, hiders))
}

fn records(search: &Search, rules: usize) -> Vec<Record> {
    let mut records = vec![Record::default(); rules];
    for &node in &search.nodes {
        for &pattern in search.matches(node) {
            let Record { wins: wins @ false, hiders } = &mut records[pattern] else { continue };
            let Some(hider) = search.hider(node, pattern) else {
                *wins = true;
                continue;
            };
            if hiders.len() <= MAX_NAMED && hiders.iter().all(|&(known, _)| known != hider) {
                hiders.push((hider, node));
            }
        }
    }
    records
}

fn never_wins(
    grammar: &Grammar,
    search: &Search,
    rule: &Rule,
    hiders: &[(PatternId, Node)],
) -> Diagnostic {
    let message = format!("this rule for `{}` can never win", rule_name(grammar, rule));
    let Some(&(first_hider, _)) = hiders.first() else { return never_matches(message, rule) };
    let label = match hiders.len() {
        1 => "another rule takes every text that it matches",
        ..=MAX_NAMED => "other rules take every text that it matches",
        _ => "other rules take every text that it matches; only some are shown",
    };
    let warning = Diagnostic::warning(message, rule.span, label);
    let named = hiders.iter().take(MAX_NAMED).fold(warning, |warning, &(hider, node)| {
        let (hider, text) = (search.rule(hider), example(&search.text(node, 0)));
        warning.also(hider.span, format!("`{}` wins on {text}", rule_name(grammar, hider)))
    });
    named.help(remedy(rule, search.rule(first_hider)))
}

fn never_matches(message: String, rule: &Rule) -> Diagnostic {
    let is_void = matches!(&rule.spelling,
        Spelling::Pattern(hir) if hir.properties().minimum_len().is_none());
    if is_void || rule.conditions.is_empty() {
        let warning = Diagnostic::warning(message, rule.span, "no text matches this");
        return warning.help("look for a class that holds no character");
    }
    Diagnostic::warning(message, rule.span, "its conditions never hold")
        .help("look for conditions that exclude one another")
}

/// Follows the order in which ties are broken.
fn remedy(rule: &Rule, hider: &Rule) -> &'static str {
    let is_pattern = |rule: &Rule| matches!(rule.spelling, Spelling::Pattern(_));
    if hider.conditions.first && !rule.conditions.first {
        "`first` beats even a longer match: take it off the other rule, or add it to this one"
    } else if hider.mode != rule.mode {
        "the rule whose mode has more ancestors wins a tie: move this one to that mode, or remove it"
    } else if is_pattern(rule) && !is_pattern(hider) {
        "a literal wins a tie with a pattern: remove one of the two"
    } else if rule.conditions.is_empty() && !hider.conditions.is_empty() {
        "a rule with a condition wins a tie: narrow the other's conditions, or remove this one"
    } else {
        "the earlier rule wins a tie: move this one above the other, or remove it"
    }
}
