//! Completes a match with its capture and its closer, or puts an error in its place.

use core::ops::Range;

use super::{Match, Matcher, Starved};
use crate::reason::{MAX_CAPTURE, MAX_UNCLOSED, Reason};
use crate::tables::{Rule, Start, Tag};

/// A match, or the text that stands in for one as an error.
pub(crate) struct Decided<'t> {
    pub tag: Tag,
    pub end: usize,
    /// The rule, if it has more to it than a tag.
    pub rule: Option<&'t Rule<'t>>,
    pub capture: Option<Range<usize>>,
    /// The match, before any closer or hook lengthens it.
    pub found: Match,
    /// Whether no rule matches here.
    pub is_unmatched: bool,
}

impl Decided<'_> {
    /// A match with nothing to it but its tag.
    pub fn plain(tag: Tag, end: usize) -> Self {
        let found = Match { outcome: tag, end };
        Self { tag, end, rule: None, capture: None, found, is_unmatched: false }
    }
}

impl<'t> Matcher<'_, 't> {
    /// Finds what comes next, and changes nothing. `None` is the end of the input.
    #[inline]
    pub fn decide(&mut self, start: Start) -> Result<Option<Decided<'t>>, Starved> {
        let Matcher { tables, input, start: offset, .. } = *self;
        // A `scan` hook may have changed the state that `if` hooks see, but its match has won.
        let scanned = self.context.scanned.map(|(found, _)| found);
        let Some(found @ Match { outcome, end }) = scanned.or(self.choose(start)?) else {
            let (reason, length) = match input.character_length(offset) {
                Ok(0) => return Ok(None),
                Ok(length) => (Reason::UnexpectedCharacter, length),
                Err(length) => (Reason::InvalidUtf8, length),
            };
            let error = Decided::plain(reason.tag(), offset + length);
            return Ok(Some(Decided { is_unmatched: true, ..error }));
        };
        let Some(rule) = found.rule(tables) else {
            return Ok(Some(Decided::plain(outcome, end)));
        };
        let capture = rule.capture.map(|parts| self.capture(parts, end));
        if capture.as_ref().is_some_and(|capture| capture.len() > MAX_CAPTURE) {
            return Ok(Some(Decided::plain(Reason::CaptureTooLong.tag(), end)));
        }
        let group = capture.clone().unwrap_or(end..end);
        let whole = Decided { rule: Some(rule), capture, found, ..Decided::plain(rule.tag, end) };
        let Some(closer) = &rule.closer else { return Ok(Some(whole)) };
        Ok(Some(match self.close(found, group)? {
            None if tables.stops_at_opener && self.context.unclosed < MAX_UNCLOSED => {
                Decided::plain(closer.unclosed, end)
            }
            None => Decided::plain(closer.unclosed, input.end()),
            Some(last) if input.is_invalid(end, last) => {
                Decided::plain(Reason::InvalidUtf8.tag(), last)
            }
            Some(end) => Decided { end, ..whole },
        }))
    }
}
