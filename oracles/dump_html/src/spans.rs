//! Turns the steps of html5gum's tokenizer into spans, with the kind names of `examples/html`.
//!
//! The tokenizer reports markup, names and values. Text is what lies between pieces of markup, and
//! `=` and `/` are what lies between the parts of a tag.

use std::mem;
use std::ops::Range;

use html5gum::emitters::ForwardingEmitter;
use html5gum::{DefaultEmitter, Emitter, Error, State, Tokenizer};

type Token = (&'static str, Range<usize>);

/// What the tokenizer made of a page.
#[derive(Default)]
pub struct Page {
    pub tokens: Vec<Token>,
    /// Why markup at the end of the page was dropped, if any was.
    pub cut_short: Option<Error>,
}

/// Tokenizes `source`, after any byte order mark.
pub fn read(source: &[u8]) -> Page {
    let rest = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
    let start = source.len() - rest.len();
    let mut page = Page::default();
    let recorder = Recorder {
        source,
        page: &mut page,
        unused: DefaultEmitter::default(),
        position: start,
        covered: start,
        markup_start: start,
        tag: Tag::default(),
        last_start_tag: Vec::new(),
    };
    Tokenizer::new_with_emitter(rest, recorder).for_each(drop);
    page
}

#[derive(Default)]
struct Tag {
    name: Vec<u8>,
    /// Its opener, then its attributes' names and values.
    parts: Vec<Token>,
    /// 1 if the last part ends with a quote, which the tokenizer does not report.
    quote: usize,
    self_closing: bool,
}

struct Recorder<'a> {
    source: &'a [u8],
    page: &'a mut Page,
    /// Takes the steps that have no bearing on spans.
    unused: DefaultEmitter,
    position: usize,
    /// Where the text that has no token yet starts.
    covered: usize,
    markup_start: usize,
    tag: Tag,
    last_start_tag: Vec<u8>,
}

impl Recorder<'_> {
    fn end_text(&mut self, end: usize) {
        if self.covered < end {
            self.page.tokens.push(("TEXT", self.covered..end));
        }
        self.covered = self.position;
    }

    fn add_markup(&mut self, name: &'static str) {
        self.end_text(self.markup_start);
        self.page.tokens.push((name, self.markup_start..self.position));
    }

    fn start_tag(&mut self, name: &'static str) {
        self.tag = Tag::default();
        self.start_part(name, self.markup_start, 0);
    }

    fn start_part(&mut self, name: &'static str, start: usize, quote: usize) {
        self.tag.parts.push((name, start - quote..self.position + quote));
        self.tag.quote = quote;
    }

    fn extend_part(&mut self) {
        let (_, span) = self.tag.parts.last_mut().expect("a tag has begun");
        span.end = self.position + self.tag.quote;
    }

    fn add_punctuation(&mut self, gap: Range<usize>) {
        for at in gap.filter(|&at| !self.source[at].is_ascii_whitespace()) {
            let name = match self.source[at] {
                b'=' => "EQUALS",
                b'/' => "SLASH",
                _ => "UNEXPLAINED",
            };
            self.page.tokens.push((name, at..at + 1));
        }
    }
}

/// What the tree builder asks for after the start tag of an HTML element, with scripting off.
fn state_after(element: &[u8]) -> Option<State> {
    match element {
        b"title" | b"textarea" => Some(State::RcData),
        b"style" | b"xmp" | b"iframe" | b"noembed" | b"noframes" => Some(State::RawText),
        b"script" => Some(State::ScriptData),
        b"plaintext" => Some(State::PlainText),
        _ => None,
    }
}

impl ForwardingEmitter for Recorder<'_> {
    type Token = html5gum::Token;

    fn inner(&mut self) -> &mut impl Emitter<Token = Self::Token> {
        &mut self.unused
    }

    fn move_position(&mut self, offset: isize) {
        self.position = self.position.wrapping_add_signed(offset);
    }

    fn start_open_tag(&mut self) {
        self.markup_start = self.position - 1;
    }

    fn init_start_tag(&mut self) {
        self.start_tag("START_TAG");
    }

    fn init_end_tag(&mut self) {
        self.start_tag("END_TAG");
    }

    fn push_tag_name(&mut self, name: &[u8]) {
        self.tag.name.extend(name);
        self.extend_part();
    }

    fn init_attribute(&mut self) {
        self.start_part("NAME", self.position - 1, 0);
    }

    fn push_attribute_name(&mut self, _: &[u8]) {
        self.extend_part();
    }

    fn init_attribute_value(&mut self) {
        let is_quoted = matches!(self.source[self.position - 1], b'"' | b'\'');
        self.start_part("VALUE", self.position, usize::from(is_quoted));
    }

    fn push_attribute_value(&mut self, _: &[u8]) {
        self.extend_part();
    }

    fn set_self_closing(&mut self) {
        self.tag.self_closing = true;
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.tag.name == self.last_start_tag
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        let Tag { name, mut parts, self_closing, .. } = mem::take(&mut self.tag);
        let (closer, width) = if self_closing { ("SELF_CLOSE", 2) } else { ("CLOSE", 1) };
        parts.push((closer, self.position - width..self.position));
        self.last_start_tag = if parts[0].0 == "START_TAG" { name } else { Vec::new() };
        self.end_text(self.markup_start);
        let mut end = self.markup_start;
        for (name, span) in parts {
            self.add_punctuation(end..span.start);
            end = span.end;
            self.page.tokens.push((name, span));
        }
        state_after(&self.last_start_tag)
    }

    fn emit_current_comment(&mut self) {
        self.add_markup("COMMENT");
    }

    fn emit_current_doctype(&mut self) {
        self.add_markup("DOCTYPE");
    }

    fn emit_current_processing_instruction(&mut self) {
        self.add_markup("INSTRUCTION");
    }

    fn emit_error(&mut self, error: Error) {
        match error {
            Error::MissingEndTagName => self.end_text(self.markup_start),
            Error::EofInTag | Error::EofInProcessingInstruction => {
                self.end_text(self.markup_start);
                self.page.cut_short = Some(error);
            }
            _ => {}
        }
    }

    fn emit_eof(&mut self) {
        self.end_text(self.position);
    }
}
