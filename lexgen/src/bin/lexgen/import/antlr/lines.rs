//! Turns each rule into lines of a Tokens file, with no regard yet to the other rules.

use std::rc::Rc;

use lexgen::internals::diagnostics::Diagnostic;
use lexgen::internals::grammar::Literal;

use super::effect::{Effect, Names};
use super::expression::{Expression, Fragment};
use super::syntax::Rule;
use super::{laziness, notation, recursion};

/// A rule and what it becomes.
pub struct Entry<'g> {
    pub rule: &'g Rule,
    pub fragment: Rc<Fragment>,
    /// The mode's name in the Tokens file.
    pub mode: &'g str,
    pub lines: Vec<Line>,
    /// The effect of matching no text, if it can.
    pub empty: Option<Effect>,
    /// The effect of matching nothing but `EOF`, if it can.
    pub only_eof: Option<Effect>,
    /// Comments on what was changed.
    pub notes: Vec<String>,
    pub marks: Vec<Diagnostic>,
}

pub struct Line {
    pub spellings: Vec<Spelling>,
    pub form: Form,
    pub effect: Effect,
}

pub enum Form {
    Plain,
    AtEnd {
        exception: Expression,
    },
    Nested {
        closer: String,
    },
    /// `''` with no condition.
    Fallback,
    /// `''`, where that is the whole input.
    EmptyInput,
}

pub struct Spelling {
    pub expression: Expression,
    /// `None` if it is written as a pattern.
    pub literal: Option<Literal>,
}

impl<'g> Entry<'g> {
    pub fn new(rule: &'g Rule, fragment: Rc<Fragment>, names: &'g Names) -> Self {
        let mut entry = Self {
            rule,
            fragment,
            mode: &names.modes[&rule.mode[..]],
            lines: Vec::new(),
            empty: None,
            only_eof: None,
            notes: Vec::new(),
            marks: rule.marks.clone(),
        };
        if !rule.is_fragment {
            entry.add_alternatives(names);
        }
        entry
    }

    pub fn mark(&mut self, message: &str, help: &str) {
        self.marks.push(Diagnostic::warning(message, self.rule.span, "").help(help));
    }

    fn add_alternatives(&mut self, names: &Names) {
        let groups =
            Vec::from_iter(self.rule.alternatives.chunk_by(|a, b| a.commands == b.commands));
        if groups.len() > 1 && self.fragment.body.is_lazy() {
            let message = "a non-greedy loop may yield to an alternative with other commands";
            self.mark(message, "check that no alternative matches the start of another");
        }
        for group in groups {
            let mut faults = Vec::new();
            let effect = names.effect(self.rule, &group[0].commands, &mut faults);
            for fault in faults {
                self.mark(&fault, "give the rules the kinds and actions that are meant");
            }
            let body = Expression::choice(group.iter().map(|it| it.expression.clone()));
            if body.is_recursive() {
                self.add_recursive(&body, &effect)
            } else {
                self.add(&body, &effect)
            }
        }
    }

    fn add_recursive(&mut self, body: &Expression, effect: &Effect) {
        let Some(nest) = recursion::as_nest(&self.rule.name, body) else {
            let help = "write the nesting as a mode that pushes itself, with `more`";
            self.mark("the rule is recursive, and its nesting is left out", help);
            let flat = |new: &_| body.replace(&|part| matches!(part, Expression::Call(_)), new);
            let outer = Some(flat(&Expression::NEVER)).filter(|it| *it != Expression::NEVER);
            return self.add(&outer.unwrap_or_else(|| flat(&Expression::EMPTY)), effect);
        };
        if !nest.is_plain {
            let message = "`nested` only counts openers and closers, where ANTLR may back off";
            self.mark(
                message,
                "keep it if every opener must be closed and any text may lie between",
            );
        }
        self.add_line(vec![nest.opener], Form::Nested { closer: nest.closer }, effect);
    }

    fn add(&mut self, body: &Expression, effect: &Effect) {
        let plain = body.without(&Expression::Eof);
        let ending = body.leading_to(&Expression::Eof).greedy();
        for (slot, part) in [(&mut self.empty, &plain), (&mut self.only_eof, &ending)] {
            if part.matches_empty() {
                slot.get_or_insert_with(|| effect.clone());
            }
        }
        let (plain, ending) = (plain.non_empty(), ending.non_empty());
        let (spellings, exception) =
            (laziness::spellings(body, &plain), laziness::exception(body, &ending));
        if spellings.is_none() || exception.is_none() {
            let message = "a lazy pattern may stop elsewhere than this non-greedy loop does";
            self.mark(message, "say what the loop must not pass, with a class or `except`");
        }
        self.add_line(spellings.unwrap_or_else(|| plain.into_branches()), Form::Plain, effect);
        let exception = exception.unwrap_or(Expression::NEVER);
        self.add_line(ending.into_branches(), Form::AtEnd { exception }, effect);
    }

    fn add_line(&mut self, expressions: Vec<Expression>, form: Form, effect: &Effect) {
        // Among rules that read `EOF` only order counts, so none may rank as a literal.
        let may_be_literal = !matches!(form, Form::AtEnd { .. });
        let spell = |expression| Spelling {
            literal: notation::as_literal(&expression).filter(|_| may_be_literal),
            expression,
        };
        if !expressions.is_empty() {
            let spellings = expressions.into_iter().map(spell).collect();
            self.lines.push(Line { spellings, form, effect: effect.clone() });
        }
    }
}
