//! A place in one file's text.

use crate::diagnostics::Span;

/// Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    file: usize,
    text: &'a str,
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: usize, text: &'a str) -> Self {
        Self { file, text, offset: 0 }
    }

    /// The same place, in a text that stops at `end`.
    pub fn up_to(self, end: usize) -> Self {
        Self { text: &self.text[..end], ..self }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// Takes the next character if it passes `test`.
    pub fn take_if(&mut self, test: impl Fn(char) -> bool) -> Option<char> {
        let c = self.peek().filter(|&c| test(c))?;
        self.offset += c.len_utf8();
        Some(c)
    }

    /// Takes the next character, unless the line ends here.
    pub fn take_in_line(&mut self) -> Option<char> {
        self.take_if(|c| c != '\n')
    }

    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !test(c)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    /// Steps over `prefix` if it comes next.
    pub fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        if found {
            self.offset += prefix.len();
        }
        found
    }

    /// After a `{`: takes a name and its `}` if they come next, and gives the name.
    pub fn take_braced_name(&mut self) -> Option<&'a str> {
        let mut ahead = *self;
        let name = ahead.take_while(is_name_char);
        (is_name(name) && ahead.eat("}")).then(|| {
            *self = ahead;
            name
        })
    }

    /// From `start` to here.
    pub fn span_from(&self, start: usize) -> Span {
        Span { file: self.file, start, end: self.offset }
    }

    pub fn text_of(&self, span: Span) -> &'a str {
        &self.text[span.start..span.end]
    }

    /// How many bytes into its line `offset` is.
    pub fn column(&self, offset: usize) -> usize {
        self.text[..offset].bytes().rev().take_while(|&byte| byte != b'\n').count()
    }

    /// From `offset` to the end of its line.
    pub fn line_from(&self, offset: usize) -> &'a str {
        Self { offset, ..*self }.take_while(|c| c != '\n')
    }
}

/// Whether `c` may be in the name of a kind or fragment.
pub fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Whether `text` may name a kind or fragment.
pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(is_name_char)
}
