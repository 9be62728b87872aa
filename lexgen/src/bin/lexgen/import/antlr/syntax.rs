//! What a grammar file says about its lexer.

use lexgen::internals::diagnostics::{Diagnostic, Span};

use super::expression::Expression;

pub const DEFAULT_MODE: &str = "DEFAULT_MODE";

#[derive(Default)]
pub struct Grammar {
    /// The lines of comment above the first word.
    pub heading: Vec<String>,
    /// The lines of comment below the last word.
    pub ending: Vec<String>,
    pub any_case: bool,
    pub imports: Vec<(String, Span)>,
    /// The names in `tokens { … }`.
    pub declared: Vec<String>,
    /// The modes besides the default one, with the comments above each.
    pub modes: Vec<(String, Vec<String>)>,
    pub rules: Vec<Rule>,
    pub parser_rules: Vec<ParserRule>,
    /// Code outside the rules that may change the tokens.
    pub marks: Vec<Diagnostic>,
}

pub struct ParserRule {
    pub name: String,
    /// Each literal in it, as the rule that it implies.
    pub literals: Vec<Rule>,
}

#[derive(Clone)]
pub struct Rule {
    pub name: String,
    pub span: Span,
    pub mode: String,
    pub is_fragment: bool,
    pub alternatives: Vec<Alternative>,
    /// The literal as written, if parser rules that have it mean this rule.
    pub alias: Option<String>,
    /// Lines of comment, of which an empty one is a blank line.
    pub above: Vec<String>,
    pub beside: Option<String>,
    /// Its code, and whatever else was read but cannot be carried over.
    pub marks: Vec<Diagnostic>,
}

#[derive(Clone)]
pub struct Alternative {
    pub expression: Expression,
    pub commands: Vec<Command>,
}

#[derive(Clone, PartialEq)]
pub enum Command {
    Skip,
    More,
    Type(String),
    Channel(String),
    Push(String),
    Switch(String),
    Pop,
}
