//! Warnings about a file that is valid, but probably not what its author meant.
//!
//! A warning must be true, so where a question is too hard to settle there is none.

mod hidden_rules;
mod modes;
mod ranges;
mod search;
mod unused;

pub use modes::ModeGraph;
pub use search::{Node, Search};

use crate::diagnostics::{Diagnostic, Severity};
use crate::grammar::{Grammar, Rule};
use crate::limits;
use crate::plan::Plan;

/// Every warning, in the order of the files and of their lines.
pub fn warnings(grammar: &Grammar, plan: Option<&Plan>) -> Vec<Diagnostic> {
    let mut warnings = unused::warnings(grammar);
    warnings.extend(ranges::warnings(grammar));
    if let Some(plan) = plan {
        let modes = ModeGraph::new(grammar, &plan.options.modes);
        warnings.extend(modes.warnings());
        warnings.extend(hidden_rules::warnings(grammar, plan, &modes));
    }
    warnings.sort_by_key(|warning| warning.labels[0].0);
    if warnings.len() > limits::WARNINGS {
        warnings.truncate(limits::WARNINGS);
        let message = format!("stopped after {} warnings", limits::WARNINGS);
        warnings.push(Diagnostic::unplaced(Severity::Warning, message));
    }
    warnings
}

/// What to call `rule`: its kind's name, or `%skip`.
pub fn rule_name<'g>(grammar: &'g Grammar, rule: &Rule) -> &'g str {
    rule.kind.map_or("%skip", |kind| &grammar.kinds[kind].name)
}

/// Whether `name` says that the Tokens file does not tell the whole story of its use.
fn is_meant(name: &str) -> bool {
    name.starts_with('_')
}
