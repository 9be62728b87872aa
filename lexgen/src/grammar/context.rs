//! The types for what a pattern alone cannot say: conditions, actions, modes and closers.

use std::collections::BTreeSet;

use regex_syntax::hir::Hir;

use super::{KindId, Spelling};
use crate::diagnostics::Span;

/// A mode's index in [`LexerOptions::modes`](super::LexerOptions::modes).
pub type ModeId = usize;

/// The mode that a lexer starts in.
pub const MAIN: ModeId = 0;

/// A hook's index in [`LexerOptions::hooks`](super::LexerOptions::hooks).
pub type HookId = usize;

/// A `%mode`.
#[derive(Clone, Debug)]
pub struct Mode {
    /// The name as in the file.
    pub name: String,
    /// Its variant in the generated enum, a valid and unique identifier.
    pub rust_name: String,
    /// The lines of the comment that describes it.
    pub comment: Vec<String>,
    /// Every mode whose rules it inherits, directly or not.
    pub ancestors: BTreeSet<ModeId>,
    /// Whether the input may end with it pushed.
    pub may_end: bool,
    /// Where it is first declared; `None` for `main`.
    pub span: Option<Span>,
}

/// A `%set`.
#[derive(Clone, Debug)]
pub struct Set {
    /// The name as in the file.
    pub name: String,
    /// The name in snake case, unique among sets: `operand` gives the method `is_operand`.
    pub rust_name: String,
    /// The lines of the comment that describes it.
    pub comment: Vec<String>,
    /// Its members, with other sets expanded.
    pub kinds: BTreeSet<KindId>,
    /// Where its name is written.
    pub span: Span,
}

/// `%indent` or `%layout`.
#[derive(Clone, Debug)]
pub struct Indent {
    /// The kind that opens a block.
    pub indent: KindId,
    /// The kind that closes one.
    pub dedent: KindId,
    /// Under `%layout`, the kind that comes before each line of a block but the first.
    pub separator: Option<KindId>,
    /// The kinds that end a logical line.
    pub after: BTreeSet<KindId>,
    /// The ASCII character that carries a line's indentation over a line end.
    pub continued: Option<u8>,
}

/// A method on the user's state.
#[derive(Clone, Debug)]
pub struct Hook {
    /// A valid identifier.
    pub name: String,
    /// The word that names it.
    pub role: HookRole,
}

/// What a hook is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HookRole {
    /// `if`
    Test,
    /// `call`
    Call,
    /// `scan`
    Scan,
}

/// Quoted text with the capture in it: `'"{n}'` is `"`, the capture, and nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Template {
    /// The text before the capture.
    pub before: String,
    /// The text after it.
    pub after: String,
    /// Whether ASCII letters match in either case.
    pub any_case: bool,
    /// What stands in place of the capture, if only its length is repeated.
    pub count: Option<Count>,
}

/// `counting` and `as`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    /// What stands for each character that is counted.
    pub piece: String,
    /// The character that is, unless all are.
    pub only: Option<char>,
}

/// A pattern, divided at its named group. A part that is absent is [`Hir::empty`].
#[derive(Clone, Debug)]
pub struct Capture {
    /// The name of the group.
    pub name: String,
    /// What comes before the group.
    pub before: Hir,
    /// The group.
    pub group: Hir,
    /// What comes after it.
    pub after: Hir,
}

/// `.. closer [nested [opener]] [escape text]`. No text in it is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Closer {
    /// What ends the token.
    pub text: CloserText,
    /// The text that opens an inner level.
    pub nested: Option<String>,
    /// The text that hides the character after it.
    pub escape: Option<String>,
}

/// What ends a delimited token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CloserText {
    /// Always the same text.
    Fixed(String),
    /// A pattern, or a literal in any case.
    Pattern(Spelling),
    /// Text that repeats the rule's own capture.
    Template(Template),
}

/// All of these must hold for a rule to match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conditions {
    /// Tests of the previous token.
    pub after: Vec<KindTest>,
    /// Tests of the innermost open bracket.
    pub inside: Vec<KindTest>,
    /// Whether the match must, or must not, begin the input.
    pub at_start: Option<bool>,
    /// Whether it must, or must not, begin a line.
    pub at_line_start: Option<bool>,
    /// Whether it must, or must not, end the input.
    pub at_end: Option<bool>,
    /// Whether it must, or must not, begin where the previous token ends.
    pub at_token_end: Option<bool>,
    /// Whether a line end must, or must not, lie between the two.
    pub at_new_line: Option<bool>,
    /// Tests of the text after the match.
    pub before: Vec<LookAhead>,
    /// Hooks that must return true.
    pub hooks: Vec<HookId>,
    /// Whether it beats longer matches. Also set for a template, and for `''` with a condition.
    pub first: bool,
}

/// `[not] after …` or `[not] inside …`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KindTest {
    /// Whether `not` comes before it.
    pub negated: bool,
    /// The kinds listed, with sets expanded.
    pub kinds: BTreeSet<KindId>,
    /// Whether `nothing` is listed.
    pub nothing: bool,
}

/// `[not] before spelling | …`.
#[derive(Clone, Debug)]
pub struct LookAhead {
    /// Whether `not` comes before it.
    pub negated: bool,
    /// The choices. None matches the empty string, and a template stands alone.
    pub spellings: Vec<Spelling>,
    /// Where they are written.
    pub span: Span,
}

/// Where a look-ahead is written makes no difference to it.
impl PartialEq for LookAhead {
    fn eq(&self, other: &Self) -> bool {
        (self.negated, &self.spellings) == (other.negated, &other.spellings)
    }
}

/// What a match does, besides choosing a channel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Actions {
    /// Changes to the mode stack, in the order written.
    pub modes: Vec<ModeChange>,
    /// The kinds that its waiting pushes wait for. If there are none, they wait for a line.
    pub awaited: BTreeSet<KindId>,
    /// Whether the next token starts a block.
    pub opens_block: bool,
    /// Whether the match is only a piece of a token.
    pub piece: Option<Piece>,
    /// The message that makes the token an error.
    pub error: Option<String>,
    /// The hook that may lengthen the match, and say what it is.
    pub scan: Option<HookId>,
    /// Hooks to call, in the order written.
    pub calls: Vec<HookId>,
}

/// One change to the mode stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModeChange {
    /// `push mode`
    Push(ModeId),
    /// `push mode next-line`, or `push mode after …`
    PushAtNextLine(ModeId),
    /// `switch mode`
    Switch(ModeId),
    /// `pop`
    Pop,
}

impl ModeChange {
    /// The mode that it names.
    pub fn target(self) -> Option<ModeId> {
        match self {
            Self::Push(mode) | Self::PushAtNextLine(mode) | Self::Switch(mode) => Some(mode),
            Self::Pop => None,
        }
    }
}

/// How a match becomes part of a longer token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// `more`: the next match takes this text in, whatever its kind.
    More,
    /// `join`: the next match does if it has the same kind and also says `join`.
    Join,
}

impl Conditions {
    /// Whether the rule may match anywhere. `first` is no test, so it does not count.
    pub fn is_empty(&self) -> bool {
        let positions = [self.at_start, self.at_line_start, self.at_end];
        (self.after.len() + self.inside.len() + self.before.len() + self.hooks.len() == 0)
            && positions == [None; 3]
            && !self.asks_gap()
    }

    /// Whether they look at what lies between the previous token and the match.
    pub fn asks_gap(&self) -> bool {
        self.at_token_end.is_some() || self.at_new_line.is_some()
    }
}

impl KindTest {
    /// The kinds listed, and `None` for `nothing`.
    pub fn listed(&self) -> impl Iterator<Item = Option<KindId>> + '_ {
        self.kinds.iter().copied().map(Some).chain(self.nothing.then_some(None))
    }

    /// Whether the test passes when this is the kind in question, or there is none.
    pub fn passes(&self, kind: Option<KindId>) -> bool {
        kind.map_or(self.nothing, |kind| self.kinds.contains(&kind)) != self.negated
    }
}
