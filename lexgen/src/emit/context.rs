//! The constants for modes, rules with context, errors and roles.

use lexgen_runtime::tables::{
    Closer, CloserText, Mode, Reason, Repeat, Role, Rule, Tables, Template, Test,
};

use super::constant::{Constant, Item, array, atom, byte_set, debug, group, record, slice};
use super::names::Names;
use super::rust_file::character;
use crate::escape::quoted;
use crate::grammar::LexerOptions;

pub fn items(tables: &Tables, options: &LexerOptions, names: &Names) -> [Item; 6] {
    let choice = |choice: &&[u16]| atom(format!("&{choice:?}"));
    let fault = |(kind, why): &(u16, Reason)| {
        atom(format!("({}, Reason::{})", names.kind(*kind), reason(why)))
    };
    let modes = tables.modes.iter().zip(&options.modes).enumerate();
    let modes =
        modes.map(|(index, (it, named))| mode(it).after(&format!("/* {index} {} */ ", named.name)));
    [
        Item::new(
            "Each mode, with an index in STARTS for each situation.",
            "const MODES: &[Mode<'_>]",
            slice(modes),
        ),
        Item::new(
            "Start(the matcher's state for `first` rules, that for the rest, the scanners' state).",
            "const STARTS: &[Start]",
            slice(tables.starts.iter().map(debug)).numbered(),
        ),
        Item::new(
            "The rules that have something to test or to do once their spelling has matched.",
            "const RULES: &[Rule<'_>]",
            slice(tables.rules.iter().map(|it| rule(it, names))).numbered(),
        ),
        Item::new(
            "The RULES to try in a state whose tag is 30000 plus the index.",
            "const CHOICES: &[&[u16]]",
            slice(tables.choices.iter().map(choice)).numbered(),
        ),
        Item::new(
            "The error in a token whose tag is 30000 plus the index.",
            "const FAULTS: &[(u16, Reason<'_>)]",
            slice(tables.faults.iter().map(fault)).numbered(),
        ),
        Item::new(
            "What each kind does to the context, unless none does anything.",
            format!("static ROLES: [Role; {}]", tables.roles.len()),
            array(tables.roles.iter().map(|it| role(it, names))).numbered(),
        ),
    ]
}

fn role(&role: &Role, names: &Names) -> Constant {
    let plain = role.previous.map_or("Role::NONE".into(), |class| format!("Role::class({class})"));
    let fields = [
        role.bracket.map(|bracket| format!("bracket: Some(Bracket::{bracket:?}), ")),
        role.ends_line.then(|| "ends_line: true, ".into()),
        role.yields.map(|kind| format!("yields: Some({}), ", names.kind(kind))),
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
fn rule(rule: &Rule, names: &Names) -> Constant {
    let Rule { tag, text, tests, capture, closer: end, scan, actions, opens_block, piece, fork } =
        rule;
    let fields = [
        text.map(|text| atom(format!("text: Some({})", template(text)))),
        tests.first().map(|_| slice(tests.iter().map(test)).after("tests: ")),
        capture.map(|parts| atom(format!("capture: Some({parts:?})"))),
        end.map(|end| group("closer: Some(", [closer(&end)], ")")),
        scan.map(|hook| atom(format!("scan: Some({hook})"))),
        actions.first().map(|_| {
            slice(actions.iter().map(|action| debug(action).after("Action::"))).after("actions: ")
        }),
        opens_block.then(|| atom("opens_block: true")),
        piece.map(|piece| atom(format!("piece: Some(Piece::{piece:?})"))),
        fork.map(|states| atom(format!("fork: Some({states:?})"))),
    ];
    let rest = atom(format!("..Rule::plain({})", names.tag(*tag)));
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
    let text = match &closer.text {
        CloserText::Quoted(text) => atom(format!("CloserText::Quoted({})", template(*text))),
        CloserText::Pattern(start, firsts, has_others) => {
            group("CloserText::Pattern(", [atom(start), byte_set(firsts), atom(has_others)], ")")
        }
    };
    record(
        "Closer",
        [
            ("text", text),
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

fn template(Template(before, after, repeat): Template) -> String {
    let repeat = match repeat {
        Repeat::Counted(piece, only) => {
            let only = only.map_or("None".into(), |it| format!("Some({})", character(it)));
            format!("Counted({}, {only})", string(piece))
        }
        _ => format!("{repeat:?}"),
    };
    format!("Template({}, {}, Repeat::{repeat})", string(before), string(after))
}

fn string(text: &str) -> String {
    quoted(text, '"')
}
