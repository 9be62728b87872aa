//! Tokens that run up to a closer.

use core::ops::Range;

use super::{Input, Match, Matcher, Starved};
use crate::tables::{ByteSet, CloserText, Repeat};
use crate::vector::{Job, Vector};

/// A search for a closer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    /// The opener.
    opener: Match,
    capture: (usize, usize),
    at: usize,
    /// How many inner levels are open.
    depth: usize,
}

impl Matcher<'_, '_> {
    /// The end of the closer of the token that `opener` starts.
    pub fn close(
        &mut self,
        opener: Match,
        capture: Range<usize>,
    ) -> Result<Option<usize>, Starved> {
        self.search_body(Body {
            opener,
            capture: (capture.start, capture.end),
            at: opener.end,
            depth: 0,
        })
    }

    pub(super) fn search_body(&mut self, mut body: Body) -> Result<Option<usize>, Starved> {
        let input = self.input;
        let Some(closer) = body.opener.rule(self.tables).and_then(|rule| rule.closer.as_ref())
        else {
            return Ok(None);
        };
        let capture = input.slice(body.capture.0, body.capture.1);
        let (first, mut exits, mut ascii_only) = match closer.text {
            CloserText::Pattern(_, firsts, has_others) => (None, firsts, has_others),
            CloserText::Quoted(text) => match text.bytes(capture).next() {
                None => return Ok(Some(body.at)),
                first => (first, ByteSet::default(), false),
            },
        };
        let cases =
            [u8::to_ascii_lowercase, u8::to_ascii_uppercase].map(|case| first.as_ref().map(case));
        let others = [closer.nested, closer.escape].map(|text| text.bytes().next());
        for byte in cases.into_iter().chain(others).flatten() {
            (exits, ascii_only) = (exits.with(byte), ascii_only || !byte.is_ascii());
        }

        loop {
            let skipped =
                self.level.run(Find { text: input.rest(body.at), exits: &exits, ascii_only });
            self.memo.read(body.at, body.at + skipped);
            body.at += skipped;
            let (at, paused) = (body.at, Starved::Body(body, None));
            if at == input.end() {
                return if input.is_complete { Ok(None) } else { Err(paused) };
            }
            let pause = move |starved| match starved {
                Starved::Walk(walk) => Starved::Body(body, Some(walk)),
                _ => paused,
            };
            let escape = self.end_of_bytes(closer.escape.bytes(), Repeat::Never, at);
            if let Some(end) = escape.map_err(pause)? {
                body.at = after_character(input, end).ok_or(paused)?;
                continue;
            }
            let closed = match closer.text {
                CloserText::Quoted(text) => self.end_of_bytes(text.bytes(capture), text.2, at),
                CloserText::Pattern(start, ..) => {
                    self.longest(start, at).map(|found| found.map(|found| found.end))
                }
            };
            if let Some(end) = closed.map_err(pause)? {
                let Some(depth) = body.depth.checked_sub(1) else { return Ok(Some(end)) };
                (body.at, body.depth) = (end, depth);
                continue;
            }
            match self.end_of_bytes(closer.nested.bytes(), Repeat::Never, at).map_err(pause)? {
                Some(end) => (body.at, body.depth) = (end, body.depth + 1),
                None => body.at = after_character(input, at).ok_or(paused)?,
            }
        }
    }
}

fn after_character(input: &Input, at: usize) -> Option<usize> {
    (!input.lacks_character(at))
        .then(|| at + input.character_length(at).unwrap_or_else(|length| length))
}

struct Find<'a> {
    text: &'a [u8],
    exits: &'a ByteSet,
    ascii_only: bool,
}

impl Job for Find<'_> {
    type Output = usize;

    #[inline(always)]
    fn run(self, vector: impl Vector) -> usize {
        vector.find(self.text, self.exits, self.ascii_only)
    }
}
