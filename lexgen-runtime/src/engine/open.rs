//! What the text so far has left unfinished.

use super::matching::Starved;
use super::{Engine, Input};
use crate::tables::{Piece, StateId, tag};

/// Something that a stream's text has begun and not finished. The innermost is listed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Open {
    /// A token that cannot end here, such as a string with no closing quote.
    Token,
    /// A mode that is pushed, or waits for the next line.
    Mode,
    /// A bracket.
    Bracket,
    /// A logical line, under `%indent`.
    Line,
    /// An indented block.
    Block,
}

impl Engine<'_> {
    /// What is open, once the engine has starved on `input`.
    pub fn open(&self, input: &Input) -> Option<Open> {
        let (nesting, indentation) = (&self.context.nesting, &self.context.indentation);
        let has_lines = self.tables.indent.is_some() && self.origin.is_some();
        let causes = [
            (Open::Token, self.is_inside_token(input)),
            (Open::Mode, nesting.depth() > 0 || nesting.is_waiting()),
            (Open::Bracket, nesting.open_brackets() > 0),
            (Open::Line, has_lines && indentation.is_settled()),
            (Open::Block, indentation.has_open_block()),
        ];
        causes.into_iter().find_map(|(cause, holds)| holds.then_some(cause))
    }

    fn is_inside_token(&self, input: &Input) -> bool {
        let is_cut_short = match self.starved {
            Some(Starved::Walk(walk)) => !self.ends_well(walk.state),
            Some(Starved::Body(_) | Starved::Briefly) => self.offset < input.end(),
            None => false,
        };
        is_cut_short || self.context.held.is_some_and(|held| held.piece == Piece::More)
    }

    /// Whether a match that stops in `state` may be a whole token and no error.
    fn ends_well(&self, state: StateId) -> bool {
        let outcome = self.tables.automaton.header(state).tag();
        match self.tables.choice(outcome) {
            None => tag::is_plain(outcome),
            Some(choices) => choices.iter().any(|&index| {
                let rule = &self.tables.rules[usize::from(index)];
                tag::is_plain(rule.tag) && rule.closer.is_none()
            }),
        }
    }
}
