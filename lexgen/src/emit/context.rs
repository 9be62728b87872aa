//! The constants for modes, rules with context, errors and roles.

use lexgen_runtime::tables::{Closer, Mode, Reason, Role, Rule, Tables, Template, Test};

use super::constant::{Constant, atom, debug, group, optional, record, slice};
use super::tables::Names;
use crate::escape::quoted;

/// The fields of `tables` that hold its context.
pub fn fields(tables: &Tables, names: &Names) -> [(&'static str, Constant); 10] {
    let choice = |choice: &&[u16]| atom(format!("&{choice:?}"));
    let fault = |(kind, why): &(u16, Reason)| atom(format!("({kind}, Reason::{})", reason(why)));
    let modes =
        tables.modes.iter().enumerate().map(|(index, it)| mode(it).after(&names.mode(index)));
    [
        ("modes", slice(modes)),
        ("starts", slice(tables.starts.iter().map(debug))),
        ("rules", slice(tables.rules.iter().map(|it| rule(it).after(&names.tag(tables, it.tag))))),
        ("choices", slice(tables.choices.iter().map(choice))),
        ("faults", slice(tables.faults.iter().map(fault))),
        ("roles", atom("&ROLES")),
        ("no_previous", atom(tables.no_previous)),
        ("nests", atom(tables.nests)),
        ("has_hooks", atom(tables.has_hooks)),
        ("indent", debug(tables.indent)),
    ]
}

/// One entry of `ROLES`.
pub fn role(&role: &Role) -> Constant {
    let plain = role.previous.map_or("Role::NONE".into(), |class| format!("Role::class({class})"));
    let fields = [
        role.bracket.map(|bracket| format!("bracket: Some(Bracket::{bracket:?}), ")),
        role.ends_line.then(|| "ends_line: true, ".into()),
    ];
    let fields: String = fields.into_iter().flatten().collect();
    atom(if fields.is_empty() { plain } else { format!("Role {{ {fields}..{plain} }}") })
}

fn mode(mode: &Mode) -> Constant {
    record(
        "Mode",
        [
            ("starts", slice(mode.starts.iter().map(atom))),
            ("strides", debug(mode.strides)),
            ("bit", atom(format!("{:#x}", mode.bit))),
            ("unclosed", atom(mode.unclosed)),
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
