//! A logos enum as it is written. The `marks` of a part say what it leaves to do by hand.

use lexgen::internals::diagnostics::{Diagnostic, Span};
use proc_macro2::TokenTree;

#[derive(Default)]
pub struct Enum {
    pub name: String,
    pub comment: Vec<String>,
    /// The last word of each derived trait's path.
    pub derives: Vec<String>,
    pub variants: Vec<Variant>,
    /// The enum's skips, and then the rules of each variant.
    pub rules: Vec<Rule>,
    pub subpatterns: Vec<(String, Text)>,
    /// What `type T = …` gives each parameter.
    pub types: Vec<(String, Vec<TokenTree>)>,
    /// The variant with `#[error]`.
    pub error: Option<usize>,
    /// Whether it lexes `[u8]`.
    pub is_binary: bool,
    /// The version of logos that its attributes point to: 12 for 0.12.
    pub sign_of_version: Option<u32>,
    pub marks: Vec<Diagnostic>,
}

pub struct Variant {
    pub name: String,
    pub span: Span,
    pub comment: Vec<String>,
    pub follows_blank_line: bool,
    /// The type of its field.
    pub payload: Option<Vec<TokenTree>>,
    pub marks: Vec<Diagnostic>,
}

/// A `token`, a `regex` or a `skip`.
pub struct Rule {
    /// `None` for a `skip`.
    pub variant: Option<usize>,
    pub text: Text,
    pub is_token: bool,
    pub case: Case,
    pub priority: Option<usize>,
    /// Empty if there is none.
    pub callback: Vec<TokenTree>,
    pub marks: Vec<Diagnostic>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Exact,
    Any,
    AnyAscii,
}

/// A string or a byte string.
pub struct Text {
    pub bytes: Vec<u8>,
    pub is_unicode: bool,
    pub span: Span,
}

impl Text {
    /// The text as a pattern. If it `is_literal`, the pattern matches just that text.
    pub fn pattern(&self, is_literal: bool) -> String {
        let escape = |text: &str| if is_literal { regex_syntax::escape(text) } else { text.into() };
        if self.is_unicode {
            return escape(&String::from_utf8_lossy(&self.bytes));
        }
        let byte = |&byte: &u8| match byte {
            ..0x80 => escape(&char::from(byte).to_string()),
            _ => format!("\\x{byte:02x}"),
        };
        self.bytes.iter().map(byte).collect()
    }
}

/// Something to do by hand.
pub fn mark(message: impl Into<String>, span: Span, help: impl Into<String>) -> Diagnostic {
    Diagnostic::warning(message, span, "").help(help)
}
