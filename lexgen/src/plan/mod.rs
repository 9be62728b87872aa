//! Turns a grammar into the tables that the engine reads.
//!
//! ```text
//! rules → automaton ┬→ layout
//!                   └→ shapes → answers → verdicts → fast path
//! ```

mod answers;
mod bytes;
mod fast_path;
mod layout;
mod shapes;
mod verdicts;

use lexgen_runtime::tables::{Tables, Tag, tag};

use crate::automata::{self, Dfa, Pattern};
use crate::diagnostics::Diagnostic;
use crate::grammar::{Channel, Grammar, LexerOptions, Rule, Spelling};
pub(crate) use bytes::byte_set;
pub use fast_path::FastPath;
use layout::Layout;
pub use shapes::Shapes;
use shapes::View;

/// The minimal automaton, with each state labelled by what it yields.
pub type Machine = Dfa<Tag>;

/// How many words of table are allowed for each state that is allowed.
const WORDS_PER_STATE: usize = 200;

/// A lexer's description, ready to be run or written out.
#[derive(Debug)]
pub struct Plan {
    /// The automaton.
    pub machine: Machine,
    layout: Layout,
    /// Its cache.
    pub fast_path: FastPath,
    options: LexerOptions,
}

impl Plan {
    /// Compiles the rules of a grammar that has a lexer.
    ///
    /// # Errors
    ///
    /// If the automaton needs more than `max_states` states.
    pub fn new(
        grammar: &Grammar,
        options: &LexerOptions,
        max_states: usize,
    ) -> Result<Self, Diagnostic> {
        let mut rules: Vec<&Rule> = grammar.rules.iter().collect();
        rules.sort_by_key(|rule| !matches!(rule.spelling, Spelling::Literal(_)));
        let patterns: Vec<_> = rules
            .iter()
            .map(|rule| Pattern { spelling: &rule.spelling, span: rule.span })
            .collect();
        let machine = automata::build(&patterns, &[(0..rules.len()).collect()], max_states)?
            .relabel(|matches| matches.first().map_or(tag::NONE, |&winner| tag_of(rules[winner])))
            .minimize();
        let layout = Layout::new(&machine, max_states.saturating_mul(WORDS_PER_STATE))
            .ok_or_else(|| too_large(&machine))?;
        let fast_path = FastPath::new(&View { dfa: &machine, start: machine.starts[0] });
        Ok(Self { machine, layout, fast_path, options: options.clone() })
    }

    /// Calls `run` with the tables that generated code would hold.
    pub fn with_tables<R>(&self, run: impl FnOnce(&Tables) -> R) -> R {
        run(&Tables {
            automaton: self.layout.automaton(),
            start: self.layout.ids[self.machine.starts[0]],
            fast_path: self.fast_path.tables(),
            error_kind: self.options.error_kind as u16,
            keep_bom: self.options.keep_bom,
        })
    }
}

fn too_large(machine: &Machine) -> Diagnostic {
    let (states, groups) = (machine.states.len(), machine.alphabet.columns);
    Diagnostic {
        message: format!(
            "the tables are too large: {states} states by {groups} groups of characters"
        ),
        labels: Vec::new(),
        help: Some(
            "match the literals with one pattern, and look its text up in your own code".into(),
        ),
    }
}

fn tag_of(rule: &Rule) -> Tag {
    match (rule.kind, rule.channel) {
        (None, _) | (_, Channel::Skipped) => tag::SKIP,
        (Some(kind), Channel::Visible) => kind as Tag,
        (Some(kind), Channel::Hidden) => kind as Tag | tag::HIDDEN,
    }
}
