//! Small changes that take a language to the edges of what the fast path may assume.

use super::inputs::sample;
use super::regexes::regex;
use super::{ANY_ACTION, AWKWARD, Draft, MOSTLY_YIELD, pick, quote, word};
use crate::rules::Spelling;

pub fn mutate(draft: &mut Draft) {
    if draft.rules.is_empty() {
        return;
    }
    let (one, other) = (choose(draft), choose(draft));
    let Draft { rng, rules, .. } = draft;
    let awkward = word(rng, AWKWARD, 1..=1);
    let [this, that] = [one, other].map(|index| sample(rng, &rules[index].spelling.tree(), 4));
    let action = pick(rng, MOSTLY_YIELD);
    let has_kind = rules[one].kind.is_some();
    match (rng.usize(..9), &mut rules[one].spelling) {
        (0, _) => drop(rules.remove(one)),
        (1, _) => rules.swap(one, other),
        (2, _) if has_kind => rules[one].action = pick(rng, ANY_ACTION),
        (3, Spelling::Pattern(pattern)) => {
            *pattern = format!("(?:{pattern}){}", regex(rng, AWKWARD, 1));
        }
        (4, Spelling::Pattern(pattern)) => {
            // One more member for the last class, or one fewer if it is negated.
            if let Some(end) = pattern.rfind(']').filter(|&end| !pattern[..end].ends_with('\\')) {
                pattern.insert_str(end, &format!("[{}]", quote(&awkward)));
            }
        }
        (5, _) if !this.is_empty() => draft.add(Spelling::exact(this), action),
        (6, _) if !this.is_empty() => draft.add(Spelling::exact(this + &that), action),
        (7, _) => {
            let pattern = regex(rng, &(this + &that + &awkward), 2);
            draft.add_pattern(pattern, action);
        }
        _ => draft.add(Spelling::exact(this + &awkward), action),
    }
}

/// The index of a rule. Patterns are few among the keywords, so they are favoured.
pub fn choose(draft: &mut Draft) -> usize {
    let all = 0..draft.rules.len();
    let is_pattern = |&index: &usize| matches!(draft.rules[index].spelling, Spelling::Pattern(_));
    let mut choices: Vec<_> = all.clone().filter(is_pattern).collect();
    choices.extend([draft.rng.usize(all.clone()), draft.rng.usize(all)]);
    pick(&mut draft.rng, &choices)
}
