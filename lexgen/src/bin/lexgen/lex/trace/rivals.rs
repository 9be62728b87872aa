//! The other rules that match where one won, and why each lost.

use std::cmp::{Ordering, Reverse};

use lexgen::internals::grammar::{KindId, KindTest, Rule};
use lexgen::internals::plan::{precedence, unmet_place};
use lexgen_runtime::trace::{Attempt, Found, Refusal, Tracer};

use super::Trace;
use crate::tracing::Event;

/// Why a rule lost. Those that came closest are first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Tie,
    First,
    Condition,
    Shorter,
    Mode,
}

impl Loss {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tie => "tie",
            Self::First => "first",
            Self::Condition => "condition",
            Self::Shorter => "shorter",
            Self::Mode => "mode",
        }
    }
}

pub struct Rival {
    /// Its index in the grammar.
    pub rule: usize,
    /// Where the text that it matches ends.
    pub end: usize,
    pub loss: Loss,
    pub why: String,
    /// Whether it is in another mode or matches no text, as rules do at nearly every position.
    pub is_remote: bool,
}

impl Trace<'_> {
    /// The rivals of the match `found` of `event`.
    pub(super) fn rivals(&self, tracer: &Tracer, event: &Event, found: &Found) -> Vec<Rival> {
        let others = self.traced.probes.iter().filter(|&&(rule, _)| Some(rule) != event.rule);
        let rival = |&(rule, probe): &(usize, _)| {
            let attempt = tracer.attempt(&event.setting, probe)?;
            let (end, loss, why) = self.loss(&self.grammar.rules[rule], attempt, event, found)?;
            let is_remote =
                loss == Loss::Mode || loss == Loss::Condition && end == found.span.start;
            Some(Rival { rule, end, loss, why, is_remote })
        };
        let mut rivals: Vec<_> = others.filter_map(rival).collect();
        rivals.sort_by_key(|it| (it.is_remote, it.loss, Reverse(it.end), it.rule));
        rivals
    }

    fn loss(
        &self,
        rule: &Rule,
        Attempt { spelled, refusal, matched }: Attempt,
        event: &Event,
        found: &Found,
    ) -> Option<(usize, Loss, String)> {
        let modes = &self.traced.plan.options.modes;
        let mode = usize::from(*event.setting.modes.last()?);
        if rule.mode != mode && !modes[mode].ancestors.contains(&rule.mode) {
            // An empty spelling is everywhere, so it says nothing of this text.
            let why = format!("it is in mode `{}`", modes[rule.mode].name);
            return (!rule.is_zero_width()).then_some((spelled, Loss::Mode, why));
        } else if let Some(why) = self.unmet_behind(rule, event) {
            return Some((spelled, Loss::Condition, why));
        } else if let Some(refusal) = refusal
            && (matched.is_none() || spelled >= found.competed)
        {
            return Some((spelled, Loss::Condition, self.refused(rule, refusal)));
        }
        let (end, winner) = (matched?, &self.grammar.rules[event.rule?]);
        let (loss, why) = match end.cmp(&found.competed) {
            Ordering::Less => (Loss::Shorter, "it is shorter"),
            Ordering::Equal if winner.conditions.first == rule.conditions.first => {
                (Loss::Tie, self.tie(winner, rule))
            }
            _ => (Loss::First, "the winner goes `first`"),
        };
        Some((end, loss, why.into()))
    }

    /// The first of the conditions that look back to fail, in words.
    fn unmet_behind(&self, rule: &Rule, event: &Event) -> Option<String> {
        let unmet = |word, tests: &[KindTest], what, kind: Option<KindId>| {
            let test = tests.iter().find(|test| !test.passes(kind))?;
            let fact = kind.map_or(format!("there is no {what}"), |kind| {
                format!("the {what} is {}", self.grammar.kind(kind).name)
            });
            Some(format!("`{}{word}` fails: {fact}", not(!test.negated)))
        };
        let (conditions, bracket) = (&rule.conditions, event.setting.bracket.map(KindId::from));
        unmet("after", &conditions.after, "previous token", event.previous)
            .or_else(|| unmet("inside", &conditions.inside, "open bracket", bracket))
            .or_else(|| {
                let (word, is_wanted) = unmet_place(rule, event.setting.place)?;
                Some(format!("`{}at {word}` fails", not(is_wanted)))
            })
    }

    fn refused(&self, rule: &Rule, refusal: Refusal) -> String {
        match refusal {
            Refusal::Except => "its `except` leaves this text out".into(),
            Refusal::Fired => "it is zero-width, and has matched here already".into(),
            Refusal::AtEnd => {
                format!("`{}at end` fails", not(rule.conditions.at_end == Some(true)))
            }
            Refusal::Before(index) => {
                let span = rule.conditions.before[index].span;
                format!("`{}` fails", crate::inspect::excerpt(self.sources, span))
            }
        }
    }

    /// What sets `winner` before `loser` in the order that breaks ties.
    fn tie(&self, winner: &Rule, loser: &Rule) -> &'static str {
        let [won, lost] = [winner, loser].map(|rule| precedence(rule, &self.traced.plan.options));
        if won.0 != lost.0 {
            "a tie goes to the mode with more ancestors"
        } else if won.1 != lost.1 {
            "a tie goes to a literal"
        } else if won.2 != lost.2 {
            "a tie goes to a rule with a condition"
        } else {
            "a tie goes to the earlier rule"
        }
    }
}

fn not(is_wanted: bool) -> &'static str {
    if is_wanted { "" } else { "not " }
}
