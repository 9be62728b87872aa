//! Warns of `'a'..'z'`, which other tools read as a range and lexgen as an opener and a closer.

use crate::diagnostics::Diagnostic;
use crate::grammar::{Closer, CloserText, Grammar, Rule, Spelling};

pub fn warnings(grammar: &Grammar) -> impl Iterator<Item = Diagnostic> {
    grammar.rules.iter().filter_map(|rule| {
        let (low, high) = ends(rule)?;
        let message = format!("this token runs from `{low}` to the next `{high}`");
        let help = format!("for a range, write `/[{low}-{high}]/`");
        Some(Diagnostic::warning(message, rule.span, "`..` does not make a range").help(help))
    })
}

/// The opener and the closer, if they look like the ends of a range of digits or letters.
fn ends(rule: &Rule) -> Option<(char, char)> {
    let Spelling::Literal(opener) = &rule.spelling else { return None };
    let Some(Closer { text: CloserText::Fixed(closer), .. }) = &rule.closer else { return None };
    let (low, high) = (opener.text.parse().ok()?, closer.parse().ok()?);
    let sorts = ['0'..='9', 'a'..='z', 'A'..='Z'];
    let is_range = low < high && sorts.iter().any(|it| it.contains(&low) && it.contains(&high));
    is_range.then_some((low, high))
}
