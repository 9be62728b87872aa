//! Tokens that run up to a closer.

use core::ops::Range;

use super::{Input, Match, Matcher, Starved};
use crate::tables::{ByteSet, Template};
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
        let Template(before, after) = closer.text;
        let capture =
            if closer.repeats { input.slice(body.capture.0, body.capture.1) } else { &[] };
        let text = || before.bytes().chain(capture.iter().copied()).chain(after.bytes());
        let Some(first) = text().next() else { return Ok(Some(body.at)) };
        let firsts = [Some(first), closer.nested.bytes().next(), closer.escape.bytes().next()]
            .into_iter()
            .flatten();
        let (exits, ascii_only) = firsts.fold((ByteSet::default(), false), |(set, high), byte| {
            (set.with(byte), high || !byte.is_ascii())
        });

        loop {
            let skipped =
                self.level.run(Find { text: input.rest(body.at), exits: &exits, ascii_only });
            self.memo.read(body.at, body.at + skipped);
            body.at += skipped;
            let paused = Starved::Body(body);
            if body.at == input.end() {
                return if input.is_complete { Ok(None) } else { Err(paused) };
            }
            let mut end_of = |text: &mut dyn Iterator<Item = u8>| {
                self.end_of_bytes(text, body.at)
                    .map(|end| end.filter(|&end| end > body.at))
                    .map_err(|_| paused)
            };
            if let Some(end) = end_of(&mut closer.escape.bytes())? {
                body.at = after_character(input, end).ok_or(paused)?;
            } else if let Some(end) = end_of(&mut text())? {
                let Some(depth) = body.depth.checked_sub(1) else { return Ok(Some(end)) };
                (body.at, body.depth) = (end, depth);
            } else if let Some(end) = end_of(&mut closer.nested.bytes())? {
                (body.at, body.depth) = (end, body.depth + 1);
            } else {
                body.at += 1;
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
