//! The module of constants that describes a lexer to the runtime.

use lexgen_runtime::tables::{Automaton, ByteSet, FastPath, Hash, Shapes, Tables, Verdict, Word};

use super::constant::{Constant, array, atom, group, record, slice};
use crate::plan::Plan;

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
                ("fast_path", atom("FAST_PATH")),
                ("automaton", atom("AUTOMATON")),
            ],
        );
        let items = [
            whole.after("pub static TABLES: Tables = "),
            hash(&path.hash).after("const HASH: Hash = "),
            words(path.words, &plan.fast_path.texts).after("const WORDS: &[Word] = "),
            fast_path(path).after("const FAST_PATH: FastPath = "),
            automaton(machine).after("const AUTOMATON: Automaton = "),
        ];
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
            [("exits", byte_set(&looping.exits)), ("keeps_unicode", atom(looping.keeps_unicode))],
        )
    });
    record(
        "Automaton",
        [
            ("loops", slice(loops)),
            ("ascii_columns", array(automaton.ascii_columns.map(atom))),
            ("states", slice(automaton.states.iter().map(atom))),
            ("range_starts", slice(automaton.range_starts.iter().map(atom))),
            ("range_columns", slice(automaton.range_columns.iter().map(atom))),
            ("blocks", slice(automaton.blocks.iter().map(atom))),
        ],
    )
}

fn fast_path(path: &FastPath) -> Constant {
    record(
        "FastPath",
        [
            ("shapes", shapes(&path.shapes)),
            ("hash", atom("HASH")),
            ("index", atom(format!("&HASH.index::<{}>(WORDS)", path.index.len()))),
            ("words", atom("WORDS")),
            ("by_first_byte", array(path.by_first_byte.map(atom))),
            ("doubts", array(path.doubts.map(atom))),
        ],
    )
}

fn shapes(shapes: &Shapes) -> Constant {
    record(
        "Shapes",
        [
            ("classes", group("Classes::new([", shapes.classes.sets.iter().map(byte_set), "])")),
            ("blanks", atom(format!("Blanks::{:?}", shapes.blanks))),
            ("unicode_extends_blanks", atom(shapes.unicode_extends_blanks)),
            ("unicode_in_strings", atom(shapes.unicode_in_strings)),
        ],
    )
}

fn hash(hash: &Hash) -> Constant {
    record(
        "Hash",
        [
            ("multiplier", atom(format!("{:#x}", hash.multiplier))),
            ("shift", atom(hash.shift)),
            ("folds_case", atom(hash.folds_case)),
        ],
    )
}

fn words(words: &[Word], texts: &[Vec<u8>]) -> Constant {
    slice(words.iter().zip(texts).map(|(word, text)| {
        let (tag, doubts) =
            (word.verdict.tag(), word.verdict.0 ^ Verdict::new(word.verdict.tag(), 0).0);
        atom(format!("Word::new({}, {tag}, {doubts})", byte_string(text)))
    }))
}

/// Lists the members or the rest, whichever are fewer.
fn byte_set(set: &ByteSet) -> Constant {
    let (members, rest): (Vec<u8>, Vec<u8>) = (0..128).partition(|&byte| set.contains(byte));
    let is_shorter = byte_string(&members).len() <= byte_string(&rest).len();
    let (constructor, listed) = if is_shorter { ("of", members) } else { ("except", rest) };
    atom(format!("ByteSet::{constructor}({})", byte_string(&listed)))
}

fn byte_string(bytes: &[u8]) -> String {
    format!("b\"{}\"", bytes.escape_ascii()).replace("\\'", "'")
}
