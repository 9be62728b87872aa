//! Finds patterns that match what a rule with a non-greedy loop does, by trying the likely ones.

use super::characters::Set;
use super::expression::{Expression, Times};
use super::machine::{Machine, always};

/// The most spellings that multiplying out a rule's choices may give.
const MAX_SPELLINGS: usize = 16;

/// Spellings for `text`, which is `rule` without `EOF` and the empty match.
pub fn spellings(rule: &Expression, text: &Expression) -> Option<Vec<Expression>> {
    let branches = text.clone().into_branches();
    if !rule.is_lazy() {
        return Some(branches);
    }
    if rule.has(&|part| matches!(part, Expression::Fragment(it) if it.is_reordered)) {
        return None;
    }
    let candidates =
        [branches, vec![text.clone()], multiply_out(text), text.greedy().into_branches()];
    candidates.into_iter().find(|spellings| {
        let patterns = spellings.iter().map(Machine::pattern);
        let machines = Vec::from_iter([Machine::antlr(rule)].into_iter().chain(patterns));
        always(&machines, |all| all[0].matches == all[1..].iter().any(|it| it.matches))
    })
}

/// What must be taken from `ending` to leave the texts after which `rule` reads `EOF`.
///
/// `'<' .*? ('>' | EOF)` reads it after `<.*`, except for `<.*>.*`, where it has stopped already.
pub fn exception(rule: &Expression, ending: &Expression) -> Option<Expression> {
    if !rule.is_lazy() {
        return Some(Expression::NEVER);
    }
    let rest = Expression::Set(Set::all()).repeat(Times::Any, false);
    let stopped = Expression::sequence([rule.without(&Expression::Eof).greedy(), rest]);
    [Expression::NEVER, stopped].into_iter().find(|exception| {
        let machines =
            [Machine::antlr(rule), Machine::pattern(ending), Machine::pattern(exception)];
        always(&machines, |all| all[0].matches_eof == (all[1].matches && !all[2].matches))
    })
}

/// Gives each lazy branch a spelling of its own: `a(b|c.*?d)` becomes `ab` and `ac.*?d`.
fn multiply_out(expression: &Expression) -> Vec<Expression> {
    let mut spellings = vec![Expression::EMPTY];
    match expression.unwrapped() {
        _ if !expression.is_lazy() => spellings.clear(),
        Expression::Choice(branches) => {
            spellings = branches.iter().flat_map(multiply_out).collect()
        }
        Expression::Sequence(parts) => {
            for tails in parts.iter().map(multiply_out) {
                let pairs =
                    spellings.iter().flat_map(|head| tails.iter().map(move |it| [head, it]));
                spellings =
                    pairs.map(|pair| Expression::sequence(pair.map(Clone::clone))).collect();
                if spellings.len() > MAX_SPELLINGS {
                    break;
                }
            }
        }
        _ => spellings.clear(),
    }
    if (2..=MAX_SPELLINGS).contains(&spellings.len()) {
        spellings
    } else {
        vec![expression.clone()]
    }
}
