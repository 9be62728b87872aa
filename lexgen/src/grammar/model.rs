//! The types that every later pass reads.

use regex_syntax::hir::Hir;

use super::Literal;
use crate::diagnostics::Span;

/// A kind's number, which is its index in [`Grammar::kinds`].
pub type KindId = usize;

/// Everything that a Tokens file and its includes declare.
#[derive(Clone, Debug)]
pub struct Grammar {
    /// The kinds, in numeric order.
    pub kinds: Vec<Kind>,
    /// One rule for each spelling, in file order.
    pub rules: Vec<Rule>,
    /// Present when the file has a pattern, and so gives a whole lexer.
    pub lexer: Option<LexerOptions>,
}

/// What only a whole lexer needs.
#[derive(Clone, Debug)]
pub struct LexerOptions {
    /// The kind given to text that no rule matches.
    pub error_kind: KindId,
    /// Whether a leading byte order mark is lexed like any other character.
    pub keep_bom: bool,
}

/// One variant of the token enum.
#[derive(Clone, Debug)]
pub struct Kind {
    /// The name as in the file: `LPAR`.
    pub name: String,
    /// The variant's name, a valid and unique identifier: `Lpar`.
    pub rust_name: String,
    /// The lines of the comment that describes it, without their `#`.
    pub comment: Vec<String>,
    /// Where it is first named; `None` for an error kind that lexgen added.
    pub span: Option<Span>,
}

/// One way to match text.
#[derive(Clone, Debug)]
pub struct Rule {
    /// `None` for `%skip`.
    pub kind: Option<KindId>,
    /// What it matches.
    pub spelling: Spelling,
    /// Who sees the match.
    pub channel: Channel,
    /// Where the spelling is written.
    pub span: Span,
}

/// The text that a rule matches.
#[derive(Clone, Debug)]
pub enum Spelling {
    /// Quoted text.
    Literal(Literal),
    /// A pattern with its fragments substituted. It has no anchors and matches only UTF-8.
    Pattern(Hir),
}

/// Who sees a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    /// Always yielded.
    Visible,
    /// Yielded only on request.
    Hidden,
    /// Never yielded.
    Skipped,
}
