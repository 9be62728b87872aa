//! The module of constants that describes a lexer to the runtime.

use std::any::type_name;
use std::fmt::Display;

use lexgen_runtime::tables::{Automaton, Tables, Tag, tag};

use super::constant::{Constant, array, atom, byte_sets_in, record, slice};
use super::{context, folded};
use crate::grammar::Grammar;
use crate::plan::Plan;

/// Labels entries with what they are of. A name is ASCII letters, digits and `_`.
pub struct Names<'a>(&'a Grammar, &'a Plan);

impl Names<'_> {
    pub fn mode(&self, index: usize) -> String {
        format!("/* {} */ ", self.1.options.modes[index].name)
    }

    pub fn tag(&self, tables: &Tables, tag: Tag) -> String {
        let name = || format!("/* {} */ ", self.0.kinds[usize::from(tables.kind(tag))].name);
        if tag == tag::SKIP { String::new() } else { name() }
    }
}

/// The module's items.
pub fn items(grammar: &Grammar, plan: &Plan) -> String {
    plan.with_tables(|tables| {
        let (names, roles) = (Names(grammar, plan), array(tables.roles.iter().map(context::role)));
        let mut items = vec![
            whole(tables, &names).after("pub const TABLES: &Tables<'_> = &"),
            roles.after(&format!("static ROLES: [Role; {}] = ", tables.roles.len())),
        ];
        items.extend(folded::items(&plan.folded, tables, &names));
        items.extend(automaton(&tables.automaton));
        let mut text = String::new();
        for item in items {
            text.push_str("\n    ");
            item.print(1, &mut text);
            text.push_str(";\n");
        }
        text
    })
}

fn whole(tables: &Tables, names: &Names) -> Constant {
    let fields = [
        ("error_kind", atom(tables.error_kind)),
        ("keep_bom", atom(tables.keep_bom)),
        ("cr_ends_line", atom(tables.cr_ends_line)),
        ("folded", atom("FOLDED")),
        ("automaton", atom("AUTOMATON")),
    ];
    record("Tables", context::fields(tables, names).into_iter().chain(fields))
}

/// A `static` is compiled once, where a `const` is copied into each unit that uses it.
pub fn numbers<T: Display>(name: &str, numbers: &[T]) -> Constant {
    let (number, count) = (type_name::<T>(), numbers.len());
    array(numbers.iter().map(atom)).after(&format!("static {name}: [{number}; {count}] = "))
}

fn automaton(automaton: &Automaton) -> [Constant; 6] {
    let byte_set = byte_sets_in(automaton.loops.len());
    let loops = automaton.loops.iter().map(|looping| {
        record(
            "Loop",
            [("exits", byte_set(&looping.exits)), ("keeps_unicode", atom(looping.keeps_unicode))],
        )
    });
    let whole = record(
        "Automaton",
        [
            ("loops", slice(loops)),
            ("memo_shift", atom(automaton.memo_shift)),
            ("last_plain", atom(automaton.last_plain)),
            ("last_full", atom(automaton.last_full)),
            ("byte_columns", atom("&BYTE_COLUMNS")),
            ("states", atom("&STATES")),
            ("range_starts", atom("&RANGE_STARTS")),
            ("range_columns", atom("&RANGE_COLUMNS")),
            ("blocks", atom("&BLOCKS")),
        ],
    );
    [
        whole.after("const AUTOMATON: Automaton<'_> = "),
        numbers("BYTE_COLUMNS", automaton.byte_columns),
        numbers("STATES", automaton.states),
        numbers("RANGE_STARTS", automaton.range_starts),
        numbers("RANGE_COLUMNS", automaton.range_columns),
        numbers("BLOCKS", automaton.blocks),
    ]
}
