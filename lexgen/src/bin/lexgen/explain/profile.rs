//! `lexgen explain Tokens --profile FILE...`: how often each rule wins on some files, and at what cost.

use std::cmp::Reverse;
use std::path::PathBuf;

use lexgen::Error;
use lexgen::internals::grammar::{ModeId, Rule};
use lexgen::internals::plan::Traced;
use lexgen_runtime::trace::{self, Tracer, Turn};

use super::causes;
use super::sizes::count;
use crate::console;
use crate::inspect::Subject;
use crate::lex::Number;
use crate::tracing::{self, Events};

/// How many of the costliest rules are listed, unless all are asked for.
const MAX_COSTLY: usize = 5;
/// A guess at how many bytes the matcher could read in the time that it takes to have a turn.
const STEPS_PER_TURN: u64 = 32;
/// A match for which the matcher reads more than this many times its text has had reading in vain.
const STEPS_PER_BYTE: u64 = 8;

/// What the matches of one rule came to.
#[derive(Clone, Default)]
struct Tally {
    wins: usize,
    turns: usize,
    steps: u64,
    /// The bytes of the matches that took those turns, and one more for each.
    bytes: u64,
    /// How many of the turns were in a mode that scanners do not read, and the last such mode.
    unread: (usize, ModeId),
}

impl Tally {
    fn cost(&self) -> u64 {
        self.turns as u64 * STEPS_PER_TURN + self.steps
    }
}

pub struct Profile<'a> {
    subject: &'a Subject,
    /// One for each rule, and then one for the text that no rule matches.
    tallies: Vec<Tally>,
    files: usize,
    bytes: usize,
}

impl<'a> Profile<'a> {
    pub fn new(subject: &'a Subject, files: &[PathBuf], max_states: usize) -> Result<Self, Error> {
        let Subject { grammar, plan, sources } = subject;
        let traced = tracing::plan(grammar, &plan.options, sources, max_states)?;
        let tallies = vec![Tally::default(); grammar.rules.len() + 1];
        let mut profile = Self { subject, tallies, files: files.len(), bytes: 0 };
        for path in files {
            profile.add(&console::read(path)?.1, &traced);
        }
        Ok(profile)
    }

    /// Takes the turns from the tables that a lexer would have, and the rules from the traced ones.
    fn add(&mut self, source: &[u8], traced: &Traced) {
        let plan = &self.subject.plan;
        let turns = plan.with_tables(|tables| trace::turns::<Number>(tables, source));
        let mut turns = turns.iter().peekable();
        self.bytes += source.len();
        traced.plan.with_tables(|tables| {
            for event in Events::new(Tracer::new(tables, source), traced) {
                let Some(span) = event.found.map(|found| found.span) else { continue };
                let tally = &mut self.tallies[event.rule.unwrap_or(traced.probes.len())];
                let mode = event.setting.modes.last().map_or(0, |&mode| usize::from(mode));
                // A turn that only yields what comes before a match counts as that match's.
                let is_own = |turn: &&Turn| turn.span.end <= span.end && turn.span.start < span.end;
                let own: Vec<_> = if span.is_empty() {
                    turns.next_if(|turn| turn.span == span).into_iter().collect()
                } else {
                    std::iter::from_fn(|| turns.next_if(is_own)).collect()
                };
                tally.wins += 1;
                tally.turns += own.len();
                tally.steps += own.iter().map(|turn| turn.steps).sum::<u64>();
                tally.bytes += (own.len() * (span.len() + 1)) as u64;
                if plan.folded.unread[mode].is_some() && !own.is_empty() {
                    tally.unread = (tally.unread.0 + own.len(), mode);
                }
            }
        });
    }

    /// The report, on the rules that `is_shown`. The costs come last, so that they stay on the screen.
    pub fn lines(&self, is_shown: impl Fn(&Rule) -> bool, lists_all: bool) -> Vec<String> {
        let rules = self.subject.grammar.rules.iter().map(Some).chain([None]);
        let rows =
            rules.zip(&self.tallies).filter(|(rule, it)| rule.map_or(it.wins > 0, &is_shown));
        let (mut winners, idle): (Vec<_>, Vec<_>) = rows.partition(|(_, tally)| tally.wins > 0);
        let name = |rule: Option<&Rule>| {
            rule.map_or("text that no rule matches".into(), |rule| self.subject.as_written(rule))
        };

        winners.sort_by_key(|(_, tally)| Reverse(tally.wins));
        let mut lines = vec!["Wins:".to_owned()];
        lines.extend(winners.iter().map(|&(rule, it)| format!("{:>10}  {}", it.wins, name(rule))));
        lines.push(if idle.is_empty() { "\nEvery rule won." } else { "\nNever won:" }.into());
        lines.extend(idle.iter().map(|&(rule, _)| format!("  {}", name(rule))));

        let (matches, turns, cost) = self.tallies.iter().fold((0, 0, 0), |sums, tally| {
            (sums.0 + tally.wins, sums.1 + tally.turns, sums.2 + tally.cost())
        });
        let [files, bytes, turns] = [(self.files, "file"), (self.bytes, "byte"), (turns, "turn")]
            .map(|it| count(it.0, it.1));
        let matches = format!("{matches} match{}", if matches == 1 { "" } else { "es" });
        lines.push(format!("\n{files}, {bytes}, {matches}. The matcher had {turns}."));

        winners.retain(|(_, tally)| tally.turns > 0);
        winners.sort_by_key(|(_, tally)| Reverse(tally.cost()));
        winners.truncate(if lists_all { usize::MAX } else { MAX_COSTLY });
        lines.extend((!winners.is_empty()).then(|| "\nShare of the matcher's work:".into()));
        for (rule, tally) in winners {
            let share = 100.0 * tally.cost() as f64 / cost as f64;
            let (turns, steps) = (count(tally.turns, "turn"), count(tally.steps as usize, "step"));
            lines.push(format!("{share:>5.0}%  {}  ({turns}, {steps})", name(rule)));
            let (why, remedy) = self.cause(rule, tally);
            lines.push(format!("        because {why}"));
            lines.extend(remedy.map(|remedy| format!("        help: {remedy}")));
        }
        lines
    }

    /// Why most of the turns of `rule` were needed, and a remedy if there is one.
    fn cause(&self, rule: Option<&Rule>, tally: &Tally) -> (String, Option<&'static str>) {
        let folded = &self.subject.plan.folded;
        let (unread_turns, mode) = tally.unread;
        let of_mode = folded.unread[mode].filter(|_| 2 * unread_turns > tally.turns);
        let of_rule = rule.and_then(|rule| folded.redone.iter().find(|it| it.0.span == rule.span));
        if tally.steps > STEPS_PER_BYTE * tally.bytes {
            (causes::READS_IN_VAIN.0.into(), Some(causes::READS_IN_VAIN.1))
        } else if let Some(why) = of_mode.and_then(causes::of_mode) {
            (format!("{why} (`{}`)", self.subject.plan.options.modes[mode].name), None)
        } else if let Some(&(_, cause)) = of_rule {
            let (why, remedy) = causes::of_rule(cause);
            (why.into(), remedy)
        } else {
            (causes::NO_ANSWER.into(), None)
        }
    }
}
