//! Warns of a narrow rule that loses its typical texts to a wider one above it.
//!
//! A rule's typical texts are its shortest. `/[+-]?[0-9]+/` has ten, and `/[A-Za-z0-9_-]+/` above it
//! takes them all, while matching 64 texts of that length. In the usual order the earlier rule
//! matches fewer texts than the later one, and nothing is said.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::search::Budget;
use super::{Search, example, rule_name};
use crate::automata::{Alphabet, DEAD, PatternId, StateId};
use crate::diagnostics::Diagnostic;
use crate::grammar::{Grammar, Rule, Spelling};

/// The longest texts that are counted.
const MAX_LENGTH: usize = 16;
/// The share of its shortest texts that a rule must lose.
const LOST_SHARE: f64 = 2.0 / 3.0;
/// How many times as many texts the winner must match.
const WIDER_BY: f64 = 1.5;
/// What a character outside ASCII counts for, so that `\d` weighs about as much as `[0-9]`.
const RARE_CHARACTER: f64 = 1e-4;

/// How many texts of one length lead to each state.
type Layer = BTreeMap<StateId, f64>;

/// The texts of one length that a rule loses to another.
#[derive(Default)]
struct Loss {
    texts: f64,
    /// The state to which most of them lead, and how many do.
    commonest: (StateId, f64),
}

/// `is_reported` says which patterns have a warning already.
pub fn warnings(
    grammar: &Grammar,
    search: &Search,
    is_reported: impl Fn(PatternId) -> bool,
) -> Vec<Diagnostic> {
    let characters_before = characters_before(&search.automaton().alphabet);
    let mut budget = Budget::default();
    let mut found = BTreeMap::new();
    for start in search.starts() {
        let mut layer = Layer::from([(start, 1.0)]);
        let mut has_shorter = BTreeSet::new();
        for _ in 0..MAX_LENGTH {
            let Some(next) = advance(search, &layer, &characters_before, &mut budget) else {
                break;
            };
            layer = next;
            for (loser, winner, state) in shadowed(search, &layer, &mut has_shorter) {
                found.entry(loser).or_insert((winner, state));
            }
        }
    }
    found.retain(|&loser, _| !is_reported(loser));
    let nodes: HashMap<_, _> = search.nodes.iter().rev().map(|&it| (it.state, it)).collect();
    let warning = |(loser, (winner, state))| {
        let text = search.text(*nodes.get(&state)?, 0);
        Some(warning(grammar, search.rule(loser), search.rule(winner), &text))
    };
    found.into_iter().filter_map(warning).collect()
}

/// For each column, the weight of the characters in the columns before it, and one last entry.
fn characters_before(alphabet: &Alphabet) -> Vec<f64> {
    let mut weights = vec![0.0; alphabet.columns + 1];
    alphabet.ascii.iter().for_each(|&column| weights[column + 1] += 1.0);
    let ends = alphabet.unicode.iter().skip(1).map(|&(start, _)| start).chain([char::MAX.into()]);
    for (&(start, column), end) in alphabet.unicode.iter().zip(ends) {
        weights[column + 1] += f64::from(end - start) * RARE_CHARACTER;
    }
    (1..weights.len()).for_each(|column| weights[column] += weights[column - 1]);
    weights
}

/// The layer of the texts that are one character longer.
fn advance(search: &Search, layer: &Layer, before: &[f64], budget: &mut Budget) -> Option<Layer> {
    let mut next = Layer::new();
    for (&state, texts) in layer {
        let runs = &search.automaton().states[state].runs;
        budget.spend(runs.len())?;
        for run in runs.iter().filter(|run| run.target != DEAD) {
            budget.spend(search.matches_at(run.target).len())?;
            let characters = before[run.columns.end] - before[run.columns.start];
            *next.entry(run.target).or_default() += texts * characters;
        }
    }
    Some(next)
}

/// Each pattern whose shortest texts are in `layer` and are lost, with the winner and an example.
fn shadowed(
    search: &Search,
    layer: &Layer,
    has_shorter: &mut BTreeSet<PatternId>,
) -> Vec<(PatternId, PatternId, StateId)> {
    let mut totals = BTreeMap::<PatternId, f64>::new();
    let mut losses = BTreeMap::<_, Loss>::new();
    for (&state, &texts) in layer {
        for &pattern in search.matches_at(state) {
            *totals.entry(pattern).or_default() += texts;
            if !has_shorter.contains(&pattern)
                && let Some(winner) = search.tie_winner(state, pattern)
            {
                let loss = losses.entry((pattern, winner)).or_default();
                loss.texts += texts;
                if texts > loss.commonest.1 {
                    loss.commonest = (state, texts);
                }
            }
        }
    }
    has_shorter.extend(totals.keys());
    losses.retain(|(loser, winner), loss| {
        loss.texts >= LOST_SHARE * totals[loser]
            && totals[winner] >= WIDER_BY * totals[loser]
            && only_order_decides(search.rule(*loser), search.rule(*winner))
    });
    losses.into_iter().map(|((loser, winner), loss)| (loser, winner, loss.commonest.0)).collect()
}

/// Whether the tie would go the other way if the lines were swapped, and that would matter. A rule
/// for errors is meant to get only what is left.
fn only_order_decides(loser: &Rule, winner: &Rule) -> bool {
    let (ours, theirs) = (&loser.conditions, &winner.conditions);
    [loser, winner].iter().all(|rule| matches!(rule.spelling, Spelling::Pattern(_)))
        && (loser.mode, ours.is_empty(), ours.first)
            == (winner.mode, theirs.is_empty(), theirs.first)
        && (&ours.after, &ours.inside) == (&theirs.after, &theirs.inside)
        && (ours.at_start, ours.at_line_start) == (theirs.at_start, theirs.at_line_start)
        && loser.kind != winner.kind
        && loser.actions.error.is_none()
}

fn warning(grammar: &Grammar, loser: &Rule, winner: &Rule, text: &str) -> Diagnostic {
    let (name, other) = (rule_name(grammar, loser), rule_name(grammar, winner));
    let message = format!("this rule for `{name}` loses its typical texts to a wider one");
    Diagnostic::warning(message, loser.span, "this matches it too")
        .also(winner.span, format!("`{other}` wins on {}", example(text)))
        .help(format!("the earlier rule wins a tie: move this one above `{other}`"))
}
