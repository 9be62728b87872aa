//! Why a token is an error.

use core::fmt;

use crate::tables::{Tag, tag};

/// How deep modes, brackets and indentation may each nest.
pub const MAX_DEPTH: usize = 1000;

/// How many bytes a capture may have.
pub const MAX_CAPTURE: usize = 512;

/// How many bytes a match may have for shorter ones to be tried, once an `if` hook has refused it.
pub const MAX_REFUSED_MATCH: usize = 512;

/// How often text that a `before '{name}'` rule read in vain may be read with another capture.
pub const MAX_REREADINGS: usize = 1000;

/// How many unclosed tokens may be an error at their opener alone. Each costs a search to the end.
pub const MAX_UNCLOSED: usize = 256;

/// Why a token is an error. `Display` gives a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason<'t> {
    /// No rule matches here. The token is one character, or with `%unmatched join` a run.
    UnexpectedCharacter,
    /// The token is, or holds, bytes that are not UTF-8.
    InvalidUtf8,
    /// A delimited token of the kind named here has no closer.
    Unclosed(&'t str),
    /// The input ends in the mode named here, which was pushed.
    UnclosedMode(&'t str),
    /// A line is indented less than the last, but not as any open block is.
    UnmatchedDedent,
    /// A line's place among the open blocks depends on the width of a tab.
    MixedTabs,
    /// More than [`MAX_DEPTH`] modes would be pushed.
    ModesTooDeep,
    /// More than [`MAX_DEPTH`] brackets would be open.
    BracketsTooDeep,
    /// More than [`MAX_DEPTH`] blocks would be open.
    IndentationTooDeep,
    /// A capture is longer than [`MAX_CAPTURE`].
    CaptureTooLong,
    /// A line is indented with white space other than spaces, tabs and form feeds.
    UnusualIndentation,
    /// An `if` hook refused a match longer than [`MAX_REFUSED_MATCH`], and no other rule has it.
    RefusedMatchTooLong,
    /// The token's text would be searched for more than [`MAX_REREADINGS`] captures.
    TooManyRereadings,
    /// The message of a rule that says `-> error`.
    Rule(&'t str),
    /// The message with which a `scan` hook failed.
    Hook(&'t str),
    /// A `scan` hook or `seek` gave an offset that is inside a character or out of range.
    BadOffset,
}

impl Reason<'_> {
    const BUILT_IN: [Reason<'static>; 12] = [
        Reason::UnexpectedCharacter,
        Reason::InvalidUtf8,
        Reason::UnmatchedDedent,
        Reason::MixedTabs,
        Reason::ModesTooDeep,
        Reason::BracketsTooDeep,
        Reason::IndentationTooDeep,
        Reason::CaptureTooLong,
        Reason::UnusualIndentation,
        Reason::RefusedMatchTooLong,
        Reason::TooManyRereadings,
        Reason::BadOffset,
    ];

    pub(crate) fn built_in(tag: Tag) -> Option<Self> {
        let listed = Self::BUILT_IN.get(usize::from(tag.checked_sub(tag::FIRST_BUILT_IN)?));
        listed.copied().or((tag == tag::FAILED).then_some(Self::Hook("")))
    }

    /// The tag of a reason that holds no text.
    #[doc(hidden)]
    #[inline]
    pub fn tag(self) -> Tag {
        let index = Self::BUILT_IN.iter().position(|reason| *reason == self);
        tag::FIRST_BUILT_IN + index.expect("the engine tags only its own reasons") as Tag
    }
}

impl fmt::Display for Reason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnexpectedCharacter => f.write_str("unexpected character"),
            Self::InvalidUtf8 => f.write_str("invalid UTF-8"),
            Self::Unclosed(kind) => write!(f, "unclosed {kind}"),
            Self::UnclosedMode(mode) => write!(f, "the input ends inside an unclosed {mode}"),
            Self::UnmatchedDedent => f.write_str("this dedent matches no outer indentation"),
            Self::MixedTabs => {
                f.write_str("tabs and spaces are mixed, so the indentation is ambiguous")
            }
            Self::ModesTooDeep => write!(f, "modes nest more than {MAX_DEPTH} deep"),
            Self::BracketsTooDeep => write!(f, "brackets nest more than {MAX_DEPTH} deep"),
            Self::IndentationTooDeep => write!(f, "indentation nests more than {MAX_DEPTH} deep"),
            Self::CaptureTooLong => write!(f, "this delimiter is longer than {MAX_CAPTURE} bytes"),
            Self::UnusualIndentation => {
                f.write_str("indentation must be spaces or tabs, but this line has")
            }
            Self::RefusedMatchTooLong => {
                write!(f, "this text is longer than {MAX_REFUSED_MATCH} bytes, and is no token")
            }
            Self::TooManyRereadings => {
                write!(f, "more than {MAX_REREADINGS} delimiters were looked for in this text")
            }
            Self::Rule(message) | Self::Hook(message) => f.write_str(message),
            Self::BadOffset => {
                f.write_str("the lexer was sent to an offset inside a character, or out of range")
            }
        }
    }
}
