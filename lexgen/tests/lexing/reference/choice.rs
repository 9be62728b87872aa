//! Tries every rule at an offset.

use std::cell::Cell;
use std::cmp::Reverse;

use super::spellings::{Matcher, Site, closed_length};
use super::{Fault, MOST_UNCLOSED, Run};
use crate::rules::{Condition, Rule, Spelling, has};

const LONGEST_CAPTURE: usize = 512;
const LONGEST_REFUSED_MATCH: usize = 512;

/// A rule, ready to be tried.
pub struct Candidate<'r> {
    pub rule: &'r Rule,
    matcher: Matcher<'r>,
    /// The choices of its `before`, of which it has at most one.
    ahead: Vec<Matcher<'r>>,
    exceptions: Vec<Matcher<'r>>,
    closer: Option<Matcher<'r>>,
    ancestors: usize,
}

#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub index: usize,
    pub rule: &'a Rule,
    pub end: usize,
    pub capture: Option<&'a str>,
}

/// A match, or else an error and where it ends.
pub type Outcome<'a> = Result<Match<'a>, (Fault, usize)>;

impl<'r> Candidate<'r> {
    pub fn new(rule: &'r Rule, ancestors: usize) -> Self {
        let ahead = rule.context.conditions.iter().flat_map(|(_, condition)| match condition {
            Condition::Before(choices) => &choices[..],
            _ => &[],
        });
        let ahead = ahead.map(Matcher::new).collect();
        let exceptions = rule.context.exceptions.iter().map(Matcher::new).collect();
        let closer = rule.context.closer.as_ref().map(|closer| Matcher::new(&closer.text));
        Self { rule, matcher: Matcher::new(&rule.spelling), ahead, exceptions, closer, ancestors }
    }

    /// The length of the most preferred match that is `wanted` and is no exception.
    fn find(&self, site: Site, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        self.matcher.find(site, |length| {
            let whole = Site { text: &site.text[..length], ..site };
            wanted(length) && !self.exceptions.iter().any(|it| it.lengths(whole).contains(&length))
        })
    }

    fn has_hook(&self) -> bool {
        self.rule.context.conditions.iter().any(|(_, it)| matches!(it, Condition::Hook))
    }

    /// Its rank on the whole of `text`, conditions aside, if it matches that.
    pub fn rank_on(&self, text: &str) -> Option<impl Ord + use<>> {
        let site = Site { text, kept: "", bytes_read: &Cell::new(0) };
        let is_fixed = !matches!(self.matcher, Matcher::Template(..));
        let length = self.find(site, |length| is_fixed && length == text.len())?;
        Some(self.rank(length, false))
    }

    /// Of two matches the greater wins.
    fn rank(&self, length: usize, is_refused: bool) -> impl Ord + use<> {
        let Rule { spelling, context, .. } = self.rule;
        let is_conditional = !context.conditions.is_empty();
        let tier = match spelling {
            Spelling::Template(..) => 1,
            _ if length == 0 => u8::from(is_conditional || context.first),
            _ => 2 * u8::from(context.first),
        };
        let is_literal = matches!(spelling, Spelling::Literal { .. } | Spelling::Template(..));
        (tier, length, !is_refused, self.ancestors, is_literal, is_conditional)
    }
}

impl<'a> Run<'a> {
    /// What comes next. `None` is the end of the input.
    pub fn choose(&self) -> Option<Outcome<'a>> {
        let (text, top) = (&self.text[self.at..], self.modes.top());
        let site = Site { text, kept: top.kept, bytes_read: &self.reference.bytes_read };
        let candidates = &self.reference.candidates;
        let matches = self.reference.by_mode[top.mode].iter().filter_map(|&index| {
            let candidate = &candidates[index];
            let length = self.longest(candidate, site)?;
            let is_spent = length == 0 && self.fired.contains(&(self.at, index));
            let is_refused = candidate.has_hook() && !self.tally.allows(&text[..length]);
            let rank = candidate.rank(length, is_refused);
            (!is_spent).then_some((rank, Reverse(index), length, is_refused))
        });
        let Some((_, Reverse(index), length, is_refused)) = matches.max() else {
            return Some(Err((Fault::Unmatched, self.at + text.chars().next()?.len_utf8())));
        };
        let Candidate { rule, matcher, closer, .. } = &candidates[index];
        let (capture, mut end) = (matcher.capture(site, length), self.at + length);
        if is_refused {
            return Some(Err((Fault::RefusedMatchTooLong, end)));
        } else if capture.is_some_and(|capture| capture.len() > LONGEST_CAPTURE) {
            return Some(Err((Fault::CaptureTooLong, end)));
        }
        if let Some((closer, text)) = rule.context.closer.as_ref().zip(closer.as_ref()) {
            let body = Site { kept: capture.unwrap_or_default(), ..site.skip(length) };
            match closed_length(closer, text, body) {
                Some(length) => end += length,
                None if !self.layout.stops_at_opener => {
                    return Some(Err((Fault::Unclosed, self.text.len())));
                }
                None if self.lone_openers == MOST_UNCLOSED => {
                    return Some(Err((Fault::TooManyUnclosed, self.text.len())));
                }
                None => return Some(Err((Fault::LoneOpener, end))),
            }
        }
        Some(Ok(Match { index, rule, end, capture }))
    }

    /// The preferred match for which all the conditions hold, or that is too long to refuse.
    fn longest(&self, candidate: &Candidate, site: Site) -> Option<usize> {
        let is_among =
            |members: &[String], kind: Option<&str>| has(members, kind.or(Some("nothing")));
        let holds = |condition: &Condition, length| match condition {
            Condition::After(members) => is_among(members, self.previous),
            Condition::Inside(members) => {
                is_among(members, self.modes.top().brackets.last().copied())
            }
            Condition::Before(_) => candidate
                .ahead
                .iter()
                .any(|choice| choice.find(site.skip(length), |_| true).is_some()),
            Condition::AtStart => self.at == self.origin,
            Condition::AtLineStart => self.is_at_line_start(),
            Condition::AtEnd => length == site.text.len(),
            Condition::AtTokenEnd => self.previous.is_some() && self.previous_end == self.at,
            Condition::AtNewLine => self.is_at_new_line(),
            Condition::Hook => {
                let is_pattern = !matches!(candidate.rule.spelling, Spelling::Template(..));
                is_pattern && length > LONGEST_REFUSED_MATCH
                    || self.tally.allows(&site.text[..length])
            }
        };
        let conditions = &candidate.rule.context.conditions;
        candidate.find(site, |length| {
            conditions.iter().all(|(wanted, condition)| holds(condition, length) == *wanted)
        })
    }
}
