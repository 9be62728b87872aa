//! The tests' own description of a lexer.

mod context;
mod print;

use std::collections::HashSet;

use regex_syntax::hir::Hir;

pub use context::{Change, Closer, Condition, Context, Encoding, Layout, Removal};
pub use print::escape;

/// How quoted text repeats a capture.
pub const CAPTURE: &str = "{kept}";
pub const ERROR_KIND: &str = "ERRORTOKEN";
/// Starts the kinds of the rules that are printed as `%keywords`.
pub const KEYWORD_PREFIX: &str = "WORD_";

#[derive(Clone, Debug, Default)]
pub struct RuleSet {
    pub rules: Vec<Rule>,
    pub keep_bom: bool,
    pub layout: Layout,
}

#[derive(Clone, Debug)]
pub struct Rule {
    /// `None` for `%skip`.
    pub kind: Option<String>,
    pub spelling: Spelling,
    pub action: Action,
    pub context: Context,
}

#[derive(Clone, Debug)]
pub enum Spelling {
    Literal {
        text: String,
        any_case: bool,
    },
    /// In the `regex` crate's syntax, with no slash escaped.
    Pattern(String),
    /// The patterns before, in and after a named group.
    Capturing([&'static str; 3]),
    /// Text with [`CAPTURE`] in it.
    Template(&'static str, Repeat),
}

/// How a template changes the capture.
#[derive(Clone, Copy, Debug)]
pub enum Repeat {
    Exact,
    AnyCase,
    /// What follows `counting`, and what follows `as`.
    Counted(Option<char>, Option<&'static str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Yield,
    Hide,
    Skip,
    More,
    Join,
    JoinHidden,
    Error,
}

impl RuleSet {
    /// The names of the kinds, in numeric order.
    pub fn kinds(&self) -> Vec<&str> {
        distinct(self.names().into_iter().map(whole_kind))
    }

    /// The kinds and sub-kinds. Some may be named only by conditions, pushes or directives.
    fn names(&self) -> Vec<&str> {
        let Layout { trivia, brackets, line_enders, .. } = &self.layout;
        let contexts = self.rules.iter().map(|rule| &rule.context);
        let conditions = contexts.clone().flat_map(|context| &context.conditions);
        let in_conditions = conditions.flat_map(|(_, condition)| match condition {
            Condition::After(members) | Condition::Inside(members) => &members[..],
            _ => &[],
        });
        let awaited = contexts.flat_map(|context| &context.changes).flat_map(Change::awaited);
        let names = (self.rules.iter().flat_map(|rule| &rule.kind).chain(in_conditions))
            .chain(awaited.chain(trivia).chain(brackets.iter().flatten()).chain(line_enders));
        let blocks = self.layout.block_kinds().iter().copied();
        let names = names.map(String::as_str).chain(blocks).chain([ERROR_KIND]);
        distinct(names.filter(|&name| name != "nothing"))
    }

    /// Whether the rules give a lexer, and not just an enum.
    pub fn has_pattern(&self) -> bool {
        self.kept().any(|(_, rule)| matches!(rule.spelling, Spelling::Pattern(_)))
    }

    /// The rules that no `%remove` takes out, with their indexes.
    pub fn kept(&self) -> impl Iterator<Item = (usize, &Rule)> {
        let rules = self.rules.iter().enumerate();
        rules.filter(|&(at, rule)| !self.rules[at..].iter().any(|later| later.removes(rule)))
    }

    /// The hooks that the rules name.
    pub fn hooks(&self) -> Vec<&'static str> {
        let asks = self.conditions().any(|condition| matches!(condition, Condition::Hook));
        let calls = self.kept().any(|(_, rule)| rule.context.calls);
        let scans = self.kept().any(|(_, rule)| rule.context.scans);
        let hooks = [(asks, "allows"), (calls, "note"), (scans, "finish")];
        hooks.into_iter().filter_map(|(is_named, hook)| is_named.then_some(hook)).collect()
    }

    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.kept().flat_map(|(_, rule)| &rule.context.conditions).map(|(_, condition)| condition)
    }
}

impl Rule {
    pub fn new(kind: Option<String>, spelling: Spelling, action: Action) -> Self {
        Self { kind, spelling, action, context: Context::default() }
    }

    /// Whether a `%remove` after this rule names `other`.
    fn removes(&self, other: &Self) -> bool {
        let Some(removal) = self.context.removal else { return false };
        self.context.mode == other.context.mode
            && (removal == Removal::Spelling || has(self.kind.as_slice(), other.kind.as_deref()))
            && (removal == Removal::Kind || self.spelling.to_string() == other.spelling.to_string())
    }

    /// Whether its tokens may open and close brackets.
    pub fn nests(&self) -> bool {
        self.context.changes.is_empty() && self.action != Action::More
    }

    pub fn joins(&self) -> bool {
        matches!(self.action, Action::Join | Action::JoinHidden)
    }

    pub fn is_zero_width(&self) -> bool {
        matches!(&self.spelling, Spelling::Literal { text, .. } if text.is_empty())
    }
}

impl Spelling {
    pub fn exact(text: impl Into<String>) -> Self {
        Self::Literal { text: text.into(), any_case: false }
    }

    /// The syntax tree, from which samples are drawn. For a literal in any case it is a little too
    /// wide, since it lets the Kelvin sign be a `k`. For a template it guesses at the capture.
    pub fn tree(&self) -> Hir {
        let pattern = match self {
            Self::Literal { text, any_case: false } => return Hir::literal(text.as_bytes()),
            Self::Literal { text, .. } => &format!("(?i){}", regex_syntax::escape(text)),
            Self::Pattern(pattern) => pattern,
            Self::Capturing([before, group, after]) => {
                &format!("(?:{before})(?<kept>{group})(?:{after})")
            }
            Self::Template(text, repeat) => {
                let guess = match *repeat {
                    Repeat::Exact => "(A|B|AB|#|##)".to_owned(),
                    Repeat::AnyCase => "(?i:A|B|AB|é)".to_owned(),
                    Repeat::Counted(only, piece) => {
                        let piece = piece.map_or(String::from_iter(only), Into::into);
                        format!("({}){{1,3}}", regex_syntax::escape(&piece))
                    }
                };
                &regex_syntax::escape(text).replace(&regex_syntax::escape(CAPTURE), &guess)
            }
        };
        regex_syntax::parse(pattern).unwrap()
    }
}

/// The kind that `name` is, or is a sub-kind of.
pub fn whole_kind(name: &str) -> &str {
    name.split_once('.').map_or(name, |(whole, _)| whole)
}

/// Whether one of `members` stands for `kind`.
pub fn has(members: &[String], kind: Option<&str>) -> bool {
    kind.is_some_and(|kind| members.iter().any(|it| it == kind || it == whole_kind(kind)))
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    names.filter(|&name| seen.insert(name)).collect()
}
