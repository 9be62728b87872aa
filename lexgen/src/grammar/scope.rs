//! Looks up the names of kinds, sets and modes.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::inherit::too_many_copies;
use super::kinds::Kinds;
use super::modes::Modes;
use super::sets::Sets;
use super::{KindId, ModeId};
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::limits::COPIED_MEMBERS;
use crate::spec::{NOTHING, Name, Spec};

/// Everything that a line may name. A look-up that gives `None` leaves an error in the report.
pub struct Scope<'a> {
    pub kinds: Kinds<'a>,
    pub modes: Modes<'a>,
    pub sets: Sets<'a>,
    /// The kinds that open a bracket, unless a fault leaves that in doubt.
    pub openers: Option<BTreeSet<KindId>>,
    /// Whether a name that seems unknown may have been lost to a fault that is already reported.
    pub has_gaps: bool,
    /// How many members of sets have been copied.
    copied: Cell<usize>,
}

impl<'a> Scope<'a> {
    /// A scope with no sets or brackets yet.
    pub fn new(spec: &Spec, kinds: Kinds<'a>, modes: Modes<'a>) -> Self {
        let has_gaps = spec.has_gaps || kinds.overflowed || modes.overflowed;
        Self { kinds, modes, sets: Sets::default(), openers: None, has_gaps, copied: Cell::new(0) }
    }

    /// The kind called `name`, where a set will not do.
    pub fn kind(&self, name: &Name, report: &mut Report) -> Option<KindId> {
        let kind = self.kinds.find(&name.value);
        if kind.is_none() && self.sets.find(&name.value).is_some() {
            let message = format!("expected a kind, found the set `{}`", name.value);
            report.push(Diagnostic::error(message, name.span, "").help("name one of its kinds"));
        } else if kind.is_none() {
            let help = "declare it on a line of its own";
            self.unknown("kind", name, self.kind_names(), help, report);
        }
        kind
    }

    /// The kinds that the name of a kind or set stands for.
    pub fn member(&self, name: &Name, report: &mut Report) -> Option<BTreeSet<KindId>> {
        if let Some(kind) = self.kinds.find(&name.value) {
            let kinds = BTreeSet::from_iter(self.kinds.family(kind));
            return self.may_copy(kinds.len() - 1, name.span, report).then_some(kinds);
        } else if let Some(set) = self.sets.find(&name.value) {
            let kinds = &self.sets.list[set].kinds;
            return self.may_copy(kinds.len(), name.span, report).then(|| kinds.clone());
        }
        let help = if name.value == NOTHING {
            "`nothing` belongs only in a rule's `after` or `inside`"
        } else {
            "declare a kind on a line of its own, or a set with `%set`; actions follow `->`"
        };
        let sets = self.sets.list.iter().map(|set| set.name.as_str());
        let known = self.kind_names().chain(sets).chain((name.value != NOTHING).then_some(NOTHING));
        self.unknown("kind or set", name, known, help, report);
        None
    }

    /// Counts `members` that are about to be copied. Only the first excess is reported.
    pub fn may_copy(&self, members: usize, span: Span, report: &mut Report) -> bool {
        let before = self.copied.replace(self.copied.get().saturating_add(members));
        let fits = self.copied.get() <= COPIED_MEMBERS;
        if !fits && before <= COPIED_MEMBERS {
            report.push(too_many_copies(span));
        }
        fits
    }

    /// The kinds that any of `names` stands for, leaving out those that are unknown.
    pub fn members(&self, names: &[Name], report: &mut Report) -> BTreeSet<KindId> {
        names.iter().filter_map(|name| self.member(name, report)).flatten().collect()
    }

    pub fn mode(&self, name: &Name, report: &mut Report) -> Option<ModeId> {
        let mode = self.modes.find(&name.value);
        if mode.is_none() {
            let known = self.modes.list.iter().map(|mode| mode.name.as_str());
            let help = format!("start it with `%mode {}`", name.value);
            self.unknown("mode", name, known, &help, report);
        }
        mode
    }

    fn kind_names(&self) -> impl Iterator<Item = &str> {
        self.kinds.list.iter().map(|kind| kind.name.as_str())
    }

    fn unknown<'n>(
        &self,
        what: &str,
        name: &Name,
        known: impl Iterator<Item = &'n str>,
        help: &str,
        report: &mut Report,
    ) {
        if !self.has_gaps && !report.is_full() {
            let help = report.suggest(&name.value, known).unwrap_or_else(|| help.to_owned());
            let message = format!("unknown {what} `{}`", name.value);
            report.push(Diagnostic::error(message, name.span, "").help(help));
        }
    }
}
