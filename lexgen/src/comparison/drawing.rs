//! Draws a difference against the source.

use std::path::Path;

use super::{Difference, Token};
use crate::diagnostics::{Diagnostic, Severity, Span, render};
use crate::escape::quoted;
use crate::sources::{Sources, normalise};

/// How much of a token's text is quoted.
const EXCERPT_CHARACTERS: usize = 30;

impl Difference<'_> {
    /// The report on the file at `path`, which holds `source`. It ends with a newline.
    pub fn draw(&self, path: &Path, source: &[u8], colour: bool) -> String {
        let mut sources = Sources::default();
        let error = match *self {
            Self::NoError(why) => {
                let message = format!("only the reference rejects {}: {why}", path.display());
                Diagnostic::unplaced(Severity::Error, message)
            }
            Self::Tokens { reference, ours } => {
                let file = sources.add(path, &String::from_utf8_lossy(source));
                let text = &sources.file(file).text;
                let place = |offset| place(source, text, offset);
                let label = |(token, side): (Option<&Token>, _)| {
                    let Token { name, span, .. } = token?;
                    let (start, end) = (place(span.start), place(span.end.max(span.start)));
                    Some((Span { file, start, end }, format!("{side}: {name}")))
                };
                let sides = [(ours, "ours"), (reference, "reference")];
                let labels = sides.into_iter().filter_map(label).collect();
                // A line that is too long is not drawn, so the message says it all.
                let [reference, ours] = [reference, ours].map(|token| describe(token, source));
                let message = format!("expected {reference}, found {ours}");
                Diagnostic { labels, ..Diagnostic::unplaced(Severity::Error, message) }
            }
        };
        render(&[error], &sources, colour)
    }
}

/// Where `offset` in `source` is in `text`, which is that source as it is drawn. The offset may be
/// inside a character, or past the end.
fn place(source: &[u8], text: &str, offset: usize) -> usize {
    let before = String::from_utf8_lossy(&source[..offset.min(source.len())]);
    let length = normalise(&before).len();
    (0..=length.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

fn describe(token: Option<&Token>, source: &[u8]) -> String {
    let Some(Token { name, span, hidden }) = token else { return "no more tokens".to_owned() };
    let text = source.get(span.clone()).map_or("(not a span of the file)".into(), |text| {
        let text = String::from_utf8_lossy(text);
        let shown = String::from_iter(text.chars().take(EXCERPT_CHARACTERS));
        quoted(&shown, '"') + if shown.len() < text.len() { "…" } else { "" }
    });
    format!("{}{name} {span:?} {text}", if *hidden { "hidden " } else { "" })
}
