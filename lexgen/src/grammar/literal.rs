//! Quoted text, and what `'…'i` means.

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::{Rule, Spelling};
use crate::diagnostics::Diagnostic;
use crate::limits::LITERAL_CHARACTERS;

/// Quoted text with its escapes decoded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    /// The text as written.
    pub text: String,
    /// Whether it matches in any letter case.
    pub any_case: bool,
}

impl Literal {
    /// For each character of the text, the characters that match it, in code point order.
    pub fn letters(&self) -> impl Iterator<Item = Vec<char>> + '_ {
        self.text.chars().map(|c| if self.any_case { cases(c) } else { vec![c] })
    }
}

/// Unicode's simple case folding, but never across ASCII's edge: the Kelvin sign is no `k`.
fn cases(c: char) -> Vec<char> {
    if c.is_ascii_alphabetic() {
        return vec![c.to_ascii_uppercase(), c.to_ascii_lowercase()];
    }
    let mut class = ClassUnicode::new([ClassUnicodeRange::new(c, c)]);
    class.case_fold_simple();
    let all = class.iter().flat_map(|range| range.start()..=range.end());
    all.filter(|other| other.is_ascii() == c.is_ascii()).collect()
}

/// Fails at the rule whose literals pass [`LITERAL_CHARACTERS`].
pub(super) fn check_total(rules: &[Rule]) -> Result<(), Diagnostic> {
    let mut total = 0;
    for rule in rules {
        let look_aheads = rule.conditions.before.iter().flat_map(|ahead| &ahead.spellings);
        for spelling in look_aheads.chain([&rule.spelling]) {
            if let Spelling::Literal(literal) = spelling {
                total += literal.text.chars().count();
            }
        }
        if total > LITERAL_CHARACTERS {
            let message = format!("the literals have more than {LITERAL_CHARACTERS} characters");
            return Err(Diagnostic::error(message, rule.span, "this rule passes the limit")
                .help("match them with one pattern, and look its text up in your own code"));
        }
    }
    Ok(())
}
