//! The warnings that `%allow` lines say are meant.

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnostics::Span;
use crate::spec::{Lint, Spec};

/// Which warnings are allowed on which lines.
#[derive(Clone, Debug)]
pub struct Allowances {
    lines: BTreeSet<(Lint, Span)>,
    included_at: BTreeMap<usize, Span>,
}

impl Allowances {
    pub(super) fn new(spec: &Spec) -> Self {
        Self {
            lines: spec.allowed.iter().copied().collect(),
            included_at: spec.included_at.clone(),
        }
    }

    /// Whether `lint` is allowed on the line of `span`, or on an `%include` that leads to it.
    pub fn cover(&self, lint: Lint, span: Span) -> bool {
        let mut places = std::iter::successors(Some(&span), |it| self.included_at.get(&it.file));
        places.any(|&place| {
            let nearest =
                self.lines.range(..=(lint, Span { end: usize::MAX, ..place })).next_back();
            nearest.is_some_and(|&(allowed, line)| {
                allowed == lint && line.file == place.file && place.start < line.end
            })
        })
    }
}
