//! What a pass reports about a Tokens file. Passes return these; only `render` draws them.

mod render;
mod report;
mod suggest;

pub use render::render;
pub(crate) use report::Report;
pub(crate) use suggest::did_you_mean;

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

/// One fault, with the places involved and a way to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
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
        Self { message: message.into(), labels: vec![(span, label.into())], help: None }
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
