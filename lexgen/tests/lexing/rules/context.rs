//! The context layer's part of a rule set.

use super::{Spelling, has};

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
    /// Whether the file has `%layout`, which rules out `%indent`.
    pub by_column: bool,
    pub encoding: Encoding,
    pub joins_unmatched: bool,
    pub stops_at_opener: bool,
    /// The modes in which the input may end.
    pub may_end: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Encoding {
    #[default]
    Utf8,
    Lossy,
    Bytes,
}

#[derive(Clone, Debug, Default)]
pub struct Context {
    pub mode: usize,
    pub exceptions: Vec<Spelling>,
    pub closer: Option<Closer>,
    /// Each with the answer that the rule wants.
    pub conditions: Vec<(bool, Condition)>,
    pub first: bool,
    pub changes: Vec<Change>,
    pub calls: bool,
    pub scans: bool,
    pub opens_block: bool,
    /// A `%remove` on the next line.
    pub removal: Option<Removal>,
}

/// What a `%remove` repeats of the rule above it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Removal {
    Kind,
    Spelling,
    Both,
}

#[derive(Clone, Debug)]
pub struct Closer {
    /// A template repeats the opener's group.
    pub text: Spelling,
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
    AtTokenEnd,
    AtNewLine,
    Hook,
}

#[derive(Clone, Debug)]
pub enum Change {
    Push(usize),
    PushAtNextLine(usize),
    PushAfter(usize, Vec<String>),
    Switch(usize),
    Pop,
}

impl Layout {
    /// The kinds that `%layout` or `%indent` declares.
    pub fn block_kinds(&self) -> &'static [&'static str] {
        match (self.by_column, self.line_enders.is_empty()) {
            (true, _) => &["INDENT", "SEPARATOR", "DEDENT"],
            (false, false) => &["INDENT", "DEDENT"],
            (false, true) => &[],
        }
    }

    /// Whether `mode` is `other` or extends it.
    pub fn inherits(&self, mode: usize, other: usize) -> bool {
        mode == other
            || mode > 0 && self.parents[mode - 1].iter().any(|&up| self.inherits(up, other))
    }

    /// Whether `condition` can ever have the `wanted` answer under these directives.
    pub fn permits(&self, (wanted, condition): &(bool, Condition)) -> bool {
        match condition {
            Condition::After(kinds) => {
                !wanted || kinds.iter().any(|it| !has(&self.trivia, Some(it)))
            }
            Condition::Inside(_) => *wanted || !self.brackets.is_empty(),
            _ => true,
        }
    }
}

impl Condition {
    pub fn asks_gap(&self) -> bool {
        matches!(self, Self::AtTokenEnd | Self::AtNewLine)
    }

    /// Whether the answer depends on where the match ends.
    pub fn asks_end(&self) -> bool {
        matches!(self, Self::Before(_) | Self::AtEnd | Self::Hook)
    }
}

impl Change {
    /// The kinds that a push waits for.
    pub fn awaited(&self) -> &[String] {
        if let Self::PushAfter(_, kinds) = self { kinds } else { &[] }
    }

    pub fn waits(&self) -> bool {
        matches!(self, Self::PushAtNextLine(_) | Self::PushAfter(..))
    }
}
