//! Works out which rule a match is of, from its state and the character after it, and whether a
//! clause can say all that the rule does.

use lexgen_runtime::tables::{Clause, Extra, Tag, tag};

use super::Source;
use super::body::Delimiters;
use super::coverage::Coverage;
use super::symbols::{Symbol, Symbols};
use crate::automata::DEAD;
use crate::grammar::{ModeChange, Piece, Rule, Spelling, Template};
use crate::plan::bytes::has;
use crate::plan::rules::{Listed, action, has_tests};

/// A rule that has matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// One that has nothing to it but this tag.
    Plain(Tag),
    /// One of the listed rules.
    Listed(u16),
}

/// What one character tells of the rules that end before it.
#[derive(Clone, Copy, Default)]
pub struct Winner {
    /// The rule that surely wins.
    pub sure: Option<Outcome>,
    /// That, or else the best that surely passes, or else the best that may.
    pub likely: Option<Outcome>,
}

/// Why the matches of a rule are left to the matcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// It has `if`, `call` or `scan`.
    Hook,
    /// It captures text, or repeats a capture.
    Capture,
    /// It is lazy, and has a test.
    LazyTest,
    /// Its closer is a pattern, is long or is not ASCII.
    Closer,
    /// It says `more`, or `join` with `hidden`.
    Piece,
    /// It changes the mode more than once.
    ModeChanges,
    /// It changes the mode on a later line.
    LateChange,
    /// It changes the mode, and has zero width.
    EmptyChange,
    /// One character does not always settle its `before`. Where one does, scanners take the match.
    LookAhead,
}

impl Source<'_> {
    /// The winner in a state with `label`, if `next` follows.
    pub(super) fn winner(&self, label: Tag, next: Symbol) -> Winner {
        let Some(choice) = self.rules.indexes(label) else {
            let plain = (label != tag::NONE).then_some(Outcome::Plain(label));
            return Winner { sure: plain, likely: plain };
        };
        let rule = |index: u16| &self.rules.listed[usize::from(index)];
        let tried = choice.iter().map(|&index| (index, self.passes(rule(index), next)));
        let left: Vec<_> = tried.filter(|&(_, passes)| passes != Some(false)).collect();
        // A spelling that repeats a capture may be longer than those before it in the list.
        let has_template = left.iter().any(|&(index, _)| template(rule(index)).is_some());
        let passing = left.iter().find(|(_, passes)| passes.is_some());
        let outcome = |&(index, _): &(u16, _)| Outcome::Listed(index);
        Winner {
            sure: passing.filter(|&it| *it == left[0] && !has_template).map(outcome),
            likely: passing.or(left.first()).map(outcome),
        }
    }

    /// Whether the winner in a state with `label` may depend on what follows.
    pub(super) fn is_tested(&self, label: Tag) -> bool {
        self.rules.choice(label).any(|rule| rule.written.as_ref().is_some_and(has_tests))
    }

    /// Whether some rule matches in a state with `label`, whatever follows.
    pub(super) fn surely_matches(&self, label: Tag) -> bool {
        let last = self.rules.choice(label).last().and_then(|rule| rule.written.as_ref());
        label != tag::NONE && !last.is_some_and(has_tests)
    }

    /// Whether a match of `rule` passes its tests if `next` follows; `None` if that does not tell.
    fn passes(&self, rule: &Listed, next: Symbol) -> Option<bool> {
        let Some(Rule { conditions, .. }) = &rule.written else { return Some(true) };
        let starts_with = |text: &Template| match text.before.bytes().next() {
            Some(byte) if text.any_case && byte.is_ascii_alphabetic() => None,
            Some(byte @ ..0x80) if !has(next.bytes, byte) => Some(false),
            _ => None,
        };
        let look_aheads = conditions.before.iter().zip(&rule.look_aheads).map(|(ahead, start)| {
            let is_there = match (start, &ahead.spellings[0]) {
                (Some(start), _) => {
                    match self.dfa.states[self.dfa.starts[*start]].next(next.column) {
                        DEAD => Some(false),
                        state => (self.dfa.states[state].label != tag::NONE).then_some(true),
                    }
                }
                (None, Spelling::Template(text)) => starts_with(text),
                (None, _) => None,
            };
            is_there.map(|is_there| is_there != ahead.negated)
        });
        let others = [
            template(rule).map_or(Some(true), starts_with),
            Some(conditions.at_end != Some(true)),
            (conditions.hooks.is_empty() && rule.fork.is_none()).then_some(true),
        ];
        let answers: Vec<_> = look_aheads.chain(others).collect();
        if answers.contains(&Some(false)) {
            Some(false)
        } else {
            answers.into_iter().collect::<Option<Vec<_>>>().map(|_| true)
        }
    }

    pub(super) fn tag(&self, outcome: Outcome) -> Tag {
        match outcome {
            Outcome::Plain(tag) => tag,
            Outcome::Listed(index) => self.rules.listed[usize::from(index)].tag,
        }
    }

    /// The number of the kind that `tag` yields, if it yields one.
    pub(super) fn kind(&self, tag: Tag) -> u16 {
        match tag {
            tag::SKIP => 0,
            _ if tag::is_kind(tag) => tag & !tag::HIDDEN,
            _ => self.rules.fault_kind(tag).unwrap_or(self.options.error_kind as u16),
        }
    }

    pub(super) fn listed(&self, outcome: Outcome) -> Option<&Listed> {
        let Outcome::Listed(index) = outcome else { return None };
        Some(&self.rules.listed[usize::from(index)])
    }

    /// The rule as written, unless it is plain.
    pub(super) fn written(&self, outcome: Outcome) -> Option<&Rule> {
        self.listed(outcome)?.written.as_ref()
    }

    /// The clause for a whole match of `outcome` in any situation, if one can say all that it does.
    pub(super) fn clause(&self, outcome: Outcome, coverage: &Coverage) -> Option<Clause> {
        let plain = Clause::new(self.tag(outcome), self.kind(self.tag(outcome)));
        let (Some(listed), Some(rule)) = (self.listed(outcome), self.written(outcome)) else {
            return Some(plain);
        };
        let with_bit = |&change: &ModeChange| {
            (action(change), change.target().map_or(0, |mode| coverage.mode_bit(mode)))
        };
        cause(listed, rule).is_none().then(|| Clause {
            change: rule.actions.modes.first().map(with_bit),
            joins: rule.actions.piece.is_some(),
            extra: match listed.zero_width {
                Some(number) => Extra::ZeroWidth(number),
                None if rule.actions.opens_block => Extra::OpensBlock,
                None => Extra::None,
            },
            ..plain
        })
    }

    /// The rules for which `clause` or `winner` has no answer, in file order.
    pub(super) fn redone(&self, symbols: &Symbols) -> Vec<(Rule, Cause)> {
        let with_cause = |listed: &Listed| {
            let rule = listed.written.as_ref()?;
            let is_unsure = || symbols.list.iter().any(|&next| self.passes(listed, next).is_none());
            let cause = cause(listed, rule).or_else(|| is_unsure().then_some(Cause::LookAhead))?;
            Some((rule.clone(), cause))
        };
        let mut redone: Vec<_> = self.rules.listed.iter().filter_map(with_cause).collect();
        redone.sort_by_key(|(rule, cause)| (rule.span, *cause));
        redone.dedup_by_key(|(rule, _)| rule.span);
        redone
    }
}

/// Why no clause can say all that a match of `rule` does, if none can.
fn cause(listed: &Listed, rule: &Rule) -> Option<Cause> {
    let actions = &rule.actions;
    let is_late = matches!(actions.modes[..], [ModeChange::PushAtNextLine(_)]);
    let is_plain_join = actions.piece == Some(Piece::Join) && tag::is_visible(listed.tag);
    let causes = [
        (
            actions.scan.is_some()
                || !actions.calls.is_empty()
                || !rule.conditions.hooks.is_empty(),
            Cause::Hook,
        ),
        (rule.capture.is_some() || template(listed).is_some(), Cause::Capture),
        (listed.fork.is_some(), Cause::LazyTest),
        (rule.closer.is_some() && Delimiters::of(listed).is_none(), Cause::Closer),
        (actions.piece.is_some() && !is_plain_join, Cause::Piece),
        (actions.modes.len() > 1, Cause::ModeChanges),
        (is_late, Cause::LateChange),
        (
            (!actions.modes.is_empty() || actions.opens_block) && rule.is_zero_width(),
            Cause::EmptyChange,
        ),
    ];
    causes.into_iter().find_map(|(applies, cause)| applies.then_some(cause))
}

fn template(listed: &Listed) -> Option<&Template> {
    match &listed.written.as_ref()?.spelling {
        Spelling::Template(text) => Some(text),
        _ => None,
    }
}
