//! Turns a grammar into the tables that the engine reads.
//!
//! ```text
//! situations, rules → patterns → automaton ┬→ layout
//!                                          └→ modes → fast paths
//! ```

mod bytes;
mod contest;
mod fast;
mod layout;
mod line_ends;
mod modes;
mod patterns;
mod rules;
mod situations;

use lexgen_runtime::tables::{self, Hints, Role, Situations, Start, Tables, Tag};

use crate::automata::{self, Dfa, PatternId};
use crate::diagnostics::{Diagnostic, Span};
use crate::grammar::{Grammar, LexerOptions};
pub(crate) use bytes::byte_set;
pub use contest::Contest;
pub use fast::{FastPath, Letters, Probe, Shapes};
use layout::Layout;
pub use modes::Mode;
use modes::ModePlanner;
use patterns::Patterns;
use rules::{Fault, Rules};
use situations::Contexts;

/// The minimal automaton, with each state labelled by what it yields.
pub type Machine = Dfa<Tag>;

/// How many words of table are allowed for each state that is allowed.
const WORDS_PER_STATE: usize = 100;

/// A lexer's description, ready to be run or written out.
#[derive(Debug)]
pub struct Plan {
    /// The automaton.
    pub machine: Machine,
    /// The modes, as in the grammar.
    pub modes: Vec<Mode>,
    /// The automaton's caches.
    pub fast_paths: Vec<FastPath>,
    /// Which rules compete for each text.
    pub contest: Contest,
    layout: Layout,
    rules: Rules,
    roles: Vec<Role>,
    hints: Vec<Hints>,
    situations: Situations,
    cr_ends_line: bool,
    /// The grammar's own.
    pub options: LexerOptions,
}

impl Plan {
    /// Compiles the rules of a grammar that has a lexer.
    ///
    /// # Errors
    ///
    /// If the automaton needs more than `max_states` states, or another limit is passed.
    pub fn new(
        grammar: &Grammar,
        options: &LexerOptions,
        max_states: usize,
    ) -> Result<Self, Diagnostic> {
        let contexts = Contexts::new(grammar, options)?;
        let mut patterns = Patterns::new(grammar, options);
        let starts = contexts.starts(options, &mut patterns)?;
        let mut rules = Rules::new(grammar, options, &mut patterns);
        let unclosed = options
            .modes
            .iter()
            .map(|mode| rules.fault(options.error_kind, Fault::UnclosedMode(mode.name.clone())));
        let unclosed: Vec<_> = unclosed.collect();

        let automaton = automata::build(&patterns.patterns, &patterns.starts, max_states)?;
        let mut matches = Vec::with_capacity(automaton.states.len());
        let automaton = automaton.relabel(|matched| {
            let tag = rules.label(&matched);
            matches.push(matched.patterns);
            tag
        });
        let cr_ends_line = line_ends::cr_ends_line(&automaton, &matches, &patterns, &starts);
        let machine = automaton.minimize();
        rules.check(&patterns)?;
        let layout = Layout::new(
            &stopping_at_forks(&machine, &rules),
            max_states.saturating_mul(WORDS_PER_STATE),
        )
        .ok_or_else(|| too_large(&machine, &matches, &patterns))?;

        let mut roles = contexts.roles(grammar, options);
        let mut planner = ModePlanner::new(&machine, &rules, &contexts, &roles, options);
        let modes = starts.iter().zip(unclosed).map(|(starts, unclosed)| {
            let states: Vec<_> =
                starts.iter().map(|pair| pair.map(|start| machine.starts[start])).collect();
            planner.plan(&states, unclosed)
        });
        let (modes, loud) = (modes.collect(), planner.loud_classes());
        let ModePlanner { fast_paths, hints, .. } = planner;
        for role in &mut roles {
            role.is_quiet &= role.class().is_none_or(|class| !loud.contains(&class));
        }
        let (situations, options) = (contexts.situations, options.clone());
        let contest =
            Contest { automaton, matches, rules: patterns.order, tried: patterns.starts, starts };
        Ok(Self {
            machine,
            modes,
            fast_paths,
            contest,
            layout,
            rules,
            roles,
            hints,
            situations,
            cr_ends_line,
            options,
        })
    }

    /// Calls `run` with the tables that generated code would hold.
    pub fn with_tables<R>(&self, run: impl FnOnce(&Tables) -> R) -> R {
        let ids = &self.layout.ids;
        let start =
            |&([first, rest], hints): &([usize; 2], u16)| Start(ids[first], ids[rest], hints);
        let starts: Vec<Vec<_>> =
            self.modes.iter().map(|mode| mode.starts.iter().map(start).collect()).collect();
        let modes = self.modes.iter().zip(&starts).map(|(mode, starts)| tables::Mode {
            starts,
            fast_path: mode.fast_path.map(|index| index as u16),
            ignores_lines: mode.ignores_lines,
            always_holds: mode.always_holds,
            after_spaces: byte_set(mode.after_spaces),
            line_openers: byte_set(mode.line_openers),
            unclosed: mode.unclosed,
        });
        let indent = self.options.indent.as_ref().map(|indent| tables::Indent {
            indent: indent.indent as Tag,
            dedent: indent.dedent as Tag,
            continued: indent.continued,
        });
        self.rules.with_rules(
            |start| ids[self.machine.starts[start]],
            |rules| {
                run(&Tables {
                    automaton: self.layout.automaton(),
                    modes: &Vec::from_iter(modes),
                    fast_paths: &Vec::from_iter(
                        self.fast_paths.iter().map(|path| path.tables(ids)),
                    ),
                    rules,
                    choices: &Vec::from_iter(self.rules.choices.iter().map(Vec::as_slice)),
                    faults: &self.rules.faults(),
                    roles: &self.roles,
                    hints: &self.hints,
                    situations: self.situations,
                    has_brackets: self.roles.iter().any(|role| role.nesting != 0),
                    indent,
                    error_kind: self.options.error_kind as u16,
                    keep_bom: self.options.keep_bom,
                    cr_ends_line: self.cr_ends_line,
                })
            },
        )
    }
}

/// `machine` with no way on from a fork, so that a walk stops to ask its tests.
fn stopping_at_forks(machine: &Machine, rules: &Rules) -> Machine {
    let mut stopping = machine.clone();
    for state in stopping.states.iter_mut().filter(|state| rules.is_fork(state.label)) {
        state.runs.clone_from(&machine.states[automata::DEAD].runs);
    }
    stopping
}

/// Blames the pattern that ends furthest into the automaton, whose states have these `matches`.
fn too_large(machine: &Machine, matches: &[Vec<PatternId>], patterns: &Patterns) -> Diagnostic {
    let (states, groups) = (machine.states.len(), machine.alphabet.columns);
    let deepest = matches.iter().rev().find_map(|matched| matched.first().copied()).unwrap_or(0);
    Diagnostic::error(
        format!("the tables are too large: {states} states by {groups} groups of characters"),
        patterns.patterns[deepest].span,
        "this is among the rules that need the most",
    )
    .help(
        "match long or many spellings with one short pattern, and check its text in your own code",
    )
}

fn too_many(limit: usize, what: &str, span: Span) -> Diagnostic {
    let message = format!("the rules make more than {limit} {what}");
    Diagnostic::error(message, span, "the last to add to them")
        .help("use fewer modes, or let rules share their conditions, as by naming the same `%set`")
}
