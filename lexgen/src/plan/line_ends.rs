//! Tells from the rules whether a lone CR ends a line.

use super::Machine;
use super::patterns::Patterns;
use super::situations::StartPair;
use crate::automata::PatternId;
use crate::grammar::Rule;

/// Whether the first mode with a rule for an LF alone has a like one for a CR. `matches` has the
/// patterns of each state, and `starts` those of each mode.
pub fn cr_ends_line(
    automaton: &Machine,
    matches: &[Vec<PatternId>],
    patterns: &Patterns,
    starts: &[Vec<StartPair>],
) -> bool {
    let winner = |starts: &[StartPair], byte| {
        let states = starts.iter().flatten().map(|&start| automaton.starts[start]);
        let ids = states.filter_map(|state| matches[automaton.next(state, byte)].first());
        let id = ids.min_by_key(|&&id| (!patterns.rules[id].conditions.first, id))?;
        Some(patterns.rules[*id])
    };
    let pair = starts.iter().find_map(|mode| Some((winner(mode, b'\n')?, winner(mode, b'\r'))));
    pair.is_some_and(|(lf, cr)| cr.is_some_and(|cr| are_alike(lf, cr)))
}

/// Whether two rules differ in no more than their spellings.
fn are_alike(one: &Rule, other: &Rule) -> bool {
    (one.kind, one.channel, &one.conditions, &one.actions, one.closer.is_some())
        == (other.kind, other.channel, &other.conditions, &other.actions, other.closer.is_some())
}
