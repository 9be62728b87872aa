//! `lexgen lex --format highlight`: the source itself, with each token's kind shown on it.

use std::io::{self, Write};
use std::ops::Range;

use lexgen::internals::escape::is_invisible;
use lexgen::internals::grammar::{Grammar, Spelling};
use lexgen_runtime::{LineEnds, Token};

use super::Number;
use super::format::{DIM, RESET};
use super::text::characters;

/// The parameters of the terminal's styles. Red is kept for errors, and bold blue for keywords.
const PALETTE: [&str; 12] =
    ["32", "33", "36", "35", "94", "1;32", "1;33", "1;36", "1;35", "3;92", "3;93", "3;96"];
const KEYWORD: &str = "1;34";
const PUNCTUATION: &str = "1";
const ERROR: &str = "1;4;31";
/// Sets a token off from one that it touches and that has its style.
const REVERSED: &str = ";7";

pub struct Highlighter<'a> {
    grammar: &'a Grammar,
    /// The style of each kind that has only literals.
    fixed: Vec<Option<&'static str>>,
    colour: bool,
    line_ends: LineEnds,
}

impl<'a> Highlighter<'a> {
    pub fn new(grammar: &'a Grammar, colour: bool, line_ends: LineEnds) -> Self {
        let mut fixed = vec![Some(PUNCTUATION); grammar.kinds.len()];
        for rule in &grammar.rules {
            let Some(kind) = rule.kind else { continue };
            fixed[kind] = match &rule.spelling {
                Spelling::Literal(literal) if rule.closer.is_none() => {
                    let is_word = literal.text.chars().any(char::is_alphabetic);
                    fixed[kind].map(|style| if is_word { KEYWORD } else { style })
                }
                _ => None,
            };
        }
        Self { grammar, fixed, colour, line_ends }
    }

    pub fn print(
        &self,
        output: &mut impl Write,
        source: &[u8],
        tokens: impl Iterator<Item = Token<Number>>,
    ) -> io::Result<()> {
        let mut page = Page { output, source, line_ends: self.line_ends, is_at_line_start: true };
        if self.colour { self.paint(&mut page, tokens) } else { self.label(&mut page, tokens) }
    }

    /// Writes each token as `KIND[text]`, as the manual does.
    fn label(
        &self,
        page: &mut Page<impl Write>,
        tokens: impl Iterator<Item = Token<Number>>,
    ) -> io::Result<()> {
        let mut end = 0;
        for token in tokens {
            let span = token.span();
            page.write(end..span.start, "")?;
            let mark = match (token.is_error(), token.is_hidden()) {
                (true, _) => "!",
                (_, true) => "?",
                _ => "",
            };
            page.insert(&format!("{}{mark}[", self.name(token.kind.0.into())))?;
            // A last line end goes after the bracket, so that the next line keeps its indentation.
            let text = &page.source[span.clone()];
            let ending = [&b"\r\n"[..], b"\n"].into_iter().find(|it| text.ends_with(it));
            let ending = ending.unwrap_or_default();
            end = span.end - ending.len();
            page.write(span.start..end, "")?;
            page.insert(&format!("{}]", ending.escape_ascii()))?;
        }
        page.finish(end, "")
    }

    /// Writes each token in the style of its kind, and then a key to the styles.
    fn paint(
        &self,
        page: &mut Page<impl Write>,
        tokens: impl Iterator<Item = Token<Number>>,
    ) -> io::Result<()> {
        // Colours go to kinds as they appear, so that those of this text differ as far as they can.
        let (mut styles, mut key) = (self.fixed.clone(), Vec::new());
        let (mut end, mut last_style) = (0, String::new());
        let source = page.source;
        let is_seen = |token: &Token<Number>| !token.text(source).trim_ascii().is_empty();
        for token in tokens.filter(|token| token.is_error() || is_seen(token)) {
            let (span, kind) = (token.span(), usize::from(token.kind.0));
            page.write(end..span.start, DIM)?;
            let own = if token.is_error() {
                ERROR
            } else {
                *styles[kind].get_or_insert_with(|| {
                    let style = PALETTE[key.len() % PALETTE.len()];
                    key.push(format!("\x1b[{style}m{}{RESET}", self.name(kind)));
                    style
                })
            };
            let mut style = format!("\x1b[{own}m");
            if end == span.start && style == last_style && ![PUNCTUATION, ERROR].contains(&own) {
                style = format!("\x1b[{own}{REVERSED}m");
            }
            if token.is_error() && is_blank(&page.source[span.clone()]) {
                page.insert(&format!("{style}∅{RESET}"))?;
            }
            page.write(span.clone(), &style)?;
            (end, last_style) = (span.end, style);
        }
        page.finish(end, DIM)?;
        let general = [(KEYWORD, "keyword"), (PUNCTUATION, "punctuation"), (ERROR, "error")];
        key.extend(general.map(|(style, name)| format!("\x1b[{style}m{name}{RESET}")));
        writeln!(page.output, "\n{} {DIM}skipped{RESET}", key.join(" "))
    }

    fn name(&self, kind: usize) -> &str {
        &self.grammar.kinds[kind].name
    }
}

/// Whether `text` has nothing that could be underlined.
fn is_blank(text: &[u8]) -> bool {
    text.iter().all(|byte| b"\r\n".contains(byte))
}

/// Copies a source so that none of it can drive a terminal.
struct Page<'a, W> {
    output: &'a mut W,
    source: &'a [u8],
    line_ends: LineEnds,
    is_at_line_start: bool,
}

impl<W: Write> Page<'_, W> {
    /// Copies `span`. Each line is styled by itself, as a pager needs.
    fn write(&mut self, span: Range<usize>, style: &str) -> io::Result<()> {
        let reset = if style.is_empty() { "" } else { RESET };
        for (index, line) in self.shown(span).split('\n').enumerate() {
            if index > 0 {
                self.end_line()?;
            }
            if !line.is_empty() {
                self.insert(&format!("{style}{line}{reset}"))?;
            }
        }
        Ok(())
    }

    /// The text of `span`, with escapes for all that is invisible but tabs and line ends.
    fn shown(&self, span: Range<usize>) -> String {
        let (mut shown, mut end) = (String::new(), span.start);
        for c in characters(&self.source[span]) {
            end += c.map_or_else(<[u8]>::len, char::len_utf8);
            match c {
                Ok('\r') if self.source.get(end) == Some(&b'\n') => {}
                Ok('\r') if self.line_ends.can_end_with(b'\r') => shown += "\\r\n",
                Ok(c) if is_invisible(c) && c != '\n' && c != '\t' => {
                    shown.extend(c.escape_default());
                }
                Ok(c) => shown.push(c),
                Err(invalid) => shown += &invalid.escape_ascii().to_string(),
            }
        }
        shown
    }

    fn insert(&mut self, text: &str) -> io::Result<()> {
        self.is_at_line_start = false;
        self.output.write_all(text.as_bytes())
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.is_at_line_start = true;
        self.output.write_all(b"\n")
    }

    /// Copies all from `start` on, and ends the last line.
    fn finish(&mut self, start: usize, style: &str) -> io::Result<()> {
        self.write(start..self.source.len(), style)?;
        if self.is_at_line_start { Ok(()) } else { self.end_line() }
    }
}
