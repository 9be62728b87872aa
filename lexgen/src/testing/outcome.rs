//! Sets the tokens that a test expects beside the lexer's.

use crate::diagnostics::{Diagnostic, Span};
use crate::spec::{Entry, TestCase, escape, unescape};

/// How many characters of a token, or of a run of them, a message shows.
const SHOWN_CHARACTERS: usize = 80;

/// A token that the lexer gave.
pub struct Found<'a> {
    /// The kind's name and its marks.
    pub label: String,
    pub text: &'a [u8],
    pub error: Option<String>,
}

impl Found<'_> {
    /// As a test would have it.
    pub fn written(&self) -> String {
        let Self { label, text, .. } = self;
        if text.is_empty() { label.clone() } else { format!("{label}[{}]", escape(text)) }
    }

    pub fn is(&self, entry: &Entry) -> bool {
        self.label == entry.label && unescape(entry.text).as_deref() == Some(self.text)
    }
}

/// One test, run.
pub struct Outcome<'a> {
    pub(super) test: &'a TestCase,
    /// The text of the file that the test is in.
    pub(super) file: &'a str,
    pub(super) expected: Vec<Entry<'a>>,
    pub(super) found: Vec<Found<'a>>,
    /// How many tokens agree, from the first on.
    pub(super) agreed: usize,
}

impl<'a> Outcome<'a> {
    pub(super) fn new(test: &'a TestCase, file: &'a str, found: Vec<Found<'a>>) -> Self {
        let expected = test.entries(file, &Vec::from_iter(found.iter().map(|token| token.text)));
        let agreed = found.iter().zip(&expected).take_while(|(it, entry)| it.is(entry)).count();
        Self { test, file, expected, found, agreed }
    }

    /// Whether the lexer gave just the tokens that are expected.
    pub fn holds(&self) -> bool {
        self.agreed == self.expected.len().max(self.found.len())
    }

    /// The last thing written before the first difference: a token, or the input.
    pub(super) fn last_agreed(&self) -> Span {
        self.expected[..self.agreed].last().map_or(self.test.input_span, |entry| entry.span)
    }

    /// The first difference, if there is one.
    pub fn failure(&self) -> Option<Diagnostic> {
        if self.holds() {
            return None;
        }
        let code = |text: &str| format!("`{}`", shorten(text));
        let rest = &self.found[self.agreed..];
        let blamed = self.expected.get(self.agreed).map(|entry| entry.span);
        let [expected, found] = [
            blamed.map(|span| code(&self.file[span.start..span.end])),
            rest.first().map(|token| code(&token.written())),
        ]
        .map(|token| token.unwrap_or_else(|| "no more tokens".into()));
        let mut label =
            format!("found {found}{}", if blamed.is_some() { "" } else { " after this" });
        label.extend(rest.first().and_then(|it| it.error.as_ref()).map(|why| format!(": {why}")));
        let message = format!("test failed: expected {expected}, found {found}");
        let error = Diagnostic::error(message, blamed.unwrap_or(self.last_agreed()), label);
        let mend = "if the lexer is right, run `lexgen test --update`";
        Some(if rest.len() > 1 {
            let tokens = Vec::from_iter(rest.iter().take(SHOWN_CHARACTERS).map(Found::written));
            error.help(format!("it goes on with {}; {mend}", code(&tokens[1..].join(" "))))
        } else {
            error.help(mend)
        })
    }
}

fn shorten(text: &str) -> String {
    let cut = text.char_indices().nth(SHOWN_CHARACTERS);
    cut.map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
