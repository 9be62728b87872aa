//! Asks the matcher about one offset, for a trace.

use super::{Asked, Match, Matcher, Memo};
use crate::engine::{Input, State};
use crate::lazy::Initial;
use crate::tables::{StateId, Tables, Tag, Test};
use crate::vector::Level;

/// How to try one rule with no other in its way.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    /// The start for the rule alone.
    pub alone: StateId,
    /// The start for its spelling, without its tests and exceptions.
    pub bare: StateId,
    /// Its [`Found::outcome`](crate::trace::Found::outcome).
    pub outcome: Tag,
}

/// What came of a [`Probe`] whose spelling matches. Conditions that look back are not tried.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    /// Where the spelling ends.
    pub spelled: usize,
    /// Why the rule does not match that far, if it does not.
    pub refusal: Option<Refusal>,
    /// Where its longest match ends.
    pub matched: Option<usize>,
}

/// What keeps a rule from a text that its spelling matches.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    /// Its `except`.
    Except,
    /// Its `at end`.
    AtEnd,
    /// Its `before` with this index.
    Before(usize),
    /// It is zero-width, and has fired here.
    Fired,
}

/// Calls `ask` with a matcher that has notes of its own, so that the engine's stay as they are.
fn with_matcher<R>(
    tables: &Tables,
    state: &State,
    input: &Input,
    ask: impl FnOnce(&mut Matcher) -> Option<R>,
) -> Option<R> {
    let (level, memo) = (Level::best(), &mut Memo::SHARED.clone());
    let (context, start, asked) = (&*state.context, state.offset, Asked::default());
    ask(&mut Matcher { tables, level, input, context, hooks: None, memo, start, asked })
}

impl State {
    /// The match that wins here, whatever its closer or a limit then makes of it.
    pub(in crate::engine) fn winner(&self, tables: &Tables, input: &Input) -> Option<Match> {
        let start = self.start(self.place(input, tables), tables);
        with_matcher(tables, self, input, |matcher| matcher.choose(start).ok()?)
    }

    pub(in crate::engine) fn attempt(
        &self,
        probe: Probe,
        tables: &Tables,
        input: &Input,
    ) -> Option<Attempt> {
        with_matcher(tables, self, input, |matcher| matcher.attempt(probe))
    }
}

impl Matcher<'_, '_> {
    /// The input is whole and there are no hooks, so nothing starves.
    fn attempt(&mut self, Probe { alone, bare, outcome }: Probe) -> Option<Attempt> {
        let rule = Match { outcome, end: self.start }.rule(self.tables);
        let spelled = match rule.and_then(|rule| rule.text) {
            Some(text) => self.end_of_text(text, self.start).ok()??,
            None => self.longest(bare, self.start).ok()??.end,
        };
        let matched = self.longest(alone, self.start).ok()?.map(|found| found.end);
        let tests = rule.map_or(&[][..], |rule| rule.tests);
        let refusal = (matched < Some(spelled)).then(|| self.refusal(tests, spelled));
        Some(Attempt { spelled, refusal, matched })
    }

    fn refusal(&mut self, tests: &[Test], end: usize) -> Refusal {
        let looks_ahead = |test: &&Test| matches!(test, Test::Before(..) | Test::BeforeText(..));
        let failed = tests.iter().position(|&test| matches!(self.passes(test, end), Ok(false)));
        failed.map_or(Refusal::Except, |index| match tests[index] {
            Test::Unfired(_) => Refusal::Fired,
            Test::AtEnd(_) => Refusal::AtEnd,
            _ => Refusal::Before(tests[..index].iter().filter(looks_ahead).count()),
        })
    }
}
