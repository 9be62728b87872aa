//! The module of constants that describes a lexer to the runtime.

use std::any::type_name;
use std::fmt::Display;

use lexgen_runtime::tables::{self, Automaton, Listing, Lookup, Tables, Tuning, Verdict};

use super::constant::{
    Constant, array, atom, byte_set, byte_set_text, byte_sets_in, byte_string, group, record, slice,
};
use super::context;
use crate::plan::{self, FastPath, Letters, Plan, Shapes};

/// The module's items.
pub fn items(plan: &Plan) -> String {
    plan.with_tables(|tables| {
        let roles = array(tables.roles.iter().map(context::role));
        let mut items = vec![
            whole(plan, tables).after("pub const TABLES: &Tables<'_> = &"),
            roles.after(&format!("static ROLES: [Role; {}] = ", tables.roles.len())),
        ];
        for (index, (path, engines)) in plan.fast_paths.iter().zip(tables.fast_paths).enumerate() {
            items.extend(path.letters.iter().flat_map(|letters| char_sets(index, letters)));
            items.extend(lookup(index, path, &engines.lookup));
        }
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

fn whole(plan: &Plan, tables: &Tables) -> Constant {
    let paths = plan.fast_paths.iter().zip(tables.fast_paths).enumerate();
    let fields = [
        ("error_kind", atom(tables.error_kind)),
        ("keep_bom", atom(tables.keep_bom)),
        ("cr_ends_line", atom(tables.cr_ends_line)),
        (
            "fast_paths",
            slice(paths.map(|(index, (path, engines))| fast_path(index, path, engines))),
        ),
        ("automaton", atom("AUTOMATON")),
    ];
    record("Tables", context::fields(tables).into_iter().chain(fields))
}

fn fast_path(index: usize, path: &FastPath, engines: &tables::FastPath) -> Constant {
    let letters = |Letters { stand_in, .. }: &Letters| {
        atom(format!(
            "Some(Letters {{ stand_in: b'{}', set: &LETTERS_{index}, inert: &INERT_{index} }})",
            stand_in.escape_ascii()
        ))
    };
    record(
        "FastPath",
        [
            ("shapes", shapes(&path.shapes)),
            ("letters", path.letters.as_ref().map_or(atom("None"), letters)),
            ("lookup", atom(format!("LOOKUP_{index}"))),
            ("start", atom(engines.start)),
            (
                "steady",
                atom(format!(
                    "{}.table({})",
                    byte_set_text(&plan::byte_set(path.steady)),
                    path.steady_unicode
                )),
            ),
        ],
    )
}

fn char_sets(index: usize, letters: &Letters) -> [Constant; 2] {
    [("LETTERS", &letters.set.columns), ("INERT", &letters.inert.columns)].map(|(name, columns)| {
        let set = format!("CharSet::of(&{columns:?}, &RANGE_STARTS, &RANGE_COLUMNS)");
        atom(format!("static {name}_{index}: CharSet = {set}"))
    })
}

/// A `static` is compiled once, where a `const` is copied into each unit that uses it.
fn numbers<T: Display>(name: &str, numbers: &[T]) -> Constant {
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

fn shapes(shapes: &Shapes) -> Constant {
    record(
        "Shapes",
        [
            ("planes", group("Planes::new(", [classes(shapes)], ")")),
            ("digits_in_words", atom(shapes.digits_in_words)),
            ("blanks", atom(format!("Blanks::{:?}", shapes.blanks))),
            ("escapes_extend_blanks", atom(shapes.escapes_extend_blanks)),
            ("unicode_extends_blanks", atom(shapes.unicode_extends_blanks)),
            ("unicode_in_strings", atom(shapes.unicode_in_strings)),
        ],
    )
}

fn classes(Shapes { classes, .. }: &Shapes) -> Constant {
    let named = [
        ("blank", classes.blank),
        ("word", classes.word),
        ("sigil", classes.sigil),
        ("digit", classes.digit),
        ("zero", classes.zero),
        ("prefix", classes.prefix),
        ("prefixed_digit", classes.prefixed_digit),
        ("point", classes.point),
        ("sign", classes.sign),
        ("operator_head", classes.operator_head),
        ("operator_tail", classes.operator_tail),
        ("quote", classes.quote),
        ("second_quote", classes.second_quote),
        ("escape", classes.escape),
    ];
    let used = named.into_iter().filter(|&(_, bytes)| bytes != 0);
    let fields =
        used.map(|(name, bytes)| byte_set(&plan::byte_set(bytes)).after(&format!("{name}: ")));
    group("Classes { ", fields.chain([atom("..Classes::NONE")]), " }")
}

fn lookup(index: usize, path: &FastPath, lookup: &Lookup) -> [Constant; 4] {
    let Tuning { has_many_keys, doubts_line_ends, state_doubts } = lookup.tuning;
    let tuning = record(
        "Tuning",
        [
            ("has_many_keys", atom(has_many_keys)),
            ("doubts_line_ends", atom(doubts_line_ends)),
            ("state_doubts", atom(state_doubts)),
        ],
    );
    let slots = lookup.fingerprints.len();
    [
        atom(format!("const LOOKUP_{index}: Lookup<'_> = EXPANDED_{index}.lookup(TUNING_{index})")),
        tuning.after(&format!("const TUNING_{index}: Tuning = ")),
        atom(format!(
            "static EXPANDED_{index}: Expanded<{slots}> = Expanded::new(&LISTING_{index})"
        )),
        path.list.with_listing(listing).after(&format!("const LISTING_{index}: Listing<'_> = ")),
    ]
}

fn listing(listing: &Listing) -> Constant {
    let multiplier = |(firsts, multiplier): &(&[u8], u64)| {
        atom(format!("({}, {multiplier:#x})", byte_string(firsts)))
    };
    let verdict = |(text, Verdict(tag, doubts)): &(&[u8], Verdict)| {
        atom(format!("({}, Verdict({tag}, {doubts}))", byte_string(text)))
    };
    let doubts =
        |(bytes, doubts): &(&[u8], u16)| atom(format!("({}, {doubts})", byte_string(bytes)));
    record(
        "Listing",
        [
            ("shift", atom(listing.shift)),
            ("multipliers", slice(listing.multipliers.iter().map(multiplier))),
            ("folds_case", atom(listing.folds_case)),
            ("usual", slice(listing.usual.iter().map(verdict))),
            ("exceptions", slice(listing.exceptions.iter().map(verdict))),
            ("doubts", slice(listing.doubts.iter().map(doubts))),
            ("unicode_doubts", atom(listing.unicode_doubts)),
        ],
    )
}
