//! Puts rules in an order that breaks ties as their priorities did.
//!
//! Each state of the rules' automaton lists those that match one text, so only rules that can
//! really tie are moved. With `[a-z0-9]+` (priority 2) above `0x[0-9]+` (6), the state for `0x1`
//! lists both, and the first sinks below the second.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use lexgen::internals::automata::{self, DEAD, Dfa, Matches, Pattern, Purpose, Source};
use lexgen::internals::diagnostics::Diagnostic;
use lexgen::internals::limits::{LITERAL_CHARACTERS, STATES};

use super::meaning::Meaning;
use super::syntax::{Enum, mark};
use super::version::{LATEST, Version};

pub struct Ranking {
    /// Every rule, as near to the original's order as ties allow.
    pub order: Vec<usize>,
    /// For each rule, whether it wins on some text.
    pub wins: Vec<bool>,
    /// For each rule, whether it loses on some text. Then it cannot be a literal.
    pub loses: Vec<bool>,
}

pub fn rank(
    item: &mut Enum,
    meanings: &[Meaning],
    version: Version,
) -> Result<Ranking, Diagnostic> {
    let dfa = automaton(item, meanings)?;
    let count = meanings.len();
    let (mut wins, mut loses) = (vec![false; count], vec![false; count]);
    let mut beats = BTreeSet::new();
    for rules in dfa.states.iter().map(|state| &state.label.patterns) {
        let best = rules.iter().min_by_key(|&&rule| Reverse(meanings[rule].priority));
        let Some(&winner) = best else { continue };
        wins[winner] = true;
        beats.extend(rules.iter().filter(|&&rule| rule != winner).map(|&loser| (winner, loser)));
    }
    for &(winner, loser) in &beats {
        let priority = meanings[loser].priority;
        if priority == meanings[winner].priority {
            let message = format!("two rules tie at priority {priority}, which logos refuses");
            let help = "put first the one that should win";
            let tie = mark(message, item.rules[loser].text.span, help);
            let tie = tie.also(item.rules[winner].text.span, "this one now wins");
            item.rules[loser].marks.push(tie);
        }
        loses[loser] = true;
    }
    if let Some(rule) = backed_up_to(&dfa).filter(|_| version < LATEST) {
        let message = format!("logos 0.{version} can go wrong where a longer match fails");
        let help = "compare the tokens on real input, since lexgen always takes the longest match";
        let label = "a longer match can start with this one, and then fail";
        item.marks.push(Diagnostic::warning(message, item.rules[rule].text.span, label).help(help));
    }
    // A literal wins wherever it stands.
    let is_literal = |rule: usize| !loses[rule] && meanings[rule].hir.properties().is_literal();
    beats.retain(|&(winner, loser)| wins[loser] && !is_literal(winner));
    Ok(Ranking { order: sorted(count, &beats), wins, loses })
}

fn automaton(item: &Enum, meanings: &[Meaning]) -> Result<Dfa<Matches>, Diagnostic> {
    let patterns = Vec::from_iter(item.rules.iter().zip(meanings).map(|(rule, meaning)| Pattern {
        source: Source::Expression(&meaning.hir),
        exceptions: &[],
        purpose: Purpose::Token,
        span: rule.text.span,
    }));
    let start = (0..meanings.len()).filter(|&rule| meanings[rule].is_possible).collect();
    // The limit on states leaves out those of literals, which are expressions here.
    let tokens = item.rules.iter().filter(|rule| rule.is_token).map(|rule| rule.text.bytes.len());
    let max_states = STATES + tokens.sum::<usize>().min(LITERAL_CHARACTERS);
    automata::build(&patterns, &[start], max_states)
        .map_err(|error| error.help("shorten its counted repeats, and import the enum again"))
}

/// A rule whose match a lexer may have to return to, after reading on in vain.
fn backed_up_to(dfa: &Dfa<Matches>) -> Option<usize> {
    let is_midway = |state: usize| state != DEAD && dfa.states[state].label.patterns.is_empty();
    let states = dfa.states.iter().filter(|it| it.runs.iter().any(|run| is_midway(run.target)));
    states.filter_map(|state| state.label.patterns.first().copied()).min()
}

/// The numbers below `count`, each as early as it can be with the first of every pair ahead of
/// the second.
fn sorted(count: usize, pairs: &BTreeSet<(usize, usize)>) -> Vec<usize> {
    let mut awaited = vec![0; count];
    pairs.iter().for_each(|&(_, second)| awaited[second] += 1);
    let mut ready = BTreeSet::from_iter((0..count).filter(|&it| awaited[it] == 0));
    let mut order = Vec::new();
    while let Some(next) = ready.pop_first() {
        order.push(next);
        for &(_, second) in pairs.range((next, 0)..(next + 1, 0)) {
            awaited[second] -= 1;
            ready.extend((awaited[second] == 0).then_some(second));
        }
    }
    order
}
