//! The constants for modes, rules with context, errors and roles.

use lexgen_runtime::tables::{
    Closer, Hints, Mode, Reason, Role, Rule, Start, Tables, Template, Test,
};

use super::constant::{
    ByteSetWriter, Constant, atom, byte_sets_in, debug, group, optional, record, slice,
};
use crate::escape::quoted;

/// The fields of `tables` that hold its context.
pub fn fields(tables: &Tables) -> [(&'static str, Constant); 9] {
    let choice = |choice: &&[u16]| atom(format!("&{choice:?}"));
    let fault = |(kind, why): &(u16, Reason)| atom(format!("({kind}, Reason::{})", reason(why)));
    let mode = |it| mode(it, byte_sets_in(tables.modes.len()));
    let hints = |it| hints(it, byte_sets_in(tables.hints.len()));
    [
        ("modes", slice(tables.modes.iter().map(mode))),
        ("rules", slice(tables.rules.iter().map(rule))),
        ("choices", slice(tables.choices.iter().map(choice))),
        ("faults", slice(tables.faults.iter().map(fault))),
        ("roles", atom("&ROLES")),
        ("hints", slice(tables.hints.iter().map(hints))),
        ("situations", debug(tables.situations)),
        ("has_brackets", atom(tables.has_brackets)),
        ("indent", debug(tables.indent)),
    ]
}

/// One entry of `ROLES`.
pub fn role(role: &Role) -> Constant {
    let Role { nesting, bracket, ends_line, is_quiet, .. } = role;
    atom(format!("Role::new({:?}, {nesting}, {bracket}, {ends_line}, {is_quiet})", role.class()))
}

fn mode(mode: &Mode, byte_set: ByteSetWriter) -> Constant {
    record(
        "Mode",
        [
            ("starts", slice(mode.starts.iter().map(|start: &Start| debug(start)))),
            ("fast_path", debug(mode.fast_path)),
            ("ignores_lines", atom(mode.ignores_lines)),
            ("always_holds", atom(mode.always_holds)),
            ("after_spaces", byte_set(&mode.after_spaces)),
            ("line_openers", byte_set(&mode.line_openers)),
            ("unclosed", atom(mode.unclosed)),
        ],
    )
}

fn hints(hints: &Hints, byte_set: ByteSetWriter) -> Constant {
    let sure = |(bytes, tag, number)| {
        optional(group("(", [byte_set(&bytes), atom(tag), atom(number)], ")"))
    };
    record(
        "Hints",
        [
            ("always_holds", atom(hints.always_holds)),
            ("holds", byte_set(&hints.holds)),
            ("preempted", byte_set(&hints.preempted)),
            ("sure", hints.sure.map_or(atom("None"), sure)),
        ],
    )
}

/// Leaves out the fields that a plain rule has too.
fn rule(rule: &Rule) -> Constant {
    let Rule { tag, text, tests, capture, closer: end, actions, piece, fork } = rule;
    let fields = [
        text.map(|text| atom(format!("text: Some({})", template(text)))),
        tests.first().map(|_| slice(tests.iter().map(test)).after("tests: ")),
        capture.map(|parts| atom(format!("capture: Some({parts:?})"))),
        end.map(|end| optional(closer(&end)).after("closer: ")),
        actions.first().map(|_| {
            slice(actions.iter().map(|action| debug(action).after("Action::"))).after("actions: ")
        }),
        piece.map(|piece| atom(format!("piece: Some(Piece::{piece:?})"))),
        fork.map(|states| atom(format!("fork: Some({states:?})"))),
    ];
    let rest = atom(format!("..Rule::plain({tag})"));
    group("Rule { ", fields.into_iter().flatten().chain([rest]), " }")
}

fn test(test: &Test) -> Constant {
    match test {
        Test::BeforeText(text, wanted) => {
            atom(format!("Test::BeforeText({}, {wanted})", template(*text)))
        }
        _ => debug(test).after("Test::"),
    }
}

fn closer(closer: &Closer) -> Constant {
    record(
        "Closer",
        [
            ("text", atom(template(closer.text))),
            ("repeats", atom(closer.repeats)),
            ("nested", atom(string(closer.nested))),
            ("escape", atom(string(closer.escape))),
            ("unclosed", atom(closer.unclosed)),
        ],
    )
}

fn reason(reason: &Reason) -> String {
    match reason {
        Reason::Unclosed(name) => format!("Unclosed({})", string(name)),
        Reason::UnclosedMode(name) => format!("UnclosedMode({})", string(name)),
        Reason::Rule(message) => format!("Rule({})", string(message)),
        _ => format!("{reason:?}"),
    }
}

fn template(Template(before, after): Template) -> String {
    format!("Template({}, {})", string(before), string(after))
}

fn string(text: &str) -> String {
    quoted(text, '"')
}
