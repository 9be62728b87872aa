//! Gathers the errors of one run, up to a limit.

use super::suggest::did_you_mean;
use super::{Diagnostic, Severity, Span};
use crate::limits;

const MAX_SUGGESTIONS: usize = 50;

/// The errors found so far.
#[derive(Default)]
pub(crate) struct Report {
    errors: Vec<Diagnostic>,
}

impl Report {
    /// Help for a misspelt name. It reads all that are `known`, so only the first errors get any.
    pub fn suggest<'a>(&self, typed: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
        if self.count() < MAX_SUGGESTIONS { did_you_mean(typed, known) } else { None }
    }

    /// Records an error, unless there are too many already.
    pub fn push(&mut self, error: Diagnostic) {
        if !self.is_full() {
            self.errors.push(error);
        }
    }

    /// Records a result's error and passes on its value.
    pub fn check<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// How many errors there are.
    pub fn count(&self) -> usize {
        self.errors.len()
    }

    /// Whether looking for more errors would be wasted work.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= limits::ERRORS
    }

    /// Fails with the errors, if there are any, sorted by the `position` of the place to blame.
    pub fn finish<K: Ord>(mut self, position: impl Fn(Span) -> K) -> Result<(), Vec<Diagnostic>> {
        self.errors.sort_by_cached_key(|error| position(error.labels[0].0));
        if self.is_full() {
            let message = format!("stopped after {} errors", limits::ERRORS);
            self.errors.push(Diagnostic::unplaced(Severity::Error, message));
        }
        if self.errors.is_empty() { Ok(()) } else { Err(self.errors) }
    }
}
