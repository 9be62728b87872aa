//! The module of constants that describes a lexer to the runtime.

use lexgen_runtime::tables::{Automaton, ByteSet, Hash, Listing, Lookup, Tables, Verdict};

use super::constant::{Constant, array, atom, group, record, slice};
use crate::plan::{FastPath, Plan, Shapes, byte_set};

/// The module's items.
pub fn items(plan: &Plan) -> String {
    plan.with_tables(|tables| {
        let Tables { automaton: machine, start, fast_path: path, error_kind, keep_bom } = tables;
        let whole = record(
            "Tables",
            [
                ("start", atom(start)),
                ("error_kind", atom(error_kind)),
                ("keep_bom", atom(keep_bom)),
                (
                    "fast_path",
                    record(
                        "FastPath",
                        [("shapes", shapes(&plan.fast_path.shapes)), ("lookup", atom("LOOKUP"))],
                    ),
                ),
                ("automaton", atom("AUTOMATON")),
            ],
        );
        let mut items = vec![whole.after("pub static TABLES: Tables = ")];
        items.extend(lookup(&plan.fast_path, &path.lookup));
        items.push(automaton(machine).after("const AUTOMATON: Automaton = "));
        let mut text = String::new();
        for item in items {
            text.push_str("\n    ");
            item.print(1, &mut text);
            text.push_str(";\n");
        }
        text
    })
}

fn automaton(automaton: &Automaton) -> Constant {
    let loops = automaton.loops.iter().map(|looping| {
        record(
            "Loop",
            [("exits", set(&looping.exits)), ("keeps_unicode", atom(looping.keeps_unicode))],
        )
    });
    record(
        "Automaton",
        [
            ("loops", slice(loops)),
            ("last_plain", atom(automaton.last_plain)),
            ("byte_columns", array(automaton.byte_columns.map(atom))),
            ("states", slice(automaton.states.iter().map(atom))),
            ("range_starts", slice(automaton.range_starts.iter().map(atom))),
            ("range_columns", slice(automaton.range_columns.iter().map(atom))),
            ("blocks", slice(automaton.blocks.iter().map(atom))),
        ],
    )
}

fn shapes(shapes: &Shapes) -> Constant {
    let classes = shapes.classes.map(|bytes| set(&byte_set(bytes)));
    let classes = record(
        "Classes",
        [
            ("blank", classes.blank),
            ("extends_blank", classes.extends_blank),
            ("word", classes.word),
            ("digit", classes.digit),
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
            ("unicode_extends_blanks", atom(shapes.unicode_extends_blanks)),
            ("unicode_in_strings", atom(shapes.unicode_in_strings)),
        ],
    )
}

fn lookup(path: &FastPath, lookup: &Lookup) -> [Constant; 3] {
    let (slots, keys, depends) = (lookup.index.len(), lookup.keys.len(), lookup.depends_on_state);
    [
        atom(format!("pub const LOOKUP: Lookup = EXPANDED.lookup(LISTING.hash, {depends})")),
        atom(format!("static EXPANDED: Expanded<{slots}, {keys}> = Expanded::new(&LISTING)")),
        path.list.with_listing(listing).after("const LISTING: Listing = "),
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

/// Lists the members or the rest, whichever is shorter.
fn set(set: &ByteSet) -> Constant {
    let (members, rest): (Vec<u8>, Vec<u8>) = (0..128).partition(|&byte| set.contains(byte));
    let is_shorter = byte_string(&members).len() <= byte_string(&rest).len();
    let (constructor, listed) = if is_shorter { ("of", members) } else { ("except", rest) };
    atom(format!("ByteSet::{constructor}({})", byte_string(&listed)))
}

fn byte_string(bytes: &[u8]) -> String {
    format!("b\"{}\"", bytes.escape_ascii()).replace("\\'", "'")
}
