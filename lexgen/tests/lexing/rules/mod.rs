//! The tests' own description of a lexer.

mod context;
mod print;

use regex_syntax::hir::Hir;

pub use context::{Change, Closer, Condition, Context, Layout};
pub use print::escape;

/// How quoted text repeats a capture.
pub const CAPTURE: &str = "{kept}";
pub const ERROR_KIND: &str = "ERRORTOKEN";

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
    Template(&'static str),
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
    /// The names of the kinds, in numeric order. Some may be named only by conditions or directives.
    pub fn kinds(&self) -> Vec<&str> {
        let Layout { trivia, brackets, line_enders, .. } = &self.layout;
        let in_conditions = self.conditions().flat_map(|condition| match condition {
            Condition::After(members) => &members[..],
            _ => &[],
        });
        let names = (self.rules.iter().flat_map(|rule| &rule.kind).chain(in_conditions))
            .chain(trivia.iter().chain(brackets.iter().flatten()).chain(line_enders));
        let blocks = ["INDENT", "DEDENT"].into_iter().filter(|_| !line_enders.is_empty());
        let mut kinds = Vec::new();
        for name in names.map(String::as_str).chain(blocks).chain([ERROR_KIND]) {
            if name != "nothing" && !kinds.contains(&name) {
                kinds.push(name);
            }
        }
        kinds
    }

    /// Whether the rules give a lexer, and not just an enum.
    pub fn has_pattern(&self) -> bool {
        self.rules.iter().any(|rule| matches!(rule.spelling, Spelling::Pattern(_)))
    }

    /// The hooks that the rules name.
    pub fn hooks(&self) -> Vec<&'static str> {
        let asks = self.conditions().any(|condition| matches!(condition, Condition::Hook));
        let calls = self.rules.iter().any(|rule| rule.context.calls);
        let scans = self.rules.iter().any(|rule| rule.context.scans);
        let hooks = [(asks, "allows"), (calls, "note"), (scans, "finish")];
        hooks.into_iter().filter_map(|(is_named, hook)| is_named.then_some(hook)).collect()
    }

    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.rules.iter().flat_map(|rule| &rule.context.conditions).map(|(_, condition)| condition)
    }
}

impl Rule {
    pub fn new(kind: Option<String>, spelling: Spelling, action: Action) -> Self {
        Self { kind, spelling, action, context: Context::default() }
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
            Self::Template(text) => {
                &regex_syntax::escape(text).replace(&regex_syntax::escape(CAPTURE), "(A|B|AB|#|##)")
            }
        };
        regex_syntax::parse(pattern).unwrap()
    }
}
