//! Quoted text, and what `'…'i` means.

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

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
