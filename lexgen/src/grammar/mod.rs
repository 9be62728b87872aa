//! A Tokens file with its names resolved and its rules checked.

mod actions;
mod allowances;
mod captures;
mod closers;
mod conditions;
mod context;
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
mod written;

use std::io;
use std::path::Path;

use allowances::Allowances;
pub use context::*;
pub use literal::Literal;
pub use model::*;
pub(crate) use pattern::{place, syntax_tree, with_groups_for_fragments};
pub use unused::Unused;
use written::Written;

use crate::diagnostics::{Diagnostic, Report};
use crate::sources::Sources;
use crate::spec::read_spec;

/// Loads the Tokens file at `path`, whose content is `bytes`.
///
/// Included files come from `read`. Every file is recorded in `sources`, even on failure.
///
/// # Errors
/// Every mistake found, in file order.
pub fn load(
    path: &Path,
    bytes: &[u8],
    read: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    sources: &mut Sources,
) -> Result<Grammar, Vec<Diagnostic>> {
    let mut report = Report::default();
    let spec = read_spec(path, bytes, read, sources, &mut report).map_err(|limit| vec![limit])?;
    let grammar = resolve::resolve(&spec, &mut report);
    report.finish(|span| spec.position(span))?;
    Ok(grammar)
}
