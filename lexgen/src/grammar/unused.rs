//! Finds the fragments and sets that no line names.

use std::collections::HashSet;

use super::{Set, Written};
use crate::diagnostics::Span;
use crate::spec::{Item, Spec};

/// What is defined and never named again.
#[derive(Clone, Debug)]
pub struct Unused {
    /// The name of each such `%let`, and where it is written.
    pub fragments: Vec<(String, Span)>,
    /// The index of each such set in [`Grammar::sets`](super::Grammar::sets).
    pub sets: Vec<usize>,
}

impl Unused {
    pub(super) fn find(spec: &Spec, written: &Written, sets: &[Set]) -> Self {
        let uses = written.patterns.iter().flat_map(|pattern| &pattern.uses);
        let used: HashSet<_> = uses.map(|name| &name.value).collect();
        let fragments = spec.items.iter().filter_map(|item| match item {
            Item::Let { name, .. } if !used.contains(&name.value) => {
                Some((name.value.clone(), name.span))
            }
            _ => None,
        });
        let members = [&written.after, &written.line_enders, &written.other_members];
        let members: HashSet<_> = members.into_iter().flatten().map(|name| &name.value).collect();
        let is_unused = |&set: &usize| !members.contains(&sets[set].name);
        Self { fragments: fragments.collect(), sets: (0..sets.len()).filter(is_unused).collect() }
    }
}
