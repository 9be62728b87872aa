//! Gaps, blocks, waits, exceptions, removals and sub-kinds, put on rules at random.

use super::inputs::sample;
use super::mutate::choose;
use super::{Draft, one_in, pick, quote};
use crate::reference::is_lazy;
use crate::rules::{Change, Condition, Removal, Rule, Spelling};

/// Makes up to `most` changes to rules, and then gives some a sub-kind.
pub fn scatter(draft: &mut Draft, most: usize) {
    for _ in 0..draft.rng.usize(..=most) {
        refine(draft);
    }
    for _ in 0..draft.rng.usize(..=most) {
        divide_kind(draft);
    }
}

fn refine(draft: &mut Draft) {
    let (index, kinds) = (choose(draft), draft.some_kinds());
    let Draft { rng, rules, layout } = draft;
    let Rule { kind, spelling, context, .. } = &mut rules[index];
    match rng.usize(..9) {
        0..3 if !context.conditions.iter().any(|(_, it)| it.asks_gap()) => {
            let condition = pick(rng, &[Condition::AtTokenEnd, Condition::AtNewLine]);
            context.conditions.push((rng.bool(), condition));
        }
        3 | 4 => (context.opens_block, layout.by_column) = (true, true),
        5 if !layout.parents.is_empty() && !context.changes.iter().any(Change::waits) => {
            context.changes.push(Change::PushAfter(rng.usize(..=layout.parents.len()), kinds));
        }
        6 | 7 if matches!(spelling, Spelling::Pattern(_)) && !is_lazy(&spelling.tree()) => {
            let text = sample(rng, &spelling.tree(), 2);
            let last = quote(&String::from_iter(text.chars().last()));
            let any_case = Spelling::Literal { text: text.clone(), any_case: true };
            let choices = [Spelling::exact(text), any_case, Spelling::Pattern(format!(".+{last}"))];
            context.exceptions.push(pick(rng, &choices));
        }
        8 if kind.is_some() && !matches!(spelling, Spelling::Template(..)) => {
            context.removal = Some(pick(rng, &[Removal::Kind, Removal::Spelling, Removal::Both]));
        }
        _ => {}
    }
}

/// Gives a rule a sub-kind, and narrows some mentions of its kind to that.
fn divide_kind(draft: &mut Draft) {
    let index = choose(draft);
    let Draft { rng, rules, layout } = draft;
    let Some(whole) = rules[index].kind.clone().filter(|kind| !kind.contains('.')) else { return };
    let part = format!("{whole}.{}", pick(rng, &["a", "b"]));
    rules[index].kind = Some(part.clone());
    let mut lists = vec![&mut layout.trivia, &mut layout.line_enders];
    for Rule { context, .. } in rules {
        lists.extend(context.conditions.iter_mut().filter_map(|(_, it)| match it {
            Condition::After(members) => Some(members),
            _ => None,
        }));
        lists.extend(context.changes.iter_mut().filter_map(|it| match it {
            Change::PushAfter(_, members) => Some(members),
            _ => None,
        }));
    }
    let closers = layout.brackets.iter_mut().map(|[_, close]| close);
    for member in lists.into_iter().flatten().chain(closers) {
        if *member == whole && !one_in(rng, 3) {
            member.clone_from(&part);
        }
    }
}
