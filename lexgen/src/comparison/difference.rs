//! Finds where our tokens first depart from the other lexer's.

use super::{Token, Verdict};

/// What our lexer made of a file.
#[derive(Default)]
pub struct Lexed<'a> {
    tokens: Vec<Token<'a>>,
    /// The indexes of the error tokens, in order.
    errors: Vec<usize>,
}

impl<'a> Lexed<'a> {
    /// Adds the next token.
    pub fn push(&mut self, token: Token<'a>, is_error: bool) {
        self.errors.extend(is_error.then_some(self.tokens.len()));
        self.tokens.push(token);
    }
}

/// Tells whether our token may stand for the reference's at an index, although they differ.
pub type Freedom = fn(reference: &[Token], index: usize, ours: &Token) -> bool;

/// The first thing on which two lexers disagree.
pub enum Difference<'a> {
    /// The reference rejects the file with this message, and we give no error token.
    NoError(&'a str),
    /// They give different tokens. One of them may have run out.
    Tokens {
        /// The other lexer's.
        reference: Option<&'a Token<'a>>,
        /// Our lexer's.
        ours: Option<&'a Token<'a>>,
    },
}

/// The first difference, if there is one.
pub fn find<'a>(
    reference: &'a Verdict,
    ours: &'a Lexed,
    freedom: Option<Freedom>,
) -> Option<Difference<'a>> {
    let (reference, stopped, is_rejected) = match reference {
        Verdict::Accepted(tokens) => (tokens, false, false),
        Verdict::Rejected { message, .. } if ours.errors.is_empty() => {
            return Some(Difference::NoError(message));
        }
        Verdict::Rejected { tokens, stopped, .. } => (tokens, *stopped, true),
    };
    let agree_at = |index: usize| {
        let Some((expected, found)) = reference.get(index).zip(ours.tokens.get(index)) else {
            return false;
        };
        // Lexers name bad tokens as they please, so only the span of one is compared.
        let is_bad = is_rejected && ours.errors.binary_search(&index).is_ok();
        expected == found
            || is_bad && expected.span == found.span
            || freedom.is_some_and(|allows| allows(reference, index, found))
    };
    let count = if stopped { reference.len() } else { reference.len().max(ours.tokens.len()) };
    let index = (0..count).find(|&index| !agree_at(index))?;
    Some(Difference::Tokens { reference: reference.get(index), ours: ours.tokens.get(index) })
}
