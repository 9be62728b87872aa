//! The context layer's part of a rule set.

use super::Spelling;

/// The directives. Kinds are named, and modes are numbered from `main`.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// For each mode after `main`, the earlier modes that it extends.
    pub parents: Vec<Vec<usize>>,
    pub trivia: Vec<String>,
    pub brackets: Vec<[String; 2]>,
    /// The kinds after which `%indent` compares. With none there is no `%indent`.
    pub line_enders: Vec<String>,
    /// Whether a backslash carries indentation over.
    pub continued: bool,
    pub joins_unmatched: bool,
    pub stops_at_opener: bool,
    /// The modes in which the input may end.
    pub may_end: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Context {
    pub mode: usize,
    pub closer: Option<Closer>,
    /// Each with the answer that the rule wants.
    pub conditions: Vec<(bool, Condition)>,
    pub first: bool,
    pub changes: Vec<Change>,
    pub calls: bool,
    pub scans: bool,
}

#[derive(Clone, Debug)]
pub struct Closer {
    /// [`CAPTURE`](super::CAPTURE) in it stands for the opener's group.
    pub text: &'static str,
    pub nested: Option<&'static str>,
    pub escape: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub enum Condition {
    After(Vec<String>),
    Inside(Vec<String>),
    Before(Vec<Spelling>),
    AtStart,
    AtLineStart,
    AtEnd,
    Hook,
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Push(usize),
    PushAtNextLine(usize),
    Switch(usize),
    Pop,
}

impl Layout {
    /// Whether `mode` is `other` or extends it.
    pub fn inherits(&self, mode: usize, other: usize) -> bool {
        mode == other
            || mode > 0 && self.parents[mode - 1].iter().any(|&up| self.inherits(up, other))
    }

    /// Whether `condition` can ever have the `wanted` answer under these directives.
    pub fn permits(&self, (wanted, condition): &(bool, Condition)) -> bool {
        match condition {
            Condition::After(kinds) => !wanted || kinds.iter().any(|it| !self.trivia.contains(it)),
            Condition::Inside(_) => *wanted || !self.brackets.is_empty(),
            _ => true,
        }
    }
}

impl Condition {
    /// Whether the answer depends on where the match ends.
    pub fn asks_end(&self) -> bool {
        matches!(self, Self::Before(_) | Self::AtEnd | Self::Hook)
    }
}
