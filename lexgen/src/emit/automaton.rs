//! The constants for the automaton that the matcher runs.

use lexgen_runtime::tables::{Automaton, States, exceptions};

use super::constant::{Item, atom, byte_sets_in, record, row, slice};
use super::names::Names;

/// About a second of rustc's time, and far less than it allows a constant. Nobody reviews the
/// thousands of rows that take more, and plain numbers compile faster.
const MAX_STEPS: usize = 200_000;
/// What it takes to lay out a row, and each column that it changes, roughly.
const STEPS_PER_ROW: usize = 70;
const STEPS_PER_COLUMN: usize = 3;

pub fn items(automaton: &Automaton, states: &States, names: &Names) -> Vec<Item> {
    let Automaton { byte_columns, range_starts, range_columns, blocks, .. } = *automaton;
    let mut items = vec![whole(automaton)];
    items.extend(state_items(states, automaton.states, names));
    items.extend([
        Item::numbers("The matcher's column for each ASCII byte.", "BYTE_COLUMNS", byte_columns),
        Item::numbers("Where each range of other characters starts.", "RANGE_STARTS", range_starts),
        Item::numbers("The column of each of those ranges.", "RANGE_COLUMNS", range_columns),
        Item::new(
            "An index to the ranges.",
            format!("static BLOCKS: [u32; {}]", blocks.len()),
            atom("blocks(&RANGE_STARTS)"),
        ),
    ]);
    items
}

fn whole(automaton: &Automaton) -> Item {
    let byte_set = byte_sets_in(automaton.loops.len());
    let loops = automaton.loops.iter().map(|looping| {
        record(
            "Loop",
            [("exits", byte_set(&looping.exits)), ("keeps_unicode", atom(looping.keeps_unicode))],
        )
    });
    let fields = [
        ("loops", slice(loops)),
        ("memo_shift", atom(automaton.memo_shift)),
        ("last_plain", atom(automaton.last_plain)),
        ("last_full", atom(automaton.last_full)),
        ("byte_columns", atom("&BYTE_COLUMNS")),
        ("states", atom("&STATES")),
        ("range_starts", atom("&RANGE_STARTS")),
        ("range_columns", atom("&RANGE_COLUMNS")),
        ("blocks", atom("&BLOCKS")),
    ];
    Item::new(
        "The matcher's automaton, which has every pattern.",
        "const AUTOMATON: Automaton<'_>",
        record("Automaton", fields),
    )
}

/// The short form of the states or, if that is too long, their `words`.
fn state_items(states: &States, words: &[u32], names: &Names) -> Vec<Item> {
    const LAID_OUT: &str = "Its states, laid out. A state's id is its offset here.";
    let steps = states.rows.iter().map(|&it| STEPS_PER_ROW + STEPS_PER_COLUMN * exceptions(it));
    if steps.sum::<usize>() > MAX_STEPS {
        return vec![Item::numbers(LAID_OUT, "STATES", words)];
    }
    let fields = [
        ("width", atom(states.width)),
        ("full", atom(states.full)),
        ("loops", slice(states.loops.iter().map(atom))),
        ("rows", atom("ROWS")),
    ];
    let table = format!("SHORT_STATES.table::<{}, {}>()", states.rows.len(), words.len());
    vec![
        Item::new(LAID_OUT, format!("static STATES: [u32; {}]", words.len()), atom(table)),
        Item::new("Their short form.", "const SHORT_STATES: States<'_>", record("States", fields)),
        Item::new(
            "Row(row to copy, what matches here, [(first column, last column, next row)]).",
            "const ROWS: &[Row<'_>]",
            slice(states.rows.iter().map(|&it| row(it, names.tag(it.1)))).numbered(),
        ),
    ]
}
