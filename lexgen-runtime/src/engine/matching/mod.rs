//! The matcher: finds the match at one offset, with every construct in play.
//!
//! Nothing here changes the context, so a match that needs more of a stream can be given up and
//! made again.

mod capture;
mod decide;
mod delimited;
mod memo;
#[cfg(feature = "trace")]
pub(super) mod probe;
mod walk;

use super::{Context, Input};
use crate::hooks::Hooks;
use crate::reason::{MAX_REFUSED_MATCH, Reason};
use crate::tables::{DEAD, Repeat, Rule, Start, StateId, Tables, Tag, Template, Test, tag};
use crate::vector::Level;
pub(super) use decide::Decided;
use delimited::Body;
pub(super) use memo::{Asked, Memo};
use walk::{Run, Walk};

/// A match that has passed its rule's tests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Match {
    /// A plain rule's tag or an error's, or else [`tag::FIRST_LISTED`] plus an index in the rules.
    pub outcome: Tag,
    pub end: usize,
}

/// The input ran out. The match is not worth making again until this search ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum Starved {
    Walk(Walk),
    /// In a delimited token, and perhaps in this match of its closer.
    Body(Body, Option<Walk>),
    /// At a fork, whose tests wait for any more input or else for this look-ahead.
    Fork(Walk, Option<Walk>),
    /// Any more input may do.
    Briefly,
    /// Only the end of the input will do.
    UntilComplete,
    /// It is not input that is lacking, but leave to run a hook.
    Hook,
}

pub(super) struct Matcher<'a, 't> {
    pub tables: &'t Tables<'t>,
    pub level: Level,
    pub input: &'a Input<'a>,
    pub context: &'a Context,
    /// `None` while lexing ahead, since hooks cannot be undone.
    pub hooks: Option<&'a dyn Hooks>,
    pub memo: &'a mut Memo,
    /// Where the token starts.
    pub start: usize,
    pub asked: Asked,
}

impl Match {
    #[inline]
    pub fn rule<'t>(self, tables: &Tables<'t>) -> Option<&'t Rule<'t>> {
        tables.rules.get(usize::from(self.outcome.wrapping_sub(tag::FIRST_LISTED)))
    }
}

impl<'t> Matcher<'_, 't> {
    /// The winner among the rules that may start here.
    #[inline]
    fn choose(&mut self, Start(first, rest, _): Start) -> Result<Option<Match>, Starved> {
        if first != DEAD {
            let found = self.longest(first, self.start)?;
            if found.is_some() {
                return Ok(found);
            }
        }
        self.longest(rest, self.start)
    }

    /// Carries on the search that starved, and fails if it starves again.
    pub fn resume(&mut self, starved: Starved) -> Result<(), Starved> {
        match starved {
            Starved::Walk(walk) => self.run(walk).map(drop),
            Starved::Fork(fork, ahead) => {
                if let Some(Err(Starved::Walk(ahead))) = ahead.map(|ahead| self.run(ahead)) {
                    return Err(Starved::Fork(fork, Some(ahead)));
                }
                self.run(fork).map(drop)
            }
            Starved::Body(body, closer) => {
                if let Some(Err(Starved::Walk(closer))) = closer.map(|closer| self.run(closer)) {
                    return Err(Starved::Body(body, Some(closer)));
                }
                self.search_body(body).map(drop)
            }
            Starved::UntilComplete if !self.input.is_complete => Err(starved),
            Starved::Briefly | Starved::UntilComplete | Starved::Hook => Ok(()),
        }
    }

    #[inline]
    fn longest(&mut self, state: StateId, at: usize) -> Result<Option<Match>, Starved> {
        let start = Walk { state, at };
        if !self.memo.is_careful(self.start) {
            let last = self.run(start)?;
            let found = self.accept(last)?;
            if found.is_some() || last.at == at {
                return Ok(found);
            }
            self.memo.waste(last.at - at);
        }
        self.longest_by_backing_up(start)
    }

    #[inline(never)]
    fn longest_by_backing_up(&mut self, start: Walk) -> Result<Option<Match>, Starved> {
        if self.memo.is_careful(self.start) {
            self.memo.prepare(self.start, self.context.nesting.capture());
        }
        let first_visit = self.memo.visits.len();
        let best = self.back_up(start);
        if let Ok(best) = best {
            self.memo.conclude(first_visit, self.asked, best);
        } else {
            self.memo.visits.truncate(first_visit);
            // A test may starve at each byte of a long match, so wait for the match itself first.
            if !matches!(best, Err(Starved::Hook)) {
                self.run(start)?;
            }
        }
        best
    }

    /// Goes on to the last live state.
    #[inline(always)]
    fn run(&mut self, mut walk: Walk) -> Result<Walk, Starved> {
        loop {
            let last = self.level.run(Run(walk, &self.tables.automaton, self.input));
            self.stop(walk.at, last)?;
            if !self.has_rules(last.state) {
                return Ok(last);
            }
            walk = self.pass_forks(last)?;
            if walk.state == last.state {
                return Ok(last);
            }
        }
    }

    /// Asks the lazy patterns that end here whether they stop.
    #[inline]
    fn pass_forks(&mut self, mut walk: Walk) -> Result<Walk, Starved> {
        while let Some(rule @ &Rule { fork: Some([passed, failed]), .. }) =
            self.rules_at(walk.state).next()
        {
            let passes = self.passes_so_far(rule, walk.at).map_err(|starved| match starved {
                Starved::Walk(ahead) => Starved::Fork(walk, Some(ahead)),
                Starved::Hook => starved,
                _ => Starved::Fork(walk, None),
            });
            walk.state = if passes? { passed } else { failed };
        }
        Ok(walk)
    }

    #[inline(always)]
    fn has_rules(&self, state: StateId) -> bool {
        self.tables.choice(self.tables.automaton.header(state).tag()).is_some()
    }

    /// The rules that `state` lists.
    #[inline]
    fn rules_at(&self, state: StateId) -> impl DoubleEndedIterator<Item = &'t Rule<'t>> + use<'t> {
        let tables = self.tables;
        let choice = tables.choice(tables.automaton.header(state).tag()).unwrap_or_default();
        choice.iter().map(|&index| &tables.rules[usize::from(index)])
    }

    #[inline]
    fn stop(&mut self, start: usize, last: Walk) -> Result<Walk, Starved> {
        self.memo.read(start, last.at);
        if last.is_starved(&self.tables.automaton, self.input) {
            Err(Starved::Walk(last))
        } else {
            Ok(last)
        }
    }

    /// Walks a character at a time, trying each match on the way.
    fn back_up(&mut self, start: Walk) -> Result<Option<Match>, Starved> {
        let automaton = &self.tables.automaton;
        let is_careful = self.memo.is_careful(self.start);
        let mut walk = start;
        let mut best = self.accept(walk)?;
        // Where some rule is sure to match, tests can wait: a hook would read each prefix in vain.
        let mut untried = None;
        let known = loop {
            let Some(next) = walk.step(automaton, self.input) else {
                self.stop(start.at, walk)?;
                break None;
            };
            if !is_careful && !self.has_rules(next.state) {
                walk = next;
                if automaton.header(walk.state).tag() != tag::NONE {
                    untried = Some(walk);
                }
                continue;
            }
            let next = match self.pass_forks(next) {
                Ok(next) => next,
                Err(starved) => return self.stop(start.at, next).and(Err(starved)),
            };
            if is_careful && (next.at ^ walk.at) >> automaton.memo_shift != 0 {
                if let Some(known) = self.memo.recall(next, &mut self.asked) {
                    self.memo.read(start.at, next.at);
                    break known;
                }
                self.memo.visits.push(next);
            }
            walk = next;
            if self.is_sure(walk)? {
                untried = Some(walk);
            } else if let Some(found) = self.accept(walk)? {
                (best, untried) = (Some(found), None);
            }
        };
        match (known, untried) {
            (None, Some(walk)) => self.accept(walk),
            _ => Ok(known.or(best)),
        }
    }

    /// Whether the state has a list of rules that gives a match here, whatever hooks say.
    #[inline]
    fn is_sure(&mut self, Walk { state, at }: Walk) -> Result<bool, Starved> {
        if self.rules_at(state).next_back().is_some_and(|rule| rule.tests.is_empty()) {
            return Ok(true);
        }
        if self.is_too_long_to_refuse(at) {
            for rule in self.rules_at(state).filter(|rule| rule.has_hook()) {
                if self.passes_so_far(rule, at)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Trying every shorter match of such a one, from every offset, would not be linear.
    fn is_too_long_to_refuse(&self, end: usize) -> bool {
        end - self.start > MAX_REFUSED_MATCH
    }

    /// Whether a match of `rule` passes its tests, but for hooks that can only make it an error.
    fn passes_so_far(&mut self, rule: &Rule, end: usize) -> Result<bool, Starved> {
        for &test in rule.tests {
            if matches!(test, Test::Hook(_)) && self.is_too_long_to_refuse(end) {
                self.asked.other = self.asked.other.max(end);
            } else if !self.passes(test, end)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first rule that ends in this state and passes its tests.
    #[inline(always)]
    fn accept(&mut self, Walk { state, at }: Walk) -> Result<Option<Match>, Starved> {
        let outcome = self.tables.automaton.header(state).tag();
        match self.tables.choice(outcome) {
            None => Ok((outcome != tag::NONE).then_some(Match { outcome, end: at })),
            Some(choices) => self.first_passing(choices, at),
        }
    }

    fn first_passing(&mut self, choices: &[u16], at: usize) -> Result<Option<Match>, Starved> {
        // Rules that repeat a capture are listed at the start, so theirs may not be the longest.
        let mut best: Option<Match> = None;
        let mut is_refused = false;
        'rules: for &index in choices {
            let rule = &self.tables.rules[usize::from(index)];
            let end = match rule.text {
                Some(text) => self.end_of_text(text, at)?.inspect(|&end| {
                    self.asked.other = self.asked.other.max(end);
                }),
                None => Some(at),
            };
            let Some(end) = end.filter(|&end| best.is_none_or(|best| end > best.end)) else {
                continue;
            };
            for &test in rule.tests {
                if !self.passes(test, end)? {
                    is_refused |= matches!(test, Test::Hook(_));
                    continue 'rules;
                }
            }
            best = Some(Match { outcome: tag::FIRST_LISTED + index, end });
        }
        let is_error = is_refused && self.is_too_long_to_refuse(at);
        let error = || Match { outcome: Reason::RefusedMatchTooLong.tag(), end: at };
        Ok(best.or_else(|| is_error.then(error)))
    }

    fn passes(&mut self, test: Test, end: usize) -> Result<bool, Starved> {
        Ok(match test {
            Test::Before(state, wanted) => {
                let found = self.longest(state, end)?;
                if !self.memo.is_careful(self.start) {
                    self.memo.waste(found.map_or(0, |found| found.end - end));
                }
                found.is_some() == wanted
            }
            Test::BeforeText(text, wanted) => {
                self.asked.capture = self.asked.capture.max(end);
                self.end_of_text(text, end)?.is_some() == wanted
            }
            Test::AtEnd(_) if end == self.input.end() && !self.input.is_complete => {
                return Err(Starved::Briefly);
            }
            Test::AtEnd(wanted) => (end == self.input.end()) == wanted,
            Test::Hook(hook) => {
                self.asked.other = self.asked.other.max(end);
                self.memo.steps += (end - self.start) as u64;
                let text = self.input.lossy_text(self.start, end);
                self.hooks.ok_or(Starved::Hook)?.test(hook, &text)
            }
            Test::Unfired(rule) => self.context.fired_at(end) >> rule & 1 == 0,
        })
    }

    /// Where `text` ends with the mode's capture in it, if it stands at `at` and is not empty.
    fn end_of_text(&mut self, text: Template, at: usize) -> Result<Option<usize>, Starved> {
        self.end_of_bytes(text.bytes(self.context.nesting.capture()), text.2, at)
    }

    /// Where `expected` ends, if it stands at `at` and is not empty.
    fn end_of_bytes(
        &mut self,
        mut expected: impl Iterator<Item = u8>,
        repeat: Repeat,
        at: usize,
    ) -> Result<Option<usize>, Starved> {
        let (rest, mut length) = (self.input.rest(at), 0);
        let is_there = expected.all(|byte| {
            let is_like = |it: &u8| repeat == Repeat::InAnyCase && it.eq_ignore_ascii_case(&byte);
            let fits = rest.get(length).is_some_and(|it| *it == byte || is_like(it));
            length += usize::from(fits);
            fits
        });
        self.memo.read(at, at + length);
        if !is_there && length == rest.len() && !self.input.is_complete {
            return Err(Starved::Briefly);
        }
        Ok((is_there && length > 0).then_some(at + length))
    }
}
