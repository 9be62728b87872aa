//! What the text so far has left unfinished.

use super::matching::Starved;
use super::{Engine, Input};
use crate::tables::{Piece, StateId, Tag, tag};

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
        let (nesting, indentation) = (&self.state.context.nesting, &self.state.context.indentation);
        let has_lines = self.tables.has_logical_lines() && self.state.origin.is_some();
        let causes = [
            (Open::Token, self.is_inside_token(input)),
            (Open::Mode, nesting.open_modes() > 0),
            (Open::Bracket, nesting.open_brackets() > 0),
            (Open::Line, has_lines && (!indentation.is_between_lines() || self.may_open_line())),
            (Open::Block, indentation.has_open_block()),
        ];
        causes.into_iter().find_map(|(cause, holds)| holds.then_some(cause))
    }

    fn is_inside_token(&self, input: &Input) -> bool {
        let is_cut_short = match self.starved {
            Some(Starved::Walk(walk)) => {
                let is_inside_character = walk.at < input.end();
                is_inside_character || self.endings(walk.state).next().is_none()
            }
            Some(Starved::Body(..) | Starved::Fork(..) | Starved::Briefly) => {
                self.state.offset < input.end()
            }
            Some(Starved::UntilComplete) => true,
            Some(Starved::Hook) | None => false,
        };
        is_cut_short || self.state.context.held.is_some_and(|held| held.piece == Piece::More)
    }

    /// Whether the match that waits for more text would start a logical line if it ended now.
    fn may_open_line(&self) -> bool {
        let Some(Starved::Walk(walk)) = self.starved else { return false };
        self.endings(walk.state).any(|tag| self.tables.role(tag).opens_line())
    }

    /// The tags of the whole tokens, errors aside, that a match which stops in `state` may be.
    fn endings(&self, state: StateId) -> impl Iterator<Item = Tag> {
        let outcome = self.tables.automaton.header(state).tag();
        let choice = self.tables.choice(outcome).unwrap_or_default().iter();
        let rules = choice.map(|&index| &self.tables.rules[usize::from(index)]);
        let listed = rules.filter(|rule| rule.closer.is_none()).map(|rule| rule.tag);
        listed.chain([outcome]).filter(|&tag| tag::is_plain(tag))
    }
}
