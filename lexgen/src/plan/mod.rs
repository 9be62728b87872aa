//! Turns a grammar into the tables that the engine reads.
//!
//! ```text
//! situations, rules → patterns → automaton ┬→ layout ┬→ starts
//!                                          └→ fold ──┘
//! ```

mod bytes;
mod contest;
mod fold;
mod layout;
mod line_ends;
mod patterns;
mod rows;
mod rules;
mod situations;
mod starts;
#[cfg(feature = "cli")]
mod traced;

use lexgen_runtime::tables::{self, Role, Start, Tables, Tag};

use crate::automata::{self, Dfa, Matches, PatternId};
use crate::diagnostics::{Diagnostic, Span};
use crate::grammar::{Grammar, LexerOptions};
pub use contest::Contest;
pub use fold::{Cause, Folded, Unread};
use layout::Layout;
use patterns::Patterns;
pub use patterns::precedence;
use rules::{Fault, Rules};
use situations::StartPair;
pub use situations::unmet_place;
use situations::{Contexts, Counts, Situation};
use starts::Starts;
#[cfg(feature = "cli")]
pub use traced::Traced;

/// The minimal automaton, with each state labelled by what it yields.
pub type Machine = Dfa<Tag>;

/// How many words of table are allowed for each state that is allowed.
const WORDS_PER_STATE: usize = 100;

/// A lexer's description, ready to be run or written out.
#[derive(Debug)]
pub struct Plan {
    /// The automaton.
    pub machine: Machine,
    /// The matcher's form of it.
    pub layout: Layout,
    /// The scanners' cache of it.
    pub folded: Folded,
    /// Which rules compete for each text.
    pub contest: Contest,
    /// The grammar's own.
    pub options: LexerOptions,
    rules: Rules,
    roles: Vec<Role>,
    starts: Starts,
    /// The error for input that ends in each mode.
    unclosed: Vec<Tag>,
    counts: Counts,
    cr_ends_line: bool,
}

/// What a grammar asks the automaton to match.
pub struct Request<'g> {
    grammar: &'g Grammar,
    options: &'g LexerOptions,
    contexts: Contexts,
    /// The patterns, and the lists of them to start from.
    pub patterns: Patterns<'g>,
    /// For each mode and situation, which of those lists.
    starts: Vec<Vec<StartPair>>,
    rules: Rules,
}

impl<'g> Request<'g> {
    /// That of a grammar that has a lexer.
    ///
    /// # Errors
    ///
    /// If its conditions tell too many situations apart.
    pub fn new(grammar: &'g Grammar, options: &'g LexerOptions) -> Result<Self, Diagnostic> {
        let contexts = Contexts::new(grammar, options)?;
        let mut patterns = Patterns::new(grammar, options);
        let starts = contexts.starts(options, &mut patterns)?;
        let rules = Rules::new(grammar, options, &mut patterns);
        Ok(Self { grammar, options, contexts, patterns, starts, rules })
    }
}

impl Plan {
    /// Lays out the `automaton` that was built for `request`.
    ///
    /// # Errors
    ///
    /// If the tables would be larger than `max_states` allows, or another limit is passed.
    pub fn new(
        request: Request,
        automaton: Dfa<Matches>,
        max_states: usize,
    ) -> Result<Self, Diagnostic> {
        let Request { grammar, options, contexts, patterns, starts, mut rules } = request;
        let unclosed = options.modes.iter().map(|mode| match mode.may_end {
            true => tables::tag::SKIP,
            false => rules.fault(options.error_kind, Fault::UnclosedMode(mode.name.clone())),
        });
        let unclosed = unclosed.collect();
        let mut matches = Vec::with_capacity(automaton.states.len());
        let automaton = automaton.relabel(|matched| {
            let tag = rules.label(&matched);
            matches.push(matched.patterns);
            tag
        });
        let machine = automaton.minimize();
        rules.check(&patterns)?;
        let max_words = max_states.saturating_mul(WORDS_PER_STATE);
        let layout = Layout::new(&stopping_at_forks(&machine, &rules), max_words)
            .ok_or_else(|| too_large(&machine, &matches, &patterns))?;

        let (counts, roles) = (contexts.counts, contexts.roles(grammar, options));
        let as_states = |pairs: &Vec<StartPair>| {
            pairs.iter().map(|it| it.map(|it| machine.starts[it])).collect()
        };
        let states: Vec<Vec<_>> = starts.iter().map(as_states).collect();
        let source = fold::Source {
            grammar,
            options,
            dfa: &machine,
            rules: &rules,
            roles: &roles,
            counts,
            starts: &states,
        };
        let folded = Folded::new(source);
        let start = |situation: Situation| {
            let (mode, index) = (situation.mode, counts.index(situation));
            let [first, rest] = states[mode][index].map(|state| layout.ids[state]);
            Start(first, rest, folded.entries[mode][index])
        };
        Ok(Self {
            starts: Starts::new(counts, options.modes.len(), start),
            cr_ends_line: line_ends::cr_ends_line(&automaton, &matches, &patterns, &starts),
            contest: Contest {
                automaton,
                matches,
                rules: patterns.order,
                tried: patterns.starts,
                starts,
            },
            options: options.clone(),
            counts,
            machine,
            folded,
            layout,
            rules,
            roles,
            unclosed,
        })
    }

    /// Calls `run` with the tables that generated code would hold.
    pub fn with_tables<R>(&self, run: impl FnOnce(&Tables) -> R) -> R {
        let modes =
            self.starts.modes.iter().enumerate().map(|(mode, (starts, strides))| tables::Mode {
                starts,
                strides: *strides,
                bit: self.folded.mode_bits[mode],
                unclosed: self.unclosed[mode],
            });
        let indent = self.options.indent.as_ref().map(|indent| tables::Indent {
            indent: indent.indent as Tag,
            dedent: indent.dedent as Tag,
            separator: indent.separator.map(|kind| kind as Tag),
            continued: indent.continued,
        });
        let written = || self.rules.listed.iter().flat_map(|listed| &listed.written);
        let changes_modes = written().any(|rule| !rule.actions.modes.is_empty());
        self.rules.with_rules(
            &self.machine,
            |start| self.layout.ids[self.machine.starts[start]],
            |rules| {
                run(&Tables {
                    automaton: self.layout.automaton(),
                    modes: &Vec::from_iter(modes),
                    starts: &self.starts.all,
                    folded: self.folded.tables(),
                    rules,
                    choices: &Vec::from_iter(self.rules.choices.iter().map(Vec::as_slice)),
                    faults: &self.rules.faults(),
                    roles: &self.roles,
                    no_previous: self.counts.no_previous,
                    nests: changes_modes || !self.options.brackets.is_empty(),
                    has_hooks: !self.options.hooks.is_empty(),
                    has_scans: self.options.has_scans(),
                    joins_unmatched: self.options.joins_unmatched,
                    stops_at_opener: self.options.stops_at_opener,
                    awaited: &Vec::from_iter(self.rules.awaited.iter().map(Vec::as_slice)),
                    asks_gap: self.counts.asks_gap(),
                    opens_blocks: written().any(|rule| rule.actions.opens_block),
                    encoding: self.options.encoding,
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
