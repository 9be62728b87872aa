//! The module of constants that describes a lexer to the runtime.

use lexgen_runtime::tables::{self, Automaton, ByteSet, Hash, Listing, Lookup, Tables, Verdict};

use super::constant::{Constant, array, atom, byte_set, byte_string, group, record, slice};
use super::context;
use crate::plan::{self, FastPath, Plan, Shapes};

/// The module's items.
pub fn items(plan: &Plan) -> String {
    plan.with_tables(|tables| {
        let roles = array(tables.roles.iter().map(context::role));
        let mut items = vec![
            inlined(tables).after("pub const INLINED: Inlined = "),
            whole(plan, tables).after("pub static TABLES: Tables = "),
            roles.after(&format!("static ROLES: [Role; {}] = ", tables.roles.len())),
        ];
        for (index, (path, engines)) in plan.fast_paths.iter().zip(tables.fast_paths).enumerate() {
            items.extend(lookup(index, path, &engines.lookup));
        }
        items.push(automaton(&tables.automaton).after("const AUTOMATON: Automaton = "));
        let mut text = String::new();
        for item in items {
            text.push_str("\n    ");
            item.print(1, &mut text);
            text.push_str(";\n");
        }
        text
    })
}

fn inlined(tables: &Tables) -> Constant {
    record(
        "Inlined",
        [
            ("lookup", atom(if tables.fast_paths.is_empty() { "None" } else { "Some(LOOKUP_0)" })),
            ("has_other_lookups", atom(tables.fast_paths.len() > 1)),
            ("roles", atom("&ROLES")),
            ("has_context", atom(tables.has_context())),
            ("has_brackets", atom(tables.roles.iter().any(|role| role.nesting != 0))),
        ],
    )
}

fn whole(plan: &Plan, tables: &Tables) -> Constant {
    let paths = plan.fast_paths.iter().zip(tables.fast_paths).enumerate();
    let fields = [
        ("error_kind", atom(tables.error_kind)),
        ("keep_bom", atom(tables.keep_bom)),
        (
            "fast_paths",
            slice(paths.map(|(index, (path, engines))| fast_path(index, path, engines))),
        ),
        ("automaton", atom("AUTOMATON")),
    ];
    record("Tables", context::fields(tables).into_iter().chain(fields))
}

fn fast_path(index: usize, path: &FastPath, engines: &tables::FastPath) -> Constant {
    record(
        "FastPath",
        [
            ("shapes", shapes(&path.shapes)),
            ("lookup", atom(format!("LOOKUP_{index}"))),
            ("start", atom(engines.start)),
            ("steady", steady(&engines.steady)),
        ],
    )
}

fn steady(table: &[bool; 256]) -> Constant {
    let ascii: Vec<u8> = (0..128).filter(|&byte| table[usize::from(byte)]).collect();
    let Constant::Atom(set) = byte_set(&ByteSet::of(&ascii)) else {
        unreachable!("a set is an atom")
    };
    atom(format!("{set}.table({})", table[128]))
}

fn automaton(automaton: &Automaton) -> Constant {
    let loops = automaton.loops.iter().map(|looping| {
        record(
            "Loop",
            [("exits", byte_set(&looping.exits)), ("keeps_unicode", atom(looping.keeps_unicode))],
        )
    });
    record(
        "Automaton",
        [
            ("loops", slice(loops)),
            ("memo_shift", atom(automaton.memo_shift)),
            ("last_plain", atom(automaton.last_plain)),
            ("last_full", atom(automaton.last_full)),
            ("byte_columns", array(automaton.byte_columns.map(atom))),
            ("states", slice(automaton.states.iter().map(atom))),
            ("range_starts", slice(automaton.range_starts.iter().map(atom))),
            ("range_columns", slice(automaton.range_columns.iter().map(atom))),
            ("blocks", slice(automaton.blocks.iter().map(atom))),
        ],
    )
}

fn shapes(shapes: &Shapes) -> Constant {
    let classes = shapes.classes.map(|bytes| byte_set(&plan::byte_set(bytes)));
    let classes = record(
        "Classes",
        [
            ("blank", classes.blank),
            ("word", classes.word),
            ("digit", classes.digit),
            ("prefix", classes.prefix),
            ("prefixed_digit", classes.prefixed_digit),
            ("operator_head", classes.operator_head),
            ("operator_tail", classes.operator_tail),
            ("quote", classes.quote),
            ("second_quote", classes.second_quote),
            ("escape", classes.escape),
        ],
    );
    record(
        "Shapes",
        [
            ("planes", group("Planes::new(", [classes], ")")),
            ("blanks", atom(format!("Blanks::{:?}", shapes.blanks))),
            ("escapes_extend_blanks", atom(shapes.escapes_extend_blanks)),
            ("unicode_extends_blanks", atom(shapes.unicode_extends_blanks)),
            ("unicode_in_strings", atom(shapes.unicode_in_strings)),
        ],
    )
}

fn lookup(index: usize, path: &FastPath, lookup: &Lookup) -> [Constant; 3] {
    let has_keys = lookup.has_keys;
    let (slots, keys, depends) = (lookup.index.len(), lookup.keys.len(), lookup.depends_on_state);
    [
        atom(format!(
            "const LOOKUP_{index}: Lookup = EXPANDED_{index}.lookup(LISTING_{index}.hash, {has_keys}, {depends})"
        )),
        atom(format!(
            "static EXPANDED_{index}: Expanded<{slots}, {keys}> = Expanded::new(&LISTING_{index})"
        )),
        path.list.with_listing(listing).after(&format!("const LISTING_{index}: Listing = ")),
    ]
}

fn listing(listing: &Listing) -> Constant {
    let Hash { multiplier, shift } = listing.hash;
    let verdict = |(text, Verdict(tag, doubts)): &(&[u8], Verdict)| {
        atom(format!("({}, Verdict({tag}, {doubts}))", byte_string(text)))
    };
    let doubts =
        |(bytes, doubts): &(&[u8], u16)| atom(format!("({}, {doubts})", byte_string(bytes)));
    record(
        "Listing",
        [
            ("hash", atom(format!("Hash {{ multiplier: {multiplier:#x}, shift: {shift} }}"))),
            ("folds_case", atom(listing.folds_case)),
            ("usual", slice(listing.usual.iter().map(verdict))),
            ("exceptions", slice(listing.exceptions.iter().map(verdict))),
            ("doubts", slice(listing.doubts.iter().map(doubts))),
            ("unicode_doubts", atom(listing.unicode_doubts)),
        ],
    )
}
