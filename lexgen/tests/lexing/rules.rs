//! The tests' own description of a lexer. It prints as a Tokens file.

use std::fmt;

use regex_syntax::hir::Hir;

#[derive(Clone, Debug, Default)]
pub struct RuleSet {
    pub rules: Vec<Rule>,
    pub keep_bom: bool,
}

#[derive(Clone, Debug)]
pub struct Rule {
    /// `None` for `%skip`.
    pub kind: Option<String>,
    pub spelling: Spelling,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub enum Spelling {
    Literal {
        text: String,
        any_case: bool,
    },
    /// In the `regex` crate's syntax, with no slash escaped.
    Pattern(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Yield,
    Hide,
    Skip,
}

impl RuleSet {
    /// The names of the kinds, in numeric order. The error kind is last.
    pub fn kinds(&self) -> Vec<&str> {
        let mut kinds = Vec::new();
        for name in self.rules.iter().filter_map(|rule| rule.kind.as_deref()) {
            if !kinds.contains(&name) {
                kinds.push(name);
            }
        }
        kinds.push("ERRORTOKEN");
        kinds
    }

    /// Whether the rules give a lexer, and not just an enum.
    pub fn has_pattern(&self) -> bool {
        self.rules.iter().any(|rule| matches!(rule.spelling, Spelling::Pattern(_)))
    }
}

impl Spelling {
    pub fn exact(text: impl Into<String>) -> Self {
        Self::Literal { text: text.into(), any_case: false }
    }

    /// The syntax tree, from which samples are drawn. For a literal in any case it is a little too
    /// wide, since it lets the Kelvin sign be a `k`.
    pub fn tree(&self) -> Hir {
        let pattern = match self {
            Self::Literal { text, any_case: false } => return Hir::literal(text.as_bytes()),
            Self::Literal { text, .. } => &format!("(?i){}", regex_syntax::escape(text)),
            Self::Pattern(pattern) => pattern,
        };
        regex_syntax::parse(pattern).unwrap()
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.keep_bom {
            writeln!(f, "%bom keep")?;
        }
        for Rule { kind, spelling, action } in &self.rules {
            match (kind, action) {
                (None, _) => writeln!(f, "%skip {spelling}")?,
                (Some(kind), Action::Yield) => writeln!(f, "{kind} {spelling}")?,
                (Some(kind), Action::Hide) => writeln!(f, "{kind} {spelling} -> hidden")?,
                (Some(kind), Action::Skip) => writeln!(f, "{kind} {spelling} -> skip")?,
            }
        }
        writeln!(f, "ERRORTOKEN")
    }
}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pattern(pattern) => write!(f, "/{}/", pattern.replace('/', r"\/")),
            Self::Literal { text, any_case } => {
                let text: String = text.chars().map(|c| escape(c, "'\\".contains(c))).collect();
                write!(f, "'{text}'{}", if *any_case { "i" } else { "" })
            }
        }
    }
}

/// A character as both literals and patterns can spell it.
pub fn escape(character: char, is_special: bool) -> String {
    match character {
        '\u{feff}' => r"\ufeff".to_owned(),
        _ if character.is_control() => format!(r"\x{:02x}", u32::from(character)),
        _ if is_special => format!(r"\{character}"),
        _ => character.to_string(),
    }
}
