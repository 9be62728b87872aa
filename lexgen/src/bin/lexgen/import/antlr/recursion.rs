//! The recursive rules that a Tokens file can say: loops, and nested brackets.

use super::characters::Set;
use super::expression::{Expression, Times};
use super::syntax::Rule;

/// `A : x A | y` as `x* y`, if the rule's name is needed only at its end.
pub fn as_loop(rule: &Rule, body: &Expression) -> Option<Expression> {
    let call = Expression::Call(rule.name.clone());
    let acts_alike =
        rule.alternatives.iter().all(|it| it.commands == rule.alternatives[0].commands);
    let has_eof = || body.has(&|part| *part == Expression::Eof);
    if !body.has(&|part| *part == call) || !acts_alike || body.is_lazy() || has_eof() {
        return None;
    }
    let body = simplify_loops(body, &call);
    is_only_last(&body, &call).then(|| {
        Expression::sequence([
            body.leading_to(&call).repeat(Times::Any, false),
            body.without(&call),
        ])
    })
}

/// Rewrites the loops of `A : x (A | .)* z` as `.*`, and of `A : x (y A)*` as `(y A)?`.
fn simplify_loops(body: &Expression, call: &Expression) -> Expression {
    let Expression::Sequence(parts) = body else { return body.clone() };
    let any = Expression::Set(Set::all());
    Expression::sequence(parts.iter().enumerate().map(|(place, part)| {
        let Expression::Repeat { body, times: Times::Any, .. } = part else { return part.clone() };
        match &**body {
            Expression::Choice(branches) if branches.contains(&any) => {
                any.clone().repeat(Times::Any, false)
            }
            Expression::Sequence(inner)
                if place + 1 == parts.len() && inner.last() == Some(call) =>
            {
                body.clone().repeat(Times::Optional, false)
            }
            _ => part.clone(),
        }
    }))
}

fn is_only_last(expression: &Expression, call: &Expression) -> bool {
    let lacks = |part: &Expression| !part.has(&|inner| inner == call);
    match expression {
        Expression::Sequence(parts) => parts
            .split_last()
            .is_none_or(|(last, rest)| rest.iter().all(lacks) && is_only_last(last, call)),
        Expression::Repeat { body, times: Times::Any | Times::Some, .. } => lacks(body),
        _ => expression.children().iter().all(|child| is_only_last(child, call)),
    }
}

/// A rule of the shape `opener (itself | text)* closer`.
pub struct Nest {
    pub opener: Expression,
    pub closer: String,
    /// Whether the text is any character but the two brackets, so that there is one way to read it.
    pub is_plain: bool,
}

pub fn as_nest(name: &str, expression: &Expression) -> Option<Nest> {
    let (mut name, mut expression) = (name, expression);
    while let Expression::Fragment(fragment) = expression {
        (name, expression) = (&fragment.name, &fragment.body);
    }
    let Expression::Sequence(parts) = expression else { return None };
    let first = parts.iter().position(|part| part.as_row().is_none())?;
    let last = parts.iter().rposition(|part| part.as_row().is_none())?;
    let [opener, closer] =
        [&parts[..first], &parts[last + 1..]].map(|it| Expression::sequence(it.to_vec()));
    let text =
        |side: &Expression| side.as_row()?.into_iter().map(Set::only).collect::<Option<String>>();
    let (open, close) = (text(&opener)?, text(&closer)?);
    let call = Expression::Call(name.to_owned());
    if open.is_empty() || close.is_empty() || open == close || !expression.has(&|it| *it == call) {
        return None;
    }
    let brackets: Vec<_> = open.chars().chain(close.chars()).collect();
    let is_plain = first == last && is_plain_inside(&parts[first], &call, &brackets);
    Some(Nest { opener, closer: close, is_plain })
}

fn is_plain_inside(inside: &Expression, call: &Expression, brackets: &[char]) -> bool {
    let Expression::Repeat { body, times: Times::Any, .. } = inside.unwrapped() else {
        return false;
    };
    let text = match body.unwrapped() {
        Expression::Choice(branches) => match &branches[..] {
            [one, other] | [other, one] if one == call => other.unwrapped(),
            _ => return false,
        },
        _ => return false,
    };
    let text = match text {
        Expression::Repeat { body, times: Times::Some, .. } => body.unwrapped(),
        single => single,
    };
    let sets: Vec<_> = brackets.iter().map(|&c| Set::range(c.into(), c.into(), false)).collect();
    brackets.len() == 2 && *text == Expression::Set(Set::union(&Vec::from_iter(&sets)).negated())
}
