//! Keeps ANTLR's winner of each tie in a mode.
//!
//! There a rule that reads `EOF` wins, and then the earlier rule. Patterns rank the same way here,
//! but a literal beats them all. So a literal that should lose a tie is written as a pattern.

use std::collections::{BTreeSet, HashMap};

use lexgen::internals::grammar::Literal;

use super::characters::Set;
use super::expression::{Expression, Times};
use super::lines::{Entry, Form};
use super::notation;

pub fn settle(entries: &mut [Entry]) {
    check_openers(entries);
    let mut rivals = Rivals::default();
    for line in entries.iter().flat_map(|entry| &entry.lines) {
        if matches!(line.form, Form::AtEnd { .. }) {
            rivals.at_end.extend(line.spellings.iter().map(|it| it.expression.clone()));
        }
    }
    for Entry { rule, lines, notes, .. } in entries {
        for line in lines.iter_mut().filter(|line| matches!(line.form, Form::Plain)) {
            line.spellings.retain_mut(|spelling| {
                if let Some(literal) = &spelling.literal {
                    let letters: Vec<_> = literal.letters().collect();
                    if let Some(winner) = rivals.sure_winner(literal, &letters) {
                        let text = notation::literal(literal);
                        notes.push(format!(
                            "# {text} never matches, since {winner} takes it first."
                        ));
                        return false;
                    }
                    let is_beaten = rivals.may_beat(literal, &letters);
                    rivals
                        .literals
                        .entry(key(literal))
                        .or_default()
                        .push((literal.clone(), &rule.name));
                    spelling.literal.take_if(|_| is_beaten);
                } else {
                    rivals.patterns.push((spelling.expression.clone(), &rule.name));
                }
                true
            });
        }
        lines.retain(|line| !line.spellings.is_empty());
    }
}

/// What beats the next rule in a tie.
#[derive(Default)]
struct Rivals<'g> {
    literals: HashMap<String, Vec<(Literal, &'g str)>>,
    patterns: Vec<(Expression, &'g str)>,
    at_end: Vec<Expression>,
}

/// The same for any two literals that may share a text.
fn key(literal: &Literal) -> String {
    Literal { any_case: true, ..literal.clone() }.letters().map(|cases| cases[0]).collect()
}

impl Rivals<'_> {
    /// A rule that is known to match every text of `literal`.
    fn sure_winner(&self, literal: &Literal, letters: &[Vec<char>]) -> Option<&str> {
        let mut alike = self.literals.get(&key(literal)).into_iter().flatten();
        let by_literal = alike.find(|(other, _)| other.any_case || other == literal);
        let covers = |set: &Set, cases: &[char]| cases.iter().all(|&c| set.contains(c));
        let by_pattern =
            || self.patterns.iter().find(|(it, _)| matches(it, letters, covers) && !it.is_lazy());
        by_literal.map(|it| it.1).or_else(|| by_pattern().map(|it| it.1))
    }

    fn may_beat(&self, literal: &Literal, letters: &[Vec<char>]) -> bool {
        let meets = |set: &Set, cases: &[char]| cases.iter().any(|&c| set.contains(c));
        let mut patterns = self.patterns.iter().map(|it| &it.0).chain(&self.at_end);
        literal.any_case && self.literals.contains_key(&key(literal))
            || patterns.any(|pattern| matches(pattern, letters, meets))
    }
}

type Fits = fn(&Set, &[char]) -> bool;

fn matches(expression: &Expression, letters: &[Vec<char>], fits: Fits) -> bool {
    ends(expression, letters, fits, BTreeSet::from([0])).contains(&letters.len())
}

/// The places in `letters` where a greedy match from one of `starts` can end.
fn ends(
    expression: &Expression,
    letters: &[Vec<char>],
    fits: Fits,
    starts: BTreeSet<usize>,
) -> BTreeSet<usize> {
    let after = |starts, part| ends(part, letters, fits, starts);
    match expression {
        _ if starts.is_empty() => starts,
        Expression::Set(set) => {
            let is_read = |&at: &usize| letters.get(at).is_some_and(|cases| fits(set, cases));
            starts.into_iter().filter(is_read).map(|at| at + 1).collect()
        }
        Expression::Sequence(_) | Expression::Fragment(_) => {
            expression.children().iter().fold(starts, after)
        }
        Expression::Repeat { body, times, .. } => {
            let mut all = if *times == Times::Some { BTreeSet::new() } else { starts.clone() };
            let mut newest = starts;
            while !newest.is_empty() {
                newest = after(newest, body);
                newest.retain(|&end| all.insert(end) && *times != Times::Optional);
            }
            all
        }
        _ => {
            expression.children().iter().flat_map(|branch| after(starts.clone(), branch)).collect()
        }
    }
}

/// A delimited token competes by its opener and never backs off, so it must have no rival.
fn check_openers(entries: &mut [Entry]) {
    for place in 0..entries.len() {
        let Some(line) =
            entries[place].lines.iter().find(|it| matches!(it.form, Form::Nested { .. }))
        else {
            continue;
        };
        let first = line.spellings[0].literal.as_ref().and_then(|it| it.text.chars().next());
        let spellings = entries.iter().flat_map(|entry| &entry.lines).flat_map(|it| &it.spellings);
        let mut starters =
            spellings.filter(|it| first.is_some_and(|c| may_start(&it.expression, c)));
        if entries[place].marks.is_empty() && starters.nth(1).is_some() {
            let message = "another rule starts as this one does, and ANTLR may choose that one";
            entries[place].mark(message, "keep it if the opener always starts this token");
        }
    }
}

fn may_start(expression: &Expression, c: char) -> bool {
    match expression {
        Expression::Set(set) => set.contains(c),
        Expression::Sequence(parts) => {
            let optional = parts.iter().take_while(|part| part.matches_empty()).count();
            parts.iter().take(optional + 1).any(|part| may_start(part, c))
        }
        _ => expression.children().iter().any(|child| may_start(child, c)),
    }
}
