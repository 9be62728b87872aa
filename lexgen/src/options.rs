//! The choices that a Tokens file does not make.

use crate::limits;

/// Choices that the command and the builder share.
#[derive(Clone, Debug)]
pub struct Options {
    /// The name of the token enum.
    pub enum_name: String,
    /// The visibility of the enum and of the items beside it, as Rust writes it.
    pub visibility: String,
    /// More derives for the enum. Each entry is a path, or several with commas between.
    pub derives: Vec<String>,
    /// Whether to embed the runtime, so that the output depends on nothing.
    pub standalone: bool,
    /// How many states the automaton may have, besides those that spell out literals.
    pub max_states: usize,
    /// Whether a warning fails the run.
    pub deny_warnings: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            enum_name: "TokenKind".to_owned(),
            visibility: "pub".to_owned(),
            derives: Vec::new(),
            standalone: false,
            max_states: limits::STATES,
            deny_warnings: false,
        }
    }
}
