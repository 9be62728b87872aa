//! Warns of a capture that nothing repeats, and of the `{name}` that was meant to.

use super::ModeGraph;
use crate::diagnostics::{Diagnostic, Span, did_you_mean};
use crate::grammar::{CloserText, Grammar, Rule, Spelling};
use crate::spec::Quoted;

/// How many plain `{name}`s of a mode are compared with each capture that enters it.
const MAX_COMPARED: usize = 16;

/// A `{name}` in quotes that is plain text, since no capture has that name.
#[derive(Clone, Copy)]
struct PlainBraces<'g> {
    name: &'g str,
    span: Span,
}

pub fn warnings(grammar: &Grammar, modes: &ModeGraph) -> Vec<Diagnostic> {
    let mut has_template = vec![false; modes.count()];
    let mut plain = vec![Vec::new(); modes.count()];
    for rule in &grammar.rules {
        let ahead = rule.conditions.before.iter().flat_map(|ahead| &ahead.spellings);
        if ahead.chain([&rule.spelling]).any(|it| matches!(it, Spelling::Template(_))) {
            has_template[rule.mode] = true;
        } else if plain[rule.mode].len() < MAX_COMPARED {
            let quoted = grammar.written.literals.get_key_value(&rule.span);
            plain[rule.mode].extend(quoted.and_then(plain_braces));
        }
    }
    let can_repeat = modes.leading_to_own_or_inherited(&has_template);
    let warning = |rule: &Rule| {
        let name = rule.capture.as_ref()?.name.as_str();
        let closer = rule.closer.as_ref().map(|closer| &closer.text);
        let is_in_closer = matches!(closer, Some(CloserText::Template(_)));
        let is_repeated = is_in_closer || ModeGraph::entered_by(rule).any(|mode| can_repeat[mode]);
        let own = grammar.written.closers.range(rule.span..).next();
        let own =
            own.filter(|_| matches!(closer, Some(CloserText::Fixed(_)))).and_then(plain_braces);
        let entered = ModeGraph::entered_by(rule).flat_map(|mode| modes.with_ancestors(mode));
        let mut candidates = own.iter().chain(entered.flat_map(|mode| &plain[mode]));
        let near = candidates.clone().find(|it| did_you_mean(it.name, [name]).is_some());
        match near.or_else(|| candidates.next().filter(|_| !is_repeated)) {
            Some(&braces) => Some(misnamed(braces, name, rule)),
            None => (!is_repeated).then(|| unrepeated(name, rule)),
        }
    };
    grammar.rules.iter().filter_map(warning).collect()
}

fn plain_braces<'g>((&span, quoted): (&Span, &'g Quoted)) -> Option<PlainBraces<'g>> {
    let braces = quoted.braces.first()?;
    Some(PlainBraces { name: &quoted.literal.text[braces.start + 1..braces.end - 1], span })
}

fn misnamed(PlainBraces { name, span }: PlainBraces, capture: &str, rule: &Rule) -> Diagnostic {
    let message = format!("`{{{name}}}` does not repeat the capture `{capture}`");
    Diagnostic::warning(message, span, format!("this waits for the very text \"{{{name}}}\""))
        .also(rule.span, format!("this captures `{capture}`"))
        .help(format!("write `{{{capture}}}`"))
}

fn unrepeated(name: &str, rule: &Rule) -> Diagnostic {
    let place =
        if rule.closer.is_some() { "the closer" } else { "a literal of the mode it enters" };
    Diagnostic::warning(format!("nothing repeats the capture `{name}`"), rule.span, "")
        .help(format!("write `{{{name}}}` in {place}, or take the name off the group"))
}
