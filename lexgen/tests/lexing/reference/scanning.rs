//! What a `scan` hook makes of a match.

use super::choice::{Match, Outcome};
use super::{Fault, Run};
use crate::rules::{Action, ERROR_KIND, Rule};
use crate::tally::Fate;

/// For each fate, the rule that would give it without a hook.
pub struct Variants {
    first_kind: Rule,
    skipped: Rule,
    failed: Rule,
}

impl Variants {
    pub fn new(rule: &Rule, first_kind: &str) -> Self {
        let with = |kind: &str, action| Rule { kind: Some(kind.into()), action, ..rule.clone() };
        let action = if rule.action == Action::Hide { Action::Hide } else { Action::Yield };
        Self {
            first_kind: with(first_kind, action),
            skipped: Rule { action: Action::Skip, ..rule.clone() },
            failed: with(ERROR_KIND, Action::Error),
        }
    }
}

impl<'a> Run<'a> {
    /// What comes next. A hook runs once, and its answer stands until that is taken.
    pub fn choose_and_scan(&mut self) -> Option<Outcome<'a>> {
        if self.scanned.is_none() {
            match self.choose()? {
                Ok(found) if found.rule.context.scans => self.scanned = Some(self.scan(found)),
                outcome => return Some(outcome),
            }
        }
        self.scanned
    }

    fn scan(&mut self, found: Match<'a>) -> Outcome<'a> {
        let (bytes, fate) = self.tally.judge(&self.text[self.at..found.end]);
        let variants = &self.reference.variants[&found.index];
        let rule = match fate {
            Fate::Kept => found.rule,
            Fate::FirstKind => &variants.first_kind,
            Fate::Skipped => &variants.skipped,
            Fate::Failed => &variants.failed,
        };
        let end = found.end + bytes;
        if self.text.is_char_boundary(end) {
            Ok(Match { rule, end, ..found })
        } else {
            Err((Fault::BadEnd, found.end))
        }
    }
}
