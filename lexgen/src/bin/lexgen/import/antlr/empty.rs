//! Matches of no text, and the end of the input.
//!
//! ANTLR matches at the end only if the input is empty or `more` holds text, and drops that text
//! if no rule takes it. Elsewhere an empty match repeats for ever, unless it changes the mode.

use super::effect::{Change, Effect, Fate};
use super::lines::{Entry, Form, Line};

/// What a mode does at the end of the input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Nothing,
    /// Drops the text that `more` holds.
    Drop,
    /// Does that, and leaves the mode before its rule for `''` can fire.
    Leave,
}

/// What the rules of other modes can do to a mode.
pub struct Surroundings {
    /// The modes that `more` may lead to, with `None` for any.
    after_more: Vec<Option<String>>,
    has_empty_pop: bool,
}

impl Surroundings {
    pub fn new(entries: &[Entry]) -> Self {
        let lines =
            entries.iter().flat_map(|it| it.lines.iter().map(|line| (it.mode, &line.effect)));
        let after_more = lines.filter(|(_, effect)| effect.fate == Fate::More).map(
            |(mode, effect)| match effect.changes.last() {
                None => Some(mode.to_owned()),
                Some(Change::Push(next) | Change::Switch(next)) => Some(next.clone()),
                Some(Change::Pop) => None,
            },
        );
        let mut empties = entries.iter().filter_map(|entry| entry.empty.as_ref());
        let has_empty_pop = empties.any(|effect| effect.changes.contains(&Change::Pop));
        Self { after_more: after_more.collect(), has_empty_pop }
    }

    /// Adds the zero-width rules of `mode` to its `entries`.
    pub fn settle(&self, mode: &str, entries: &mut [Entry]) -> Ending {
        let holds_text = self.after_more.iter().any(|it| it.as_ref().is_none_or(|it| it == mode));
        let first = |effect: for<'e> fn(&'e Entry) -> &'e Option<Effect>| {
            entries.iter().enumerate().find_map(|(place, it)| Some((place, effect(it).clone()?)))
        };
        let empty = first(|entry| &entry.empty);
        let at_end = first(|entry| &entry.only_eof).or(empty.clone());

        if let Some((place, effect)) = at_end.filter(|(_, effect)| effect.fate != Fate::Skip) {
            if holds_text || effect.fate == Fate::More {
                let message =
                    "the rule can take the text that `more` holds at the end of the input";
                entries[place].mark(message, "that text is dropped; `'' at end` would take it");
            } else if mode == "main" {
                add(
                    &mut entries[place],
                    Form::EmptyInput,
                    Effect { changes: Vec::new(), ..effect },
                );
            }
        }
        let Some((place, effect)) = empty.filter(|(_, effect)| !effect.changes.is_empty()) else {
            return if holds_text { Ending::Drop } else { Ending::Nothing };
        };
        // A zero-width rule fires once at an offset unless it pops, and a pop may lead back to it.
        let may_repeat = self.has_empty_pop && effect.changes.iter().any(|it| *it != Change::Pop);
        if may_repeat || effect.fate == Fate::More {
            let message = "the rule changes the mode on no text, which may not fire as it did";
            entries[place].mark(message, "check it against the manual's zero-width rules");
        }
        let fate = if effect.fate == Fate::More { Fate::Skip } else { effect.fate };
        add(&mut entries[place], Form::Fallback, Effect { fate, ..effect });
        Ending::Leave
    }
}

fn add(entry: &mut Entry, form: Form, effect: Effect) {
    entry.lines.push(Line { spellings: Vec::new(), form, effect });
}
