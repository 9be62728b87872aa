//! The types that every later pass reads.

use std::collections::BTreeSet;

use lexgen_runtime::tables::Encoding;
use regex_syntax::hir::Hir;

use super::{
    Actions, Allowances, Capture, Closer, Conditions, Hook, HookRole, Indent, Literal, Mode,
    ModeId, Set, Template, Unused, Values, Written,
};
use crate::diagnostics::Span;
use crate::spec::TestCase;

/// A kind's number, which is its index in [`Grammar::kinds`].
pub type KindId = usize;

/// Everything that a Tokens file and its includes declare.
#[derive(Clone, Debug)]
pub struct Grammar {
    /// The kinds, in numeric order.
    pub kinds: Vec<Kind>,
    /// The sub-kinds, whose numbers follow those of the kinds.
    pub sub_kinds: Vec<Kind>,
    /// One rule for each spelling, in file order.
    pub rules: Vec<Rule>,
    /// The named sets of kinds, in file order.
    pub sets: Vec<Set>,
    /// Whether the kinds' variants have the names that the file gives them.
    pub keeps_names: bool,
    /// The values of tokens.
    pub values: Values,
    /// The fragments and sets that no line names.
    pub unused: Unused,
    /// How its parts were written.
    pub(crate) written: Written,
    /// Its `%test` lines, in file order.
    pub(crate) tests: Vec<TestCase>,
    /// The warnings that it says are meant.
    pub(crate) allowances: Allowances,
    /// Present when the file has a pattern or context, and so gives a whole lexer.
    pub lexer: Option<LexerOptions>,
}

impl Grammar {
    /// The kind or the sub-kind with this number.
    pub fn kind(&self, id: KindId) -> &Kind {
        self.kinds.get(id).unwrap_or_else(|| &self.sub_kinds[id - self.kinds.len()])
    }

    /// The kinds of `set`, unless it holds only a part of one. Then it is for conditions alone.
    pub fn whole_kinds(&self, set: &Set) -> Option<BTreeSet<KindId>> {
        let whole = |&id: &KindId| {
            Some(self.kind(id).parent.unwrap_or(id)).filter(|it| set.kinds.contains(it))
        };
        set.kinds.iter().map(whole).collect()
    }
}

/// What only a whole lexer needs.
#[derive(Clone, Debug)]
pub struct LexerOptions {
    /// The kind given to text that no rule matches.
    pub error_kind: KindId,
    /// Whether a leading byte order mark is lexed like any other character.
    pub keep_bom: bool,
    /// How bytes are read as characters.
    pub encoding: Encoding,
    /// Whether a run of unmatched text is one error token.
    pub joins_unmatched: bool,
    /// Whether an unclosed token is an error at its opener alone.
    pub stops_at_opener: bool,
    /// The modes, `main` first.
    pub modes: Vec<Mode>,
    /// The kinds that open and close each sort of bracket. No kind does both.
    pub brackets: Vec<(KindId, KindId)>,
    /// The kinds that are yielded, but that `after` and `%indent` look past.
    pub trivia: BTreeSet<KindId>,
    /// The off-side rule, if the language has one.
    pub indent: Option<Indent>,
    /// The user's methods that rules name, in order of first mention.
    pub hooks: Vec<Hook>,
}

impl LexerOptions {
    /// Whether any rule says `scan`.
    pub fn has_scans(&self) -> bool {
        self.hooks.iter().any(|hook| hook.role == HookRole::Scan)
    }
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
    /// For a sub-kind, the kind that its tokens have outside the lexer.
    pub parent: Option<KindId>,
    /// Where it is first named; `None` for an error kind that lexgen added.
    pub span: Option<Span>,
}

/// One way to match text.
#[derive(Clone, Debug)]
pub struct Rule {
    /// `None` for `%skip`.
    pub kind: Option<KindId>,
    /// The sub-kind that its tokens have for conditions, if any.
    pub sub_kind: Option<KindId>,
    /// What it matches.
    pub spelling: Spelling,
    /// What it does not, even so.
    pub exceptions: Vec<Spelling>,
    /// Who sees the match.
    pub channel: Channel,
    /// The mode that declares it.
    pub mode: ModeId,
    /// The part of the match that a closer or a mode repeats.
    pub capture: Option<Capture>,
    /// What ends the token, if the spelling only opens it.
    pub closer: Option<Closer>,
    /// When it may match.
    pub conditions: Conditions,
    /// What a match does.
    pub actions: Actions,
    /// Where the spelling is written.
    pub span: Span,
}

impl Rule {
    /// Whether its spelling is `''`.
    pub fn is_zero_width(&self) -> bool {
        matches!(&self.spelling, Spelling::Literal(literal) if literal.text.is_empty())
    }

    /// Whether it says more than some text, a kind, a channel and a mode.
    pub fn has_context(&self) -> bool {
        self.is_zero_width()
            || self.closer.is_some()
            || self.conditions.first
            || !self.conditions.is_empty()
            || self.actions != Actions::default()
    }
}

/// The text that a rule matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// Quoted text. In a rule it may be empty, which makes a zero-width rule.
    Literal(Literal),
    /// A pattern with its fragments substituted. It has no anchors and matches only UTF-8.
    Pattern(Hir),
    /// Quoted text that repeats the current mode's capture.
    Template(Template),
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
