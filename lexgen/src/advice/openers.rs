//! Warns of an opener that a longer match beats.
//!
//! An opener competes by its own length, so `/[*\/+]+/` takes `/**` from `'/*' .. '*/'`. A longer
//! rule whose every text starts with the opener, such as `'/**/'`, is a special case of it and is
//! meant to win. Only a *general* rule, which has other texts too, is a rival.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use super::search::{Budget, passes_whenever};
use super::{Node, Search, example, rule_name};
use crate::automata::{DEAD, PatternId, StateId};
use crate::diagnostics::Diagnostic;
use crate::grammar::{Grammar, ModeChange, Rule};

/// How many special cases of an opener are named.
const MAX_NAMED: usize = 4;

/// The warning for each pattern that has one.
pub fn warnings(grammar: &Grammar, search: &Search) -> BTreeMap<PatternId, Diagnostic> {
    let mut budget = Budget::default();
    let mut warnings = BTreeMap::new();
    for &node in search.nodes.iter().filter(|node| !node.is_taken_by_first()) {
        for &opener in search.matches(node) {
            if is_opener(search.rule(opener)) && !warnings.contains_key(&opener) {
                let beaten = beaten(grammar, search, node, opener, &mut budget);
                warnings.extend(beaten.map(|warning| (opener, warning)));
            }
        }
    }
    warnings
}

/// Whether `rule` starts a stretch that other rules should stay out of. A rule for errors is meant
/// to get only what is left.
fn is_opener(rule: &Rule) -> bool {
    let pushes = rule.actions.modes.iter().any(|change| matches!(change, ModeChange::Push(_)));
    (rule.closer.is_some() || pushes)
        && !rule.conditions.first
        && rule.actions.error.is_none()
        && passes_whenever(rule, None)
}

fn beaten(
    grammar: &Grammar,
    search: &Search,
    node: Node,
    opener: PatternId,
    budget: &mut Budget,
) -> Option<Diagnostic> {
    let (rule, text) = (search.rule(opener), search.text(node, 0));
    budget.spend(text.len())?;
    let is_one_character = text.chars().count() == 1;
    // A lone `<` that pushes a mode is rightly beaten by `<=`.
    if is_one_character && rule.closer.is_none() {
        return None;
    }
    // `remark` is rightly a name beside `'rem' .. '\n'`.
    let is_word = text.ends_with(char::is_alphanumeric);
    let next = if is_word { !word_characters() } else { u128::MAX };
    let longer = Walk::new(search, node.state, next, |_| true, budget)?;
    let winners = longer.winners().filter(|&(_, winner)| winner != opener);
    let winners = Vec::from_iter(winners);
    if winners.is_empty() {
        return None;
    }
    let avoids_opener = |state| !search.matches_at(state).contains(&opener);
    let others = Walk::new(search, search.start_of(node), u128::MAX, avoids_opener, budget)?;
    let general: HashSet<_> = others.order.iter().flat_map(|&it| search.matches_at(it)).collect();
    let &(state, rival) = winners.iter().find(|(_, winner)| {
        let other = search.rule(*winner);
        // `/b?'[^']'/` is general, but only a special case of a lone quote.
        let is_special = is_one_character && !search.matches(node).contains(winner);
        // So is `var$` beside a keyword that pushes a mode.
        let is_name = is_word && rule.closer.is_none() && search.matches(node).contains(winner);
        general.contains(winner)
            && !is_special
            && !is_name
            && !is_opener(other)
            && passes_at_end(other)
    })?;
    let special = winners.iter().map(|&(_, winner)| winner).filter(|it| !general.contains(it));
    let special = BTreeSet::from_iter(special).into_iter().map(|it| search.rule(it));
    let taken = text + &longer.text_to(state);
    Some(warning(grammar, rule, search.rule(rival), &taken, &Vec::from_iter(special)))
}

/// Whether `rule` is sure to pass its tests on an input that ends with the match, as an example does.
fn passes_at_end(Rule { conditions, .. }: &Rule) -> bool {
    conditions.hooks.is_empty()
        && conditions.at_end.is_none()
        && conditions.before.iter().all(|ahead| ahead.negated)
}

fn word_characters() -> u128 {
    let bytes = (0..128u8).filter(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    bytes.fold(0, |bits, byte| bits | 1 << byte)
}

/// The states that lie one or more characters past a state.
struct Walk<'s> {
    search: &'s Search<'s>,
    /// The ASCII characters that may come first. With fewer than all, no other character may.
    first_characters: u128,
    origin: StateId,
    /// The states, nearest first.
    order: Vec<StateId>,
    /// The state before each, unless it is one character past the origin.
    parents: HashMap<StateId, Option<StateId>>,
}

impl<'s> Walk<'s> {
    /// `None` if the budget runs out.
    fn new(
        search: &'s Search,
        origin: StateId,
        first_characters: u128,
        may_enter: impl Fn(StateId) -> bool,
        budget: &mut Budget,
    ) -> Option<Self> {
        let automaton = search.automaton();
        let (mut order, mut parents) = (Vec::new(), HashMap::new());
        let mut queue = VecDeque::from([None]);
        while let Some(parent) = queue.pop_front() {
            let state = parent.unwrap_or(origin);
            budget.spend(automaton.states[state].runs.len() + search.matches_at(state).len())?;
            for run in automaton.states[state].runs.iter().filter(|run| run.target != DEAD) {
                let is_allowed = parent.is_some()
                    || first_characters == u128::MAX
                    || automaton.alphabet.ascii_in(&run.columns) & first_characters != 0;
                if is_allowed && !parents.contains_key(&run.target) && may_enter(run.target) {
                    parents.insert(run.target, parent);
                    order.push(run.target);
                    queue.push_back(Some(run.target));
                }
            }
        }
        Some(Self { search, first_characters, origin, order, parents })
    }

    /// Each state where something matches, with the pattern that wins a tie there.
    fn winners(&self) -> impl Iterator<Item = (StateId, PatternId)> {
        self.order.iter().filter_map(|&it| Some((it, *self.search.matches_at(it).first()?)))
    }

    fn text_to(&self, mut state: StateId) -> String {
        let mut reversed = Vec::new();
        while let Some(parent) = self.parents[&state] {
            reversed.extend(self.search.character(parent, state, u128::MAX));
            state = parent;
        }
        reversed.extend(self.search.character(self.origin, state, self.first_characters));
        reversed.into_iter().rev().collect()
    }
}

fn warning(
    grammar: &Grammar,
    opener: &Rule,
    rival: &Rule,
    text: &str,
    special: &[&Rule],
) -> Diagnostic {
    let message = format!("a longer match beats this opener of `{}`", rule_name(grammar, opener));
    let warning = Diagnostic::warning(message, opener.span, "only this much of the token competes")
        .also(rival.span, format!("`{}` wins on {}", rule_name(grammar, rival), example(text)));
    let named = special.iter().take(MAX_NAMED);
    let warning = named.fold(warning, |it, rule| it.also(rule.span, "this needs `first` too"));
    warning.help(if special.is_empty() {
        "add `first` to this rule, before any `->`"
    } else {
        "add `first` to this rule and to the longer ones that start with it, before any `->`"
    })
}
