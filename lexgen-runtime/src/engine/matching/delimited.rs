//! Captures, and tokens that run up to a closer.

use core::ops::Range;

use super::{Input, Match, Matcher, Starved, Walk};
use crate::reason::MAX_CAPTURING_MATCH;
use crate::tables::{ByteSet, StateId, Template, tag};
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

/// A set of places in a match with a capture, counted from its start.
#[derive(Clone, Copy, Default)]
struct Places([u64; MAX_CAPTURING_MATCH / 64 + 1]);

impl Places {
    fn insert(&mut self, place: usize) {
        self.0[place / 64] |= 1 << (place % 64);
    }

    fn contains(&self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 != 0
    }

    fn descending(mut self) -> impl Iterator<Item = usize> {
        core::iter::from_fn(move || {
            let word = self.0.iter().rposition(|&bits| bits != 0)?;
            let bit = self.0[word].ilog2();
            self.0[word] ^= 1 << bit;
            Some(word * 64 + bit as usize)
        })
    }
}

impl Matcher<'_, '_> {
    /// The part of the match up to `end` that its group took: the last start, then the last end,
    /// with which all three `parts` of the pattern match.
    pub fn capture(&mut self, [before, group, after]: [StateId; 3], end: usize) -> Range<usize> {
        let (origin, length) = (self.start, end - self.start);
        // Trying each end of the group only once keeps the search from being cubic.
        let mut tried = Places::default();
        for start in self.ends(before, 0, end).descending() {
            for group_end in self.ends(group, start, end).descending() {
                if !tried.contains(group_end) && self.ends(after, group_end, end).contains(length) {
                    return origin + start..origin + group_end;
                }
                tried.insert(group_end);
            }
        }
        end..end
    }

    /// Where the matches from `state` at the place `at` end, in the match up to `end`.
    fn ends(&mut self, state: StateId, at: usize, end: usize) -> Places {
        let (automaton, text) = (&self.tables.automaton, self.input.slice(self.start, end));
        let mut ends = Places::default();
        for walk in (Walk { state, at }).path(automaton, text) {
            self.memo.steps += 1;
            if automaton.header(walk.state).tag() != tag::NONE {
                ends.insert(walk.at);
            }
        }
        ends
    }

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
