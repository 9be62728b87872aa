//! The rules that a state's tag cannot express alone.

use super::{ByteSet, StateId, Tag};

/// What is left of a rule once the automaton has matched its spelling.
#[derive(Clone, Copy, Debug)]
pub struct Rule<'t> {
    /// What it yields.
    pub tag: Tag,
    /// A spelling that repeats the mode's capture. The automaton matches such a rule as empty.
    pub text: Option<Template<'t>>,
    /// What must hold.
    pub tests: &'t [Test<'t>],
    /// The starts for what comes before, in and after its capture.
    pub capture: Option<[StateId; 3]>,
    /// What ends the token.
    pub closer: Option<Closer<'t>>,
    /// The hook that may lengthen the match, and say what it is.
    pub scan: Option<u16>,
    /// What a match does, in order.
    pub actions: &'t [Action],
    /// Whether the next token starts a block.
    pub opens_block: bool,
    /// Whether the match is only a piece of a token.
    pub piece: Option<Piece>,
    /// A lazy pattern stops or goes on as its tests say. A state that lists such an entry has no
    /// other and no transitions: it stands for the first of these if they pass, else the second.
    pub fork: Option<[StateId; 2]>,
}

impl Rule<'_> {
    /// A rule that does nothing but match.
    pub const fn plain(tag: Tag) -> Self {
        Self {
            tag,
            text: None,
            tests: &[],
            capture: None,
            closer: None,
            scan: None,
            actions: &[],
            opens_block: false,
            piece: None,
            fork: None,
        }
    }

    /// Whether it calls a hook. Those are the last of its actions.
    pub(crate) fn has_call(&self) -> bool {
        matches!(self.actions.last(), Some(Action::Call(_)))
    }

    /// Whether it has an `if` hook. Those are the last of its tests.
    pub(crate) fn has_hook(&self) -> bool {
        matches!(self.tests.last(), Some(Test::Hook(_)))
    }
}

/// The text before a capture, the text after it, and how it is repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Template<'t>(pub &'t str, pub &'t str, pub Repeat<'t>);

/// How a [`Template`] repeats its capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat<'t> {
    /// Not at all.
    Never,
    /// As it is.
    Exactly,
    /// With the whole text's ASCII letters in either case.
    InAnyCase,
    /// As this text once for each of its characters, or for each that is this one.
    Counted(&'t str, Option<char>),
}

impl<'t> Template<'t> {
    /// The text, with `capture` in it.
    pub(crate) fn bytes(self, capture: &'t [u8]) -> impl Iterator<Item = u8> + use<'t> {
        let Self(before, after, repeat) = self;
        let (piece, times) = match repeat {
            Repeat::Never => (capture, 0),
            Repeat::Exactly | Repeat::InAnyCase => (capture, 1),
            Repeat::Counted(piece, only) => {
                let all = capture.utf8_chunks().flat_map(|chunk| {
                    chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| byte.into()))
                });
                (piece.as_bytes(), all.filter(|&it| only.is_none_or(|only| it == only)).count())
            }
        };
        let middle = piece.iter().copied().cycle().take(piece.len() * times);
        before.bytes().chain(middle).chain(after.bytes())
    }
}

/// A condition that is tried at the end of a match. Each `bool` is the outcome that passes.
#[derive(Clone, Copy, Debug)]
pub enum Test<'t> {
    /// The automaton matches what follows, from this start.
    Before(StateId, bool),
    /// This text follows.
    BeforeText(Template<'t>, bool),
    /// Nothing follows.
    AtEnd(bool),
    /// The user's hook agrees.
    Hook(u16),
    /// The zero-width rule with this number has not fired here.
    Unfired(u8),
}

/// What ends a delimited token.
#[derive(Clone, Copy, Debug)]
pub struct Closer<'t> {
    /// The closer itself.
    pub text: CloserText<'t>,
    /// What opens an inner level, or "".
    pub nested: &'t str,
    /// What hides the next character, or "".
    pub escape: &'t str,
    /// The error for a token that never ends.
    pub unclosed: Tag,
}

/// What a closer matches.
#[derive(Clone, Copy, Debug)]
pub enum CloserText<'t> {
    /// Text, which may repeat the rule's capture.
    Quoted(Template<'t>),
    /// What the automaton matches from this start. It begins with one of these bytes or, if this
    /// says so, with one outside ASCII.
    Pattern(StateId, ByteSet, bool),
}

/// One thing that a match does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Enters a mode.
    Push(u16),
    /// Enters it when the next line starts.
    PushAtNextLine(u16),
    /// Enters it after the next token of a kind in this list of [`awaited`](super::Tables::awaited).
    PushAfter(u16, u16),
    /// Replaces the current mode.
    Switch(u16),
    /// Leaves the current mode.
    Pop,
    /// Calls the user's hook.
    Call(u16),
}

/// How a match becomes part of a longer token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// The next match takes it in.
    More,
    /// The next match does if it has the same tag and joins too.
    Join,
}
