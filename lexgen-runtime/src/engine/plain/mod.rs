//! The middle speed: a match by a rule that has nothing to it but a tag, as comments, numbers and
//! line ends mostly are.
//!
//! It gives up, before it has changed anything that a general step would not, at the first sign of
//! anything more.

mod context;

use core::marker::PhantomData;

use super::batch::AfterBatch;
use super::matching::{Run, Walk};
use super::{Engine, Input, Progress, Raw, Speed, Untaken};
use crate::Kind;
use crate::tables::{Automaton, DEAD, FastPath, StateId, Tables, Tag, tag};
use crate::vector::{Job, Vector};

/// Walks that fail within this many bytes are too short to need the memo.
const SHORT_WALK: usize = 8;
/// A match no longer than this may be a lone mark, and no sign of words in another script.
const ONE_CHARACTER: usize = 3;

/// One plain match, as a job.
pub(super) struct MatchPlainly<'a, 't, K>(
    pub &'a mut Engine<'t>,
    pub &'a Input<'a>,
    pub PhantomData<K>,
);

impl<K: Kind> Job for MatchPlainly<'_, '_, K> {
    type Output = Untaken;

    #[inline(always)]
    fn run(self, vector: impl Vector) -> Untaken {
        let Self(engine, input, _) = self;
        let (tables, path) = (engine.tables_of::<K>(), engine.known_path::<K>().or(engine.path));
        let mut plain = Plain { engine, input, tables, path, vector };
        let progress =
            if tables.has_context() { plain.in_context() } else { plain.without_context::<K>() };
        engine.progress = progress.unwrap_or(Progress::NeedsStep);
        engine.window.untaken()
    }
}

/// An engine, with its tables and its fast path as constants where they are known.
struct Plain<'a, 't, V> {
    engine: &'a mut Engine<'t>,
    input: &'a Input<'a>,
    tables: &'t Tables<'t>,
    path: Option<&'t FastPath<'t>>,
    vector: V,
}

impl<V: Vector> Plain<'_, '_, V> {
    #[inline(always)]
    fn without_context<K: Kind>(&mut self) -> Option<Progress> {
        if self.engine.speed != Speed::Window {
            let Self { engine, input, .. } = self;
            return engine.level.run(AfterBatch::<K>(engine, input, PhantomData));
        }
        let (start, path) = (self.engine.window.stop(), self.path?);
        self.engine.offset = start;
        let rest = self.input.rest(start);
        let Some(&first) = rest.first() else {
            return (self.input.is_complete && self.tables.rules.is_empty())
                .then_some(Progress::Ended);
        };
        // Only rules that go first, or have no width, can make a byte unsteady here.
        let none_go_first = self.tables.modes[0].starts[0].0 == DEAD;
        let is_steady =
            none_go_first && self.tables.rules.is_empty() || path.steady[usize::from(first)];
        if !is_steady {
            return None;
        }
        let (tag, length) = self.walk(path.start, rest)?;
        let (end, after) = (start + length, rest.get(length..)?);
        self.engine.offset = end;
        let Engine { window, batch, .. } = self.engine;
        // With blanks, a block of comments would look the same, and a batch walks blanks slowly.
        let is_next =
            path.shapes.planes.classes.blank.is_empty() && window.stops_soon_after(batch.last_end);
        if none_go_first && batch.is_due_after(end, is_next) {
            self.engine.speed = Speed::Batch;
            self.engine.window.suspend();
        } else {
            self.return_to_window(path, first, after);
        }
        Some(self.engine.offer(Raw::new(tag, start, end)))
    }

    /// The tag and the length of the match at the start of `rest`, if it is plain.
    #[inline(always)]
    fn walk(&mut self, state: StateId, rest: &[u8]) -> Option<(Tag, usize)> {
        let (automaton, mut last) = (&self.tables.automaton, Walk { state, at: 0 });
        if last.dash(automaton, rest, self.input.is_utf8, self.vector) {
            let tag = automaton.header(last.state).tag();
            // The first test is the cheaper, and settles most.
            if tag < tag::FIRST_LISTED || tag::is_plain(tag) {
                return Some((tag, last.at));
            }
        }
        self.engine.finish_walk(state, last, self.input)
    }

    /// Lets the window go on after a match that began with `first`, and has the text `after` it.
    #[inline(always)]
    fn return_to_window(&mut self, path: &FastPath, first: u8, after: &[u8]) {
        let (offset, cutter) = (self.engine.offset, self.engine.cutter(path, self.input));
        if !self.engine.window.resume_at(offset) {
            self.engine.window.restart_at(offset, after, first, cutter, self.vector);
        }
    }
}

impl Engine<'_> {
    /// What is rare in `Plain::walk`, which got from `state` as far as `last`.
    #[inline(never)]
    fn finish_walk(&mut self, state: StateId, last: Walk, input: &Input) -> Option<(Tag, usize)> {
        let (automaton, start) = (&self.tables.automaton, self.offset);
        let is_foreign = input.rest(start + last.at).first().is_some_and(|byte| !byte.is_ascii());
        let last = Walk { at: start + last.at, ..last };
        // One step often ends it, as on a mark outside ASCII.
        let last = match last.step(automaton, input.rest(last.at)) {
            None => last,
            Some(next) if automaton.header(next.state).is_last() => next,
            Some(next) => self.level.run(Run(next, automaton, input)),
        };
        let mut found = (automaton.header(last.state).tag(), last.at - start);
        if found.0 == tag::NONE && found.1 <= SHORT_WALK {
            self.memo.read(start, last.at);
            found = last_match(automaton, state, input.slice(start, last.at));
        }
        // The character that ended the walk must have come in full.
        if tag::is_plain(found.0) && !input.lacks_character(last.at) {
            if is_foreign
                && found.1 > ONE_CHARACTER
                && self.path.is_some_and(|path| path.letters.is_some())
            {
                self.window.expect_letters();
            }
            return Some(found);
        }
        // A general step will make this walk again.
        self.memo.steps += (last.at - start) as u64;
        None
    }
}

/// The tag and the end of the last match in `text`.
#[cold]
fn last_match(automaton: &Automaton, state: StateId, text: &[u8]) -> (Tag, usize) {
    let path = Walk { state, at: 0 }.path(automaton, text);
    let ends = path.map(|walk| (automaton.header(walk.state).tag(), walk.at));
    ends.filter(|&(tag, _)| tag != tag::NONE).last().unwrap_or((tag::NONE, 0))
}
