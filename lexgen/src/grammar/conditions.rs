//! When a rule may match.

use std::collections::BTreeSet;

use super::actions::repeated;
use super::rules::{Builder, check_matches};
use super::{Conditions, HookId, KindId, KindTest, LookAhead, Spelling};
use crate::diagnostics::{Diagnostic, Span};
use crate::spec::{Condition, NOTHING, Name, Spanned, SpellingSyntax, Test};

/// A [`Test`] with its names looked up, so that two can be compared. `not` is kept apart from it.
#[derive(PartialEq)]
enum Question {
    After(KindTest),
    Inside(KindTest),
    Before(Vec<Spelling>),
    AtStart,
    AtLineStart,
    AtEnd,
    AtTokenEnd,
    AtNewLine,
    First,
    If(HookId),
}

/// A question and the answer that a rule wants.
struct Demand {
    question: Question,
    wanted: bool,
    span: Span,
}

impl Builder<'_, '_> {
    /// The conditions of a line, or `None` if a fault has been reported.
    pub fn conditions(&mut self, written: &[Spanned<Condition>]) -> Option<Conditions> {
        let demands: Vec<_> = written.iter().map(|condition| self.demand(condition)).collect();
        let demands: Vec<Demand> = demands.into_iter().collect::<Option<_>>()?;
        for (index, later) in demands.iter().enumerate() {
            self.report.check(
                demands[..index].iter().try_for_each(|earlier| check_pair(earlier, later)),
            )?;
        }
        let mut all = Conditions::default();
        for Demand { question, wanted, span } in demands {
            let negated = !wanted;
            match question {
                Question::After(test) => all.after.push(KindTest { negated, ..test }),
                Question::Inside(test) => all.inside.push(KindTest { negated, ..test }),
                Question::Before(spellings) => {
                    all.before.push(LookAhead { negated, spellings, span })
                }
                Question::AtStart => all.at_start = Some(wanted),
                Question::AtLineStart => all.at_line_start = Some(wanted),
                Question::AtEnd => all.at_end = Some(wanted),
                Question::AtTokenEnd => all.at_token_end = Some(wanted),
                Question::AtNewLine => all.at_new_line = Some(wanted),
                Question::First => all.first = true,
                Question::If(hook) => all.hooks.push(hook),
            }
        }
        Some(all)
    }

    fn demand(&mut self, condition: &Spanned<Condition>) -> Option<Demand> {
        let question = match &condition.value.test {
            Test::After(names) => Question::After(self.kind_test(names, false)?),
            Test::Inside(names) => Question::Inside(self.kind_test(names, true)?),
            Test::Before(choices) => Question::Before(self.look_ahead(choices)?),
            Test::AtStart => Question::AtStart,
            Test::AtLineStart => Question::AtLineStart,
            Test::AtEnd => Question::AtEnd,
            Test::AtTokenEnd => Question::AtTokenEnd,
            Test::AtNewLine => Question::AtNewLine,
            Test::First => Question::First,
            Test::If(hook) => {
                Question::If(self.report.check(self.hooks.mention(hook, super::HookRole::Test))?)
            }
        };
        Some(Demand { question, wanted: !condition.value.negated, span: condition.span })
    }

    fn kind_test(&mut self, names: &[Name], only_openers: bool) -> Option<KindTest> {
        let openers = self.scope.openers.as_ref().filter(|_| only_openers);
        let mut test = KindTest { negated: false, kinds: [].into(), nothing: false };
        let mut is_whole = true;
        for name in names {
            if name.value == NOTHING {
                test.nothing = true;
            } else if let Some(kinds) = self.scope.member(name, self.report) {
                // A kind may open a bracket in only some of its sub-kinds.
                let whole = |&kind: &KindId| self.scope.kinds.list[kind].parent.unwrap_or(kind);
                let stray = openers.and_then(|openers| {
                    let opening = BTreeSet::from_iter(kinds.intersection(openers).map(whole));
                    kinds.iter().find(|kind| !opening.contains(&whole(kind)))
                });
                if let Some(&kind) = stray {
                    self.report.push(self.opens_no_bracket(kind, name));
                }
                test.kinds.extend(kinds);
            } else {
                is_whole = false;
            }
        }
        is_whole.then_some(test)
    }

    fn opens_no_bracket(&self, kind: KindId, member: &Name) -> Diagnostic {
        let name = &self.scope.kinds.list[kind].name;
        let label = if *name == member.value { "" } else { "it is in this set" };
        Diagnostic::error(format!("`{name}` opens no bracket"), member.span, label)
            .help("`inside` takes the first kind of a pair that `%brackets` lists")
    }

    /// What `written` matches, where it is no rule's own spelling.
    pub fn spelling(&mut self, written: &SpellingSyntax) -> Option<Spelling> {
        match written {
            SpellingSyntax::Literal(quoted) => self.report.check(self.captures.spelling(quoted)),
            SpellingSyntax::Pattern(pattern) => {
                self.fragments.expand(pattern, self.report).map(Spelling::Pattern)
            }
        }
    }

    fn look_ahead(&mut self, choices: &[SpellingSyntax]) -> Option<Vec<Spelling>> {
        let resolve = |choice: &SpellingSyntax| {
            let spelling = self.spelling(choice)?;
            self.report.check(check_choice(&spelling, choice.span(), choices.len()))?;
            Some(spelling)
        };
        choices.iter().map(resolve).collect::<Vec<_>>().into_iter().collect()
    }
}

/// Checks one of the `count` choices of a `before`.
fn check_choice(spelling: &Spelling, span: Span, count: usize) -> Result<(), Diagnostic> {
    match spelling {
        Spelling::Pattern(hir) => check_matches(hir, span, "`before`"),
        Spelling::Literal(literal) if literal.text.is_empty() => Err(Diagnostic::error(
            "the literal of `before` is empty",
            span,
            "any text starts with this",
        )
        .help("for the end of the input, write `at end`")),
        Spelling::Template(_) if count > 1 => {
            Err(Diagnostic::error("text with a capture must stand alone in `before`", span, "")
                .help("give it a rule of its own, or a `not before` of its own"))
        }
        _ => Ok(()),
    }
}

fn check_pair(earlier: &Demand, later: &Demand) -> Result<(), Diagnostic> {
    if earlier.question == later.question && earlier.wanted == later.wanted {
        return Err(repeated("condition", earlier.span, later.span));
    } else if earlier.question == later.question
        || rules_out(earlier, later)
        || rules_out(later, earlier)
    {
        return Err(Diagnostic::error(
            "the conditions contradict each other",
            later.span,
            "this cannot hold",
        )
        .also(earlier.span, "when this does")
        .help("all of a rule's conditions must hold; for either one, write two rules"));
    }
    Ok(())
}

/// Whether meeting `a` is sure to fail `b`.
fn rules_out(a: &Demand, b: &Demand) -> bool {
    a.wanted
        && match (&a.question, &b.question) {
            (Question::AtStart, Question::AtLineStart) => !b.wanted,
            (Question::AtEnd, Question::Before(_))
            | (Question::AtTokenEnd, Question::AtNewLine) => b.wanted,
            (Question::After(a_test), Question::After(b_test))
            | (Question::Inside(a_test), Question::Inside(b_test)) => {
                a_test.listed().all(|kind| b_test.passes(kind) != b.wanted)
            }
            _ => false,
        }
}
