//! Carries out `%remove`.

use super::{Item, Name, RuleSyntax, SpellingSyntax};
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::limits::REMOVALS;

/// Takes from each rule the spellings that a later `%remove` in its mode names.
pub fn apply(items: &mut [Item], report: &mut Report) {
    let places = items.iter().enumerate().filter(|(_, item)| matches!(item, Item::Remove { .. }));
    let places = Vec::from_iter(places.map(|(place, _)| place));
    let modes = if places.is_empty() { Vec::new() } else { modes(items) };
    for (count, place) in places.into_iter().enumerate() {
        let (above, rest) = items.split_at_mut(place);
        let Item::Remove { span, kind, spellings } = &rest[0] else { continue };
        if count == REMOVALS {
            let message = format!("more than {REMOVALS} `%remove` lines");
            return report.push(Diagnostic::error(message, *span, "").help("include less"));
        }
        let own = above.iter_mut().zip(&modes).filter(|(_, mode)| **mode == modes[place]);
        let mut rules = Vec::from_iter(own.filter_map(|(item, _)| rule_of(item, kind.as_ref())));
        if spellings.is_empty() {
            report.check(remove(&mut rules, None, *span));
        }
        for spelling in spellings {
            report.check(remove(&mut rules, Some(spelling), spelling.span()));
        }
    }
}

/// For each item, the name of the mode that it is in.
fn modes(items: &[Item]) -> Vec<String> {
    let (mut mode, mut includers) = ("main", Vec::new());
    let mut modes = Vec::new();
    for item in items {
        match item {
            Item::Mode { name, .. } => mode = &name.value,
            Item::Include(_) => includers.push(mode),
            Item::EndOfInclude => mode = includers.pop().unwrap_or("main"),
            _ => {}
        }
        modes.push(mode.to_owned());
    }
    modes
}

/// The rule on a line, if it is of `wanted` or of a sub-kind of that. With no kind, any will do.
fn rule_of<'a>(item: &'a mut Item, wanted: Option<&Name>) -> Option<&'a mut RuleSyntax> {
    let (name, rule) = match item {
        Item::Kind { name, rule, .. } => (name.value.as_str(), rule.as_mut()?),
        Item::Skip(rule) => ("", rule),
        _ => return None,
    };
    let is_named =
        |wanted: &Name| name == wanted.value || name.split('.').next() == Some(&wanted.value);
    wanted.is_none_or(is_named).then_some(rule)
}

fn remove(
    rules: &mut [&mut RuleSyntax],
    wanted: Option<&SpellingSyntax>,
    span: Span,
) -> Result<(), Diagnostic> {
    let is_wanted = |it: &mut SpellingSyntax| wanted.is_none_or(|wanted| are_alike(it, wanted));
    let removed = rules.iter_mut().map(|rule| rule.spellings.extract_if(.., is_wanted).count());
    if removed.sum::<usize>() > 0 {
        return Ok(());
    }
    Err(Diagnostic::error("there is no such rule to remove", span, "").help(
        "it must stand above this line, in the same mode, with a pattern written the same way",
    ))
}

fn are_alike(one: &SpellingSyntax, other: &SpellingSyntax) -> bool {
    use SpellingSyntax::{Literal, Pattern};
    match (one, other) {
        (Literal(one), Literal(other)) => one.value.literal == other.value.literal,
        (Pattern(one), Pattern(other)) => one.text == other.text,
        _ => false,
    }
}
