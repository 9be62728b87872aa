//! Tries every rule at an offset.

use std::cmp::Reverse;

use super::spellings::{Matcher, Site, closed_length};
use super::{Fault, Run};
use crate::rules::{Condition, Rule, Spelling};

const LONGEST_CAPTURING_MATCH: usize = 512;

/// A rule, ready to be tried.
pub struct Candidate<'r> {
    pub rule: &'r Rule,
    matcher: Matcher<'r>,
    /// The choices of its `before`, of which it has at most one.
    ahead: Vec<Matcher<'r>>,
    ancestors: usize,
}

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
        Self { rule, matcher: Matcher::new(&rule.spelling), ahead, ancestors }
    }

    /// Of two matches the greater wins.
    fn rank(&self, length: usize) -> impl Ord {
        let Rule { spelling, context, .. } = self.rule;
        let is_conditional = !context.conditions.is_empty();
        let tier = match spelling {
            Spelling::Template(_) => 1,
            _ if length == 0 => u8::from(is_conditional || context.first),
            _ => 2 * u8::from(context.first),
        };
        let is_literal = matches!(spelling, Spelling::Literal { .. } | Spelling::Template(_));
        (tier, length, self.ancestors, is_literal, is_conditional)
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
            (!is_spent).then(|| (candidate.rank(length), Reverse(index), length))
        });
        let Some((_, Reverse(index), length)) = matches.max() else {
            return Some(Err((Fault::Unmatched, self.at + text.chars().next()?.len_utf8())));
        };
        let Candidate { rule, matcher, .. } = &candidates[index];
        let (capture, mut end) = (matcher.capture(site, length), self.at + length);
        if capture.is_some() && length > LONGEST_CAPTURING_MATCH {
            return Some(Err((Fault::CaptureTooLong, end)));
        }
        if let Some(closer) = &rule.context.closer {
            match closed_length(closer, capture.unwrap_or_default(), &self.text[end..]) {
                Some(length) => end += length,
                None => return Some(Err((Fault::Unclosed, self.text.len()))),
            }
        }
        Some(Ok(Match { index, rule, end, capture }))
    }

    /// The longest match for which all the conditions hold.
    fn longest(&self, candidate: &Candidate, site: Site) -> Option<usize> {
        let is_among = |members: &[String], kind: Option<&str>| {
            members.iter().any(|member| member == kind.unwrap_or("nothing"))
        };
        let holds = |condition: &Condition, length| match condition {
            Condition::After(members) => is_among(members, self.previous),
            Condition::Inside(members) => {
                is_among(members, self.modes.top().brackets.last().copied())
            }
            Condition::Before(_) => {
                candidate.ahead.iter().any(|choice| !choice.lengths(site.skip(length)).is_empty())
            }
            Condition::AtStart => self.at == self.origin,
            Condition::AtLineStart => self.is_at_line_start(),
            Condition::AtEnd => length == site.text.len(),
            Condition::Hook => self.tally.allows(&site.text[..length]),
        };
        let conditions = &candidate.rule.context.conditions;
        let mut lengths = candidate.matcher.lengths(site);
        while let Some(length) = lengths.pop() {
            if conditions.iter().all(|(wanted, condition)| holds(condition, length) == *wanted) {
                return Some(length);
            }
        }
        None
    }
}
