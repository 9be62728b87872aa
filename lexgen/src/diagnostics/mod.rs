//! What a pass reports about a Tokens file. Passes return these; only `render` draws them.

mod render;
mod report;
mod suggest;

pub use render::render;
pub(crate) use report::Report;
pub use suggest::did_you_mean;

/// A stretch of one of the files read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file's place in the order of reading.
    pub file: usize,
    /// Byte offset of the first character.
    pub start: usize,
    /// Byte offset past the last character.
    pub end: usize,
}

/// Whether a fault stops generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// No lexer can be made.
    Error,
    /// A lexer is made, but perhaps not the one that was meant.
    Warning,
}

/// One fault, with the places involved and a way to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How grave it is.
    pub severity: Severity,
    /// The cause, in one line.
    pub message: String,
    /// Underlined places. The first is the one to blame.
    pub labels: Vec<(Span, String)>,
    /// A way to mend it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error at `span`, with `label` beside the underline.
    pub fn error(message: impl Into<String>, span: Span, label: impl Into<String>) -> Self {
        let labels = vec![(span, label.into())];
        Self { severity: Severity::Error, message: message.into(), labels, help: None }
    }

    /// A warning at `span`, with `label` beside the underline.
    pub fn warning(message: impl Into<String>, span: Span, label: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message, span, label) }
    }

    /// A remark on the run as a whole, with no place to blame.
    pub fn unplaced(severity: Severity, message: String) -> Self {
        Self { severity, message, labels: Vec::new(), help: None }
    }

    /// Underlines a second place.
    #[must_use]
    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.labels.push((span, label.into()));
        self
    }

    /// Says how to mend it.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}
