//! Context put on rules at random, in combinations that no language would choose.

use super::inputs::sample;
use super::mutate::choose;
use super::regexes::regex;
use super::{ANY_ACTION, Draft, MOSTLY_YIELD, one_in, pick};
use crate::rules::Action::{Error, Join, JoinHidden, More};
use crate::rules::{Change, Closer, Condition, ERROR_KIND, Layout, Rule, Spelling};

/// Adds directives, and makes `count` changes to rules.
pub fn scatter(draft: &mut Draft, count: usize) {
    for _ in 0..draft.rng.usize(..3) {
        let earlier = 0..=draft.layout.parents.len();
        let parents = earlier.filter(|_| !one_in(&mut draft.rng, 3)).collect();
        draft.add_mode(parents);
    }
    directives(draft);
    for _ in 0..count {
        let mut index = choose(draft);
        match draft.rng.usize(..6) {
            0 => {
                let action = pick(&mut draft.rng, MOSTLY_YIELD);
                draft.add(Spelling::exact(""), action);
            }
            // A twin ties with the original, so that only context tells them apart.
            1 | 2 => draft.add(draft.rules[index].spelling.clone(), draft.rules[index].action),
            _ => {
                decorate(draft, index);
                continue;
            }
        }
        if matches!(draft.rules.last().unwrap().spelling, Spelling::Capturing(_)) {
            draft.rules.last_mut().unwrap().context = draft.rules[index].context.clone();
        }
        index = draft.rules.len() - 1;
        for _ in 0..draft.rng.usize(1..=3) {
            decorate(draft, index);
        }
    }
}

/// Removes the modes, the directives and the conditions that ask about earlier tokens.
pub fn remove_traces(draft: &mut Draft) {
    let Layout { joins_unmatched, stops_at_opener, .. } = draft.layout;
    draft.layout = Layout { joins_unmatched, stops_at_opener, ..Layout::default() };
    for Rule { context, .. } in &mut draft.rules {
        (context.mode, context.changes) = (0, Vec::new());
        context
            .conditions
            .retain(|(_, it)| !matches!(it, Condition::After(_) | Condition::Inside(_)));
    }
}

impl Draft {
    /// A few kinds, most often of the rules that inputs are full of.
    pub(super) fn some_kinds(&mut self) -> Vec<String> {
        let mut kinds = Vec::new();
        for _ in 0..self.rng.usize(1..=4) {
            let index = choose(self);
            kinds.push(self.rules[index].kind.clone().unwrap_or(ERROR_KIND.into()));
        }
        kinds.sort();
        kinds.dedup();
        kinds
    }
}

fn directives(draft: &mut Draft) {
    if one_in(&mut draft.rng, 4) {
        let kinds = draft.some_kinds();
        draft.layout.trivia.extend(kinds.into_iter().take(2));
    }
    if one_in(&mut draft.rng, 6) {
        draft.layout.line_enders = draft.some_kinds();
    }
    draft.layout.continued = draft.rng.bool();
    draft.layout.joins_unmatched = one_in(&mut draft.rng, 3);
    draft.layout.stops_at_opener = one_in(&mut draft.rng, 3);
    let modes = 0..=draft.layout.parents.len();
    draft.layout.may_end = modes.filter(|_| one_in(&mut draft.rng, 3)).collect();
    if draft.layout.brackets.is_empty() && draft.rng.bool() {
        let mut kinds = draft.some_kinds();
        kinds.retain(|kind| kind != ERROR_KIND);
        draft.layout.brackets = kinds.as_chunks().0.to_vec();
    }
}

fn decorate(draft: &mut Draft, index: usize) {
    let condition = condition(draft);
    let Draft { rng, rules, layout } = draft;
    let is_zero_width = rules[index].is_zero_width();
    let Rule { kind, action, context, .. } = &mut rules[index];
    let mode = rng.usize(..=layout.parents.len());
    match rng.usize(..17) {
        0 | 1 => context.mode = mode,
        2 => context.first = true,
        3 => context.calls = true,
        4..7 => {
            let (push, wait) = (Change::Push(mode), Change::PushAtNextLine(mode));
            let changes =
                [push.clone(), push, wait, Change::Switch(mode), Change::Pop, Change::Pop];
            context.changes.extend((0..rng.usize(1..=2)).map(|_| pick(rng, &changes)));
        }
        7 | 8 if context.scans => {}
        7 | 8 if kind.is_some() && is_zero_width => *action = Error,
        7 | 8 if kind.is_some() => {
            *action = pick(rng, &[More, More, Join, Join, JoinHidden, Error])
        }
        9 if !is_zero_width && !context.conditions.iter().any(|(_, it)| it.asks_end()) => {
            let escape = rng.bool().then_some("=");
            context.closer = Some(Closer {
                text: Spelling::exact(pick(rng, &[" ", "a", "\n"])),
                nested: None,
                escape,
            });
        }
        10 => context.scans = ANY_ACTION.contains(action),
        _ => {
            let clashes = context.conditions.iter().any(|(_, old)| topic(old) == topic(&condition));
            if !(clashes || context.closer.is_some() && condition.asks_end()) {
                let wanted = matches!(condition, Condition::Hook) || !one_in(rng, 3);
                context.conditions.push((wanted, condition));
            }
        }
    }
}

fn condition(draft: &mut Draft) -> Condition {
    let nothing = one_in(&mut draft.rng, 3).then(|| "nothing".to_owned());
    match draft.rng.usize(..12) {
        0..4 => Condition::After(draft.some_kinds().into_iter().chain(nothing).collect()),
        4 | 5 => {
            let opener = draft.layout.brackets.first().map(|[open, _]| open.clone());
            Condition::Inside(vec![nothing.or(opener).unwrap_or("nothing".into())])
        }
        6..9 => Condition::Before((0..draft.rng.usize(1..=2)).map(|_| look_ahead(draft)).collect()),
        9 => Condition::AtLineStart,
        10 if draft.rng.bool() => Condition::AtStart,
        10 => Condition::AtEnd,
        _ => Condition::Hook,
    }
}

fn look_ahead(draft: &mut Draft) -> Spelling {
    let index = choose(draft);
    let text = sample(&mut draft.rng, &draft.rules[index].spelling.tree(), 1) + " ";
    match draft.rng.usize(..3) {
        0 => Spelling::Literal { text: text.chars().take(2).collect(), any_case: draft.rng.bool() },
        _ => {
            let [first, rest] = [0, 2].map(|depth| regex(&mut draft.rng, &text, depth));
            Spelling::Pattern(first + &rest)
        }
    }
}

/// Two conditions on one topic may repeat or contradict each other, which lexgen refuses.
fn topic(condition: &Condition) -> &'static str {
    match condition {
        Condition::After(_) => "previous",
        Condition::Inside(_) => "bracket",
        Condition::AtStart | Condition::AtLineStart => "start",
        Condition::Before(_) | Condition::AtEnd => "end",
        Condition::AtTokenEnd | Condition::AtNewLine => "gap",
        Condition::Hook => "hook",
    }
}
