//! Counts a lexer's parts, and measures the tables that the engine reads.

use lexgen_runtime::tables::Tables;

use crate::inspect::Subject;

/// The opening lines of the report, with each table's size if it `lists_all`.
pub fn lines(Subject { grammar, plan, .. }: &Subject, lists_all: bool) -> Vec<String> {
    let parts = [
        (grammar.kinds.len(), "kind"),
        (grammar.rules.len(), "rule"),
        (plan.options.modes.len(), "mode"),
    ];
    // The dead state is not counted.
    let [states, before] = [&plan.machine, &plan.contest.automaton].map(|it| it.states.len() - 1);
    let groups = count(plan.machine.alphabet.columns, "character group");
    let sizes = plan.with_tables(table_sizes);
    let mut lines = vec![
        parts.map(|(number, noun)| count(number, noun)).join(", "),
        format!("{} ({before} before minimising), {groups}", count(states, "state")),
        format!("{} bytes of tables", sizes.iter().map(|(_, bytes)| bytes).sum::<usize>()),
    ];
    if lists_all {
        lines.extend(sizes.iter().map(|(name, bytes)| format!("{bytes:>10}  {name}")));
    }
    lines
}

/// `number` and `noun`, in the plural if need be.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn table_sizes(tables: &Tables) -> Vec<(String, usize)> {
    let automaton = &tables.automaton;
    let characters = size_of_val(automaton.byte_columns)
        + size_of_val(automaton.range_starts)
        + size_of_val(automaton.range_columns)
        + size_of_val(automaton.blocks);
    let starts: usize = tables.modes.iter().map(|mode| size_of_val(mode.starts)).sum();
    let context =
        starts + size_of_val(tables.modes) + size_of_val(tables.rules) + size_of_val(tables.roles);
    let folded = &tables.folded;
    vec![
        ("scanners' transitions".into(), size_of_val(folded.table)),
        ("scanners' cases".into(), size_of_val(folded.cases)),
        (
            "matcher's transitions".into(),
            size_of_val(automaton.states) + size_of_val(automaton.loops),
        ),
        ("character groups".into(), characters + size_of_val(folded.byte_columns)),
        ("modes and context".into(), context + size_of_val(tables.starts)),
    ]
}
