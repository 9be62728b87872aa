//! What a Tokens file says, before any name is looked up.

use std::collections::BTreeMap;
use std::ops::Range;

use lexgen_runtime::tables::Encoding;

use super::{Lint, TestCase};
use crate::diagnostics::Span;
use crate::grammar::{Count, Literal};

/// A Tokens file with its includes pasted in.
#[derive(Debug, Default)]
pub struct Spec {
    /// The index of the outermost file.
    pub root: usize,
    /// The lines that declare something, in order.
    pub items: Vec<Item>,
    /// Set when a fault may have cost a definition, so a name that seems unknown may not be.
    pub has_gaps: bool,
    /// Each warning that an `%allow` names, with the line below it.
    pub allowed: Vec<(Lint, Span)>,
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
    /// `%include "path"`. The included file's items follow it, up to an [`Item::EndOfInclude`].
    Include(Spanned<String>),
    /// Where an included file ends.
    EndOfInclude,
    /// `%set name MEMBER…`.
    Set { name: Name, comment: Vec<String>, members: Vec<Name> },
    /// `%mode name [extends other…]`.
    Mode { name: Name, comment: Vec<String>, parents: Vec<Name> },
    /// `%trivia MEMBER…`.
    Trivia(Vec<Name>),
    /// `%brackets OPEN CLOSE…`.
    Brackets(Vec<[Name; 2]>),
    /// `%indent`.
    Indent(IndentSyntax),
    /// `%value MEMBER type [by function]`.
    Value { member: Name, rust_type: String, by: Option<String> },
    /// `%derive Trait… [not Trait…]`.
    Derive { added: Vec<Spanned<String>>, removed: Vec<Spanned<String>> },
    /// `%test "input" KIND[text]…`.
    Test(TestCase),
    /// `%names keep`.
    KeepNames,
    /// `%unmatched join`.
    JoinUnmatched,
    /// `%unclosed opener`.
    StopAtOpener,
    /// `%may-end mode…`.
    MayEnd(Vec<Name>),
    /// `%input lossy` or `%input bytes`.
    Input(Spanned<Encoding>),
    /// `%remove [NAME] [spelling | …]`, at this place. It has been carried out by the time the
    /// grammar is built.
    Remove { span: Span, kind: Option<Name>, spellings: Vec<SpellingSyntax> },
}

/// The name of a kind, set, mode or hook.
pub type Name = Spanned<String>;

/// `%indent INDENT DEDENT after NEWLINE… [continued '\\']`, or `%layout OPEN SEPARATOR CLOSE`.
#[derive(Debug)]
pub struct IndentSyntax {
    /// Where `%indent` is written.
    pub span: Span,
    pub indent: Name,
    pub dedent: Name,
    pub separator: Option<Name>,
    pub after: Vec<Name>,
    pub continued: Option<Spanned<Quoted>>,
}

/// What follows a kind's name or `%skip`. The other parts apply to every spelling on the line.
#[derive(Clone, Debug)]
pub struct RuleSyntax {
    /// At least one.
    pub spellings: Vec<SpellingSyntax>,
    /// What follows `except`.
    pub exceptions: Vec<SpellingSyntax>,
    pub closer: Option<CloserSyntax>,
    pub conditions: Vec<Spanned<Condition>>,
    pub actions: Vec<Spanned<Action>>,
}

/// One way to write a token.
#[derive(Clone, Debug)]
pub enum SpellingSyntax {
    Literal(Spanned<Quoted>),
    Pattern(Pattern),
}

impl SpellingSyntax {
    pub fn span(&self) -> Span {
        match self {
            Self::Literal(quoted) => quoted.span,
            Self::Pattern(pattern) => pattern.span,
        }
    }
}

/// Text in quotes.
#[derive(Clone, Debug)]
pub struct Quoted {
    pub literal: Literal,
    /// Where its text has a `{name}`, written with no escape, which may stand for a capture.
    pub braces: Vec<Range<usize>>,
    /// What `counting` and `as` say, if either follows it.
    pub count: Option<Count>,
}

/// `.. 'closer' [nested ['opener']] [escape 'text']`.
#[derive(Clone, Debug)]
pub struct CloserSyntax {
    pub text: SpellingSyntax,
    /// The word `nested`, and the opener if one is given.
    pub nested: Option<Spanned<Option<Spanned<Quoted>>>>,
    pub escape: Option<Spanned<Quoted>>,
}

/// One condition.
#[derive(Clone, Debug)]
pub struct Condition {
    /// Whether `not` comes before it.
    pub negated: bool,
    pub test: Test,
}

/// What a condition asks.
#[derive(Clone, Debug)]
pub enum Test {
    After(Vec<Name>),
    Inside(Vec<Name>),
    Before(Vec<SpellingSyntax>),
    AtStart,
    AtLineStart,
    AtEnd,
    AtTokenEnd,
    AtNewLine,
    First,
    If(Name),
}

/// What a rule does with its match.
#[derive(Clone, Debug)]
pub enum Action {
    Skip,
    Hidden,
    More,
    Join,
    Error(String),
    Push(Name),
    PushAtNextLine(Name),
    /// `push mode after MEMBER…`.
    PushAfter(Name, Vec<Name>),
    OpenBlock,
    Switch(Name),
    Pop,
    Call(Name),
    Scan(Name),
}

/// A pattern whose end and fragments have been found, but which is not yet parsed.
#[derive(Clone, Debug)]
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

    /// The names of its groups. This is only for messages, so it does not parse the pattern.
    pub fn group_names(&self) -> impl Iterator<Item = &str> {
        self.text.split("(?").skip(1).filter_map(|rest| {
            Some(rest.trim_start_matches('P').strip_prefix('<')?.split_once('>')?.0)
        })
    }
}

/// A value and where it is written.
#[derive(Clone, Debug)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// The words that start a condition.
pub const CONDITIONS: &[&str] = &["not", "after", "before", "inside", "at", "first", "if"];

/// The words that start an action.
pub const ACTIONS: &[&str] = &[
    "skip",
    "hidden",
    "push",
    "pop",
    "switch",
    "more",
    "join",
    "error",
    "call",
    "scan",
    "open-block",
];

/// The member that stands for there being no token or bracket.
pub const NOTHING: &str = "nothing";

/// Whether `word` ends a list of members.
pub fn ends_members(word: &str) -> bool {
    CONDITIONS.contains(&word) || word == "continued"
}
