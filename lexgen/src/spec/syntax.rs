//! What a Tokens file says, before any name is looked up.

use std::collections::BTreeMap;

use crate::diagnostics::Span;
use crate::grammar::Literal;

/// A Tokens file with its includes pasted in.
#[derive(Debug, Default)]
pub struct Spec {
    /// The index of the outermost file.
    pub root: usize,
    /// The lines that declare something, in order.
    pub items: Vec<Item>,
    /// Set when a fault may have cost a definition, so a name that seems unknown may not be.
    pub has_gaps: bool,
    /// For each included file, the `%include` that brought it in.
    pub included_at: BTreeMap<usize, Span>,
}

impl Spec {
    /// A key that sorts places as if every include were pasted in.
    pub fn position(&self, span: Span) -> Vec<usize> {
        let chain = std::iter::successors(Some(&span), |span| self.included_at.get(&span.file));
        let mut offsets: Vec<usize> = chain.map(|span| span.start).collect();
        offsets.reverse();
        offsets
    }
}

/// One line. A faulty line keeps the name that it declares, so that uses of it raise no error.
#[derive(Debug)]
pub enum Item {
    /// `NAME`, with or without a rule.
    Kind { name: Spanned<String>, comment: Vec<String>, rule: Option<RuleSyntax> },
    /// `%skip` and a rule.
    Skip(RuleSyntax),
    /// `%let name /pattern/`; the pattern is `None` if the line is faulty.
    Let { name: Spanned<String>, pattern: Option<Pattern> },
    /// `%error NAME`.
    ErrorKind(Spanned<String>),
    /// `%bom keep`.
    KeepBom,
    /// `%include "path"`. The included file's items follow it.
    Include(Spanned<String>),
}

/// What follows a kind's name or `%skip`: `spelling | spelling -> action, action`.
#[derive(Debug)]
pub struct RuleSyntax {
    /// At least one.
    pub spellings: Vec<SpellingSyntax>,
    /// They apply to every spelling on the line.
    pub actions: Vec<Spanned<Action>>,
}

/// One way to write a token.
#[derive(Debug)]
pub enum SpellingSyntax {
    Literal(Spanned<Literal>),
    Pattern(Pattern),
}

/// What a rule does with its match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Skip,
    Hidden,
}

/// A pattern whose end and fragments have been found, but which is not yet parsed.
#[derive(Debug)]
pub struct Pattern {
    /// The text between the slashes.
    pub text: String,
    /// The whole pattern, slashes included.
    pub span: Span,
    /// Each `{name}` that stands for a fragment, in order. The span includes the braces.
    pub uses: Vec<Spanned<String>>,
    /// Each `{name}` inside a class, where it is only so many characters.
    pub in_classes: Vec<Spanned<String>>,
}

impl Pattern {
    /// Where `text` begins in its file.
    pub fn text_start(&self) -> usize {
        self.span.start + 1
    }
}

/// A value and where it is written.
#[derive(Clone, Debug)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}
