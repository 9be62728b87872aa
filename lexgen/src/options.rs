//! The choices that a Tokens file does not make.

use crate::limits;

/// Choices that the command and the builder share.
#[derive(Clone, Debug)]
pub struct Options {
    /// The name of the token enum.
    pub enum_name: String,
    /// How many states the automaton may have, besides those that spell out literals.
    pub max_states: usize,
    /// Whether a warning fails the run.
    pub deny_warnings: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { enum_name: "TokenKind".to_owned(), max_states: limits::STATES, deny_warnings: false }
    }
}
