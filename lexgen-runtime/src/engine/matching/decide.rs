//! Completes a match with its capture and its closer, or puts an error in its place.

use core::ops::Range;

use super::{Match, Matcher, Starved};
use crate::reason::{MAX_CAPTURE, Reason};
use crate::tables::{Rule, Start, Tag};

/// A match, or the text that stands in for one as an error.
pub(crate) struct Decided<'t> {
    pub tag: Tag,
    pub end: usize,
    /// The rule, if it has more to it than a tag.
    pub rule: Option<&'t Rule<'t>>,
    pub capture: Option<Range<usize>>,
}

impl Decided<'_> {
    pub fn error(tag: Tag, end: usize) -> Self {
        Self { tag, end, rule: None, capture: None }
    }
}

impl<'t> Matcher<'_, 't> {
    /// Finds what comes next, and changes nothing. `None` is the end of the input.
    #[inline]
    pub fn decide(&mut self, start: Start) -> Result<Option<Decided<'t>>, Starved> {
        let Matcher { tables, input, start: offset, .. } = *self;
        let Some(found @ Match { outcome, end }) = self.choose(start)? else {
            return Ok(match input.character_length(offset) {
                Ok(0) => None,
                Ok(length) => {
                    Some(Decided::error(Reason::UnexpectedCharacter.tag(), offset + length))
                }
                Err(length) => Some(Decided::error(Reason::InvalidUtf8.tag(), offset + length)),
            });
        };
        let Some(rule) = found.rule(tables) else {
            return Ok(Some(Decided { tag: outcome, end, rule: None, capture: None }));
        };
        let capture = rule.capture.map(|parts| self.capture(parts, end));
        if capture.as_ref().is_some_and(|capture| capture.len() > MAX_CAPTURE) {
            return Ok(Some(Decided::error(Reason::CaptureTooLong.tag(), end)));
        }
        let Some(closer) = &rule.closer else {
            return Ok(Some(Decided { tag: rule.tag, end, rule: Some(rule), capture }));
        };
        Ok(Some(match self.close(found, capture.clone().unwrap_or(end..end))? {
            None => Decided::error(closer.unclosed, input.end()),
            Some(last) if !input.is_utf8 && str::from_utf8(input.slice(end, last)).is_err() => {
                Decided::error(Reason::InvalidUtf8.tag(), last)
            }
            Some(end) => Decided { tag: rule.tag, end, rule: Some(rule), capture },
        }))
    }
}
