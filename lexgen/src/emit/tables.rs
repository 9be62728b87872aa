//! The module of constants that describes a lexer to the runtime.

use lexgen_runtime::tables::Tables;

use super::constant::{Item, atom, debug, record, slice};
use super::names::Names;
use super::{automaton, context, folded};
use crate::grammar::Grammar;
use crate::plan::Plan;

/// The module's items.
pub fn items(grammar: &Grammar, plan: &Plan) -> String {
    let (names, mut text) = (Names::new(grammar), String::new());
    plan.with_tables(|tables| {
        let mut items = vec![whole(tables, &names)];
        items.extend(context::items(tables, &plan.options, &names));
        items.extend(folded::items(&plan.folded, &tables.folded, &names));
        plan.layout.with_states(|states| {
            items.extend(automaton::items(&tables.automaton, states, &names))
        });
        items.iter().for_each(|item| item.print(&mut text));
    });
    text + &names.declarations()
}

fn whole(tables: &Tables, names: &Names) -> Item {
    let fields = [
        ("modes", atom("MODES")),
        ("starts", atom("STARTS")),
        ("rules", atom("RULES")),
        ("choices", atom("CHOICES")),
        ("faults", atom("FAULTS")),
        ("roles", atom("&ROLES")),
        ("folded", atom("FOLDED")),
        ("automaton", atom("AUTOMATON")),
        ("no_previous", atom(tables.no_previous)),
        ("nests", atom(tables.nests)),
        ("has_hooks", atom(tables.has_hooks)),
        ("has_scans", atom(tables.has_scans)),
        ("joins_unmatched", atom(tables.joins_unmatched)),
        ("stops_at_opener", atom(tables.stops_at_opener)),
        ("asks_gap", atom(tables.asks_gap)),
        ("opens_blocks", atom(tables.opens_blocks)),
        (
            "awaited",
            slice(
                tables
                    .awaited
                    .iter()
                    .map(|kinds| slice(kinds.iter().map(|&it| atom(names.kind(it))))),
            ),
        ),
        ("encoding", debug(tables.encoding).after("Encoding::")),
        ("indent", debug(tables.indent)),
        ("error_kind", atom(names.kind(tables.error_kind))),
        ("keep_bom", atom(tables.keep_bom)),
        ("cr_ends_line", atom(tables.cr_ends_line)),
    ];
    Item::new(
        "All that the engine knows. In a list, `/* 7 */` is the index of the entry after it.",
        "pub const TABLES: &Tables<'_>",
        record("&Tables", fields),
    )
}
