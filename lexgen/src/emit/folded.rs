//! The constants for the automaton that scanners run.

use lexgen_runtime::tables::{Clause, Extra, Row, Tables, tag};

use super::constant::{Constant, array, atom, byte_set, debug, group, record, slice};
use super::tables::{Names, numbers};
use crate::plan::Folded;

pub fn items(plan: &Folded, tables: &Tables, names: &Names) -> Vec<Constant> {
    let (folded, count) = (&tables.folded, plan.clauses.len());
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
            ("groups", debug(folded.groups)),
            ("cases", atom("&CASES")),
            ("next_bits", next_bits),
            ("breaks", array(folded.breaks.iter().map(byte_set))),
            ("uses", debug(folded.uses)),
        ],
    );
    let clauses = plan.clauses.iter().map(|it| atom(names.tag(tables, it.tag) + &clause(it)));
    let rows = plan.table.rows().into_iter().map(row).collect::<Vec<_>>();
    vec![
        whole.after("const FOLDED: Folded<'_> = "),
        atom(format!("static CASES: [Case; {count}] = cases(&CLAUSES, &ROLES)")),
        array(clauses).after(&format!("const CLAUSES: [Clause; {count}] = ")),
        atom(format!("static FOLDED_TABLE: [u16; {}] = table(ROWS, &CASES)", folded.table.len())),
        slice(rows).after("const ROWS: &[Row<'_>] = "),
        numbers("FOLDED_BYTE_COLUMNS", folded.byte_columns),
    ]
}

/// Leaves out what the plainest clause for its tag has too.
fn clause(&clause: &Clause) -> String {
    let Clause { tag, kind, unless, change, joins, extra } = clause;
    let mut text = match tag {
        _ if clause == Clause::REDO => return "Clause::REDO".into(),
        tag::SKIP => "Clause::SKIP".into(),
        _ if tag == kind => format!("Clause::token({kind})"),
        _ if tag::is_kind(tag) => format!("Clause::hidden({kind})"),
        _ => format!("Clause::new({tag}, {kind})"),
    };
    if unless != [0; 3] {
        let bits = unless.map(|bits| if bits == 0 { "0".into() } else { format!("{bits:#x}") });
        text += &format!(".unless({})", bits.join(", "));
    }
    let fields = [
        change.map(|(action, bit)| format!("change: Some((Action::{action:?}, {bit:#x})), ")),
        joins.then(|| "joins: true, ".into()),
        (extra != Extra::None).then(|| format!("extra: Extra::{extra:?}, ")),
    ];
    let fields: String = fields.into_iter().flatten().collect();
    if fields.is_empty() { text } else { format!("Clause {{ {fields}..{text} }}") }
}

fn row(Row(like, case, changes): Row) -> Constant {
    let short = format!("Row({like}, {case}, &{changes:?})");
    if changes.len() <= 4 {
        atom(short)
    } else {
        group(format!("Row({like}, {case}, &["), changes.iter().map(debug), "])")
    }
}
