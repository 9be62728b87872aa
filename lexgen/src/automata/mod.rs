//! Turns spellings into one minimal deterministic automaton over characters.
//!
//! ```text
//! spellings → nfa → alphabet → determinize → minimize
//! ```
//!
//! This pass knows nothing of kinds or actions. A state says which patterns end there, and the
//! caller decides what that means.

mod alphabet;
mod determinize;
mod dfa;
mod minimize;
mod nfa;

use regex_syntax::hir::Hir;

pub use alphabet::{Alphabet, Column};
pub use dfa::{DEAD, Dfa, Run, State, StateId};

use crate::diagnostics::{Diagnostic, Span};
use crate::grammar::{Literal, Spelling};

/// A pattern's index in the list given to [`build`].
pub type PatternId = usize;

/// Something to match.
#[derive(Clone, Copy, Debug)]
pub struct Pattern<'g> {
    /// What it matches.
    pub source: Source<'g>,
    /// What it does not, even so.
    pub exceptions: &'g [Spelling],
    /// Which of its matches count.
    pub purpose: Purpose,
    /// What to blame if the automaton grows too large.
    pub span: Span,
}

/// What a pattern matches.
#[derive(Clone, Copy, Debug)]
pub enum Source<'g> {
    /// Quoted text.
    Literal(&'g Literal),
    /// A regular expression.
    Expression(&'g Hir),
    /// The empty string.
    Empty,
}

impl<'g> From<&'g Spelling> for Source<'g> {
    /// The engine compares a template itself.
    fn from(spelling: &'g Spelling) -> Self {
        match spelling {
            Spelling::Literal(literal) => Self::Literal(literal),
            Spelling::Pattern(hir) => Self::Expression(hir),
            Spelling::Template(_) => Self::Empty,
        }
    }
}

/// Which of a pattern's matches count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The longest or, with a lazy quantifier, the one that the `regex` crate finds.
    Token,
    /// The same among those that pass the caller's tests. A lazy pattern then makes [`Fork`]s.
    TestedToken,
    /// The shortest, of all the patterns of its start: only whether there is one matters.
    LookAhead,
    /// All of them.
    Part,
}

/// A state in which a lazy pattern matches, and would go on only if that match fails its tests.
/// The state's own transitions are those for failing.
#[derive(Clone, Copy, Debug)]
pub struct Fork {
    /// The pattern.
    pub pattern: PatternId,
    /// The indexes among the starts of the states to go on from, if it passes and if it fails.
    pub starts: [usize; 2],
}

/// What a state knows.
#[derive(Clone, Debug)]
pub struct Matches {
    /// The patterns that match there, in ascending order.
    pub patterns: Vec<PatternId>,
    /// The first of them that forks.
    pub fork: Option<Fork>,
}

/// Builds an automaton with one start state for each list of patterns in `starts`, and then
/// those of its forks.
///
/// # Errors
///
/// If it needs more than `max_states` states, besides those that spell out literals.
pub fn build(
    patterns: &[Pattern],
    starts: &[Vec<PatternId>],
    max_states: usize,
) -> Result<Dfa<Matches>, Diagnostic> {
    let too_large = |TooLarge(culprit)| {
        Diagnostic::error(
            format!("the automaton passes its limit of {max_states} states"),
            patterns[culprit].span,
            "this pattern needs the most",
        )
        .help(
            "shorten its counted repeats and check the length in your own code, \
             or raise the limit with `--max-states` or `Builder::max_states`",
        )
    };
    let nfa = nfa::Nfa::new(patterns, max_states).map_err(too_large)?;
    determinize::determinize(&nfa, starts, max_states).map_err(too_large)
}

/// The pattern that is most to blame for passing a limit.
struct TooLarge(PatternId);
