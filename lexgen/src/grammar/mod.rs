//! A Tokens file with its names resolved and its rules checked.

mod actions;
mod allowances;
mod captures;
mod closers;
mod conditions;
mod context;
mod encoding;
mod folding;
mod foreign;
mod fragments;
mod hooks;
mod inherit;
mod kinds;
mod layout;
mod literal;
mod model;
mod modes;
mod pattern;
mod resolve;
mod rule_list;
mod rules;
mod scope;
mod sets;
mod unused;
mod values;
mod written;

use allowances::Allowances;
pub use context::*;
pub use literal::Literal;
pub use model::*;
pub(crate) use pattern::{place, syntax_tree, with_groups_for_fragments};
pub use unused::Unused;
pub use values::{Value, Values};
use written::Written;

use crate::diagnostics::{Diagnostic, Report};
use crate::spec::Spec;

/// The grammar that `spec` declares.
///
/// # Errors
/// Every mistake found, and those already in `report`, in file order.
pub(crate) fn resolve(spec: &Spec, mut report: Report) -> Result<Grammar, Vec<Diagnostic>> {
    let grammar = resolve::resolve(spec, &mut report);
    report.finish(|span| spec.position(span))?;
    Ok(grammar)
}
