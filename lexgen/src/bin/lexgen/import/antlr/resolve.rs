//! Ties each name in a rule to the rule that it names, within the limits on a pattern.

use std::collections::HashMap;
use std::rc::Rc;

use lexgen::internals::diagnostics::Diagnostic;
use lexgen::internals::limits::{PATTERN_DEPTH, PATTERN_PARTS};

use super::expression::{Expression, Fragment};
use super::recursion;
use super::syntax::Rule;

/// Resolves the names in `rules`, and returns each rule as a fragment.
pub fn resolve(rules: &mut [Rule]) -> Result<Vec<Rc<Fragment>>, Diagnostic> {
    let mut resolver = Resolver { rules, places: HashMap::new(), done: HashMap::new(), parts: 0 };
    for (place, rule) in rules.iter().enumerate() {
        if let Some(first) = resolver.places.insert(&rule.name, place) {
            return Err(Diagnostic::error(format!("`{}` has two rules", rule.name), rule.span, "")
                .also(rules[first].span, "the first"));
        }
    }
    let resolved = (0..rules.len()).map(|place| resolver.rule(place, 0).map(Option::unwrap));
    let resolved: Vec<_> = resolved.collect::<Result<_, _>>()?;
    for (rule, resolved) in rules.iter_mut().zip(&resolved) {
        for (alternative, expression) in rule.alternatives.iter_mut().zip(&resolved.alternatives) {
            alternative.expression = expression.clone();
        }
    }
    Ok(resolved.iter().map(|it| it.whole.clone()).collect())
}

struct Resolved {
    whole: Rc<Fragment>,
    alternatives: Vec<Expression>,
}

struct Resolver<'r> {
    rules: &'r [Rule],
    places: HashMap<&'r str, usize>,
    /// `None` while the rule is being resolved.
    done: HashMap<usize, Option<Rc<Resolved>>>,
    /// The size of all rules so far, with fragments substituted.
    parts: usize,
}

impl Resolver<'_> {
    /// `None` for a recursive use.
    fn rule(&mut self, place: usize, depth: usize) -> Result<Option<Rc<Resolved>>, Diagnostic> {
        if let Some(known) = self.done.get(&place) {
            return Ok(known.clone());
        }
        self.done.insert(place, None);
        let rule = &self.rules[place];
        let mut alternatives = Vec::new();
        for alternative in &rule.alternatives {
            let expression = self.expression(&alternative.expression, rule, depth + 1)?;
            self.measure(&expression, rule, 1)?;
            alternatives.push(expression);
        }
        let mut body = Expression::choice(alternatives.clone());
        let looped = recursion::as_loop(rule, &body);
        let is_reordered = looped.is_some();
        if let Some(looped) = looped {
            self.measure(&looped, rule, 1)?;
            alternatives.fill(Expression::NEVER);
            alternatives[0] = looped.clone();
            body = looped;
        }
        let whole = Rc::new(Fragment { name: rule.name.clone(), body, is_reordered });
        let resolved = Some(Rc::new(Resolved { whole, alternatives }));
        self.done.insert(place, resolved.clone());
        Ok(resolved)
    }

    fn expression(
        &mut self,
        expression: &Expression,
        rule: &Rule,
        depth: usize,
    ) -> Result<Expression, Diagnostic> {
        check_depth(rule, depth)?;
        let Expression::Call(name) = expression else {
            let children = expression.children().iter();
            let children = children.map(|child| self.expression(child, rule, depth + 1));
            let mut children = children.collect::<Result<Vec<_>, _>>()?.into_iter();
            return Ok(expression.map(|_| children.next().expect("one for each child")));
        };
        let Some(&place) = self.places.get(name.as_str()) else {
            return Err(Diagnostic::error(format!("no rule is called `{name}`"), rule.span, "")
                .help("if another grammar imports this one, import that"));
        };
        Ok(match self.rule(place, depth)? {
            None => expression.clone(),
            Some(named) if [Expression::EMPTY, Expression::NEVER].contains(&named.whole.body) => {
                named.whole.body.clone()
            }
            Some(named) => Expression::Fragment(named.whole.clone()),
        })
    }

    fn measure(&mut self, part: &Expression, rule: &Rule, depth: usize) -> Result<(), Diagnostic> {
        check_depth(rule, depth)?;
        self.parts += 1;
        if self.parts > PATTERN_PARTS {
            let message = format!("the rules have more than {PATTERN_PARTS} parts");
            return Err(Diagnostic::error(message, rule.span, "with fragments substituted"));
        }
        part.children().iter().try_for_each(|child| self.measure(child, rule, depth + 1))
    }
}

fn check_depth(rule: &Rule, depth: usize) -> Result<(), Diagnostic> {
    if depth <= PATTERN_DEPTH {
        return Ok(());
    }
    let message = format!("rules are nested more than {PATTERN_DEPTH} deep");
    Err(Diagnostic::error(message, rule.span, "with fragments substituted"))
}
