//! The constants for the automaton that scanners run.

use lexgen_runtime::tables::{self, Clause, Extra, tag};

use super::constant::{Item, array, atom, byte_set, debug, group, record, row, slice};
use super::names::Names;
use crate::plan::Folded;

pub fn items(plan: &Folded, folded: &tables::Folded, names: &Names) -> [Item; 7] {
    let (rows, count) = (plan.table.rows(), plan.clauses.len());
    [
        whole(plan, folded),
        Item::new(
            "Where the scanners' states change from one part of a match to another.",
            "const GROUPS: [FoldedState; 5]",
            debug(folded.groups),
        ),
        Item::new(
            "What a match that they find is, laid out.",
            format!("static CASES: [Case; {count}]"),
            atom("cases(&CLAUSES, &ROLES)"),
        ),
        Item::new(
            "The first that holds decides. `unless` has bits of scope, previous token and next byte.",
            format!("const CLAUSES: [Clause; {count}]"),
            array(plan.clauses.iter().map(|it| atom(clause(it, names)))).numbered(),
        ),
        Item::new(
            "The scanners' states, laid out.",
            format!("static FOLDED_TABLE: [u16; {}]", folded.table.len()),
            atom("table(FOLDED_ROWS, &CASES, GROUPS)"),
        ),
        Item::new(
            "Row(row to copy, first clause, [(first column, last column, next row)]).",
            format!("const FOLDED_ROWS: &[Row<'_>; {}]", rows.len()),
            slice(rows.iter().map(|&it| row(it, it.1))).numbered(),
        ),
        Item::numbers(
            "The scanners' column for each byte.",
            "FOLDED_BYTE_COLUMNS",
            folded.byte_columns,
        ),
    ]
}

fn whole(plan: &Folded, folded: &tables::Folded) -> Item {
    let next_bits = match &plan.next_sets[..] {
        [] => atom("&[]"),
        sets => group("&next_bits(", [slice(sets.iter().map(byte_set))], ")"),
    };
    let whole = record(
        "Folded",
        [
            ("byte_columns", atom("&FOLDED_BYTE_COLUMNS")),
            ("unicode_columns", slice(folded.unicode_columns.iter().map(atom))),
            ("table", atom("&FOLDED_TABLE")),
            ("groups", atom("GROUPS")),
            ("cases", atom("&CASES")),
            ("next_bits", next_bits),
            ("breaks", array(folded.breaks.iter().map(byte_set))),
            ("uses", debug(folded.uses)),
        ],
    );
    Item::new(
        "The scanners' automaton, which goes from each match straight into the next.",
        "const FOLDED: Folded<'_>",
        whole,
    )
}

/// Leaves out what the plainest clause for its tag has too.
fn clause(&clause: &Clause, names: &Names) -> String {
    let Clause { tag, kind, unless, unless_at, change, joins, extra } = clause;
    let mut text = match tag {
        _ if clause == Clause::REDO => return "Clause::REDO".into(),
        tag::SKIP => "Clause::SKIP".into(),
        _ if tag == kind => format!("Clause::token({})", names.kind(kind)),
        _ if tag::is_kind(tag) => format!("Clause::hidden({})", names.kind(kind)),
        _ => format!("Clause::new({tag}, {})", names.kind(kind)),
    };
    if unless != [0; 3] {
        let bits = unless.map(|bits| if bits == 0 { "0".into() } else { format!("{bits:#x}") });
        text += &format!(".unless({})", bits.join(", "));
    }
    if unless_at != 0 {
        text += &format!(".unless_at({unless_at:#x})");
    }
    let fields = [
        change.map(|(action, bit)| format!("change: Some((Action::{action:?}, {bit:#x})), ")),
        joins.then(|| "joins: true, ".into()),
        (extra != Extra::None).then(|| format!("extra: Extra::{extra:?}, ")),
    ];
    let fields: String = fields.into_iter().flatten().collect();
    if fields.is_empty() { text } else { format!("Clause {{ {fields}..{text} }}") }
}
