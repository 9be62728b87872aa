//! The rules that a state's tag cannot express alone.

use super::{StateId, Tag};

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

/// The text before and after a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Template<'t>(pub &'t str, pub &'t str);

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
    /// The closer, around the rule's capture if it `repeats` that.
    pub text: Template<'t>,
    /// Whether the capture is part of it.
    pub repeats: bool,
    /// What opens an inner level, or "".
    pub nested: &'t str,
    /// What hides the next character, or "".
    pub escape: &'t str,
    /// The error for a token that never ends.
    pub unclosed: Tag,
}

/// One thing that a match does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Enters a mode.
    Push(u16),
    /// Enters it when the next line starts.
    PushAtNextLine(u16),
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
