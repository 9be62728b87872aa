//! What an editor needs to know of a file, however faulty: the parser notes it down as it goes.

use std::io;
use std::path::Path;

use super::cursor::Cursor;
pub use super::cursor::{is_name, is_name_char};
use super::scanner::Token;
use super::{Spanned, parser, read_spec};
use crate::diagnostics::{Report, Span};
use crate::sources::Sources;

/// The pieces of one file.
#[derive(Debug, Default)]
pub struct Outline {
    /// Its tokens and comments, in order.
    pub tokens: Vec<(Span, Class)>,
    /// Its names, each of which lies within a token.
    pub mentions: Vec<Mention>,
    /// The words that could come next, where the text ends.
    pub next_words: Vec<String>,
    /// The sort of name that could.
    pub next_name: Option<Sort>,
}

/// What a token looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A name or a keyword.
    Word,
    /// `%skip` and the like.
    Directive,
    /// Text in quotes.
    Literal,
    /// Text in slashes.
    Pattern,
    /// Punctuation.
    Symbol,
    /// From `#` to the end of the line.
    Comment,
    /// A type, a function or a list of traits.
    Rust,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    /// A kind or a sub-kind.
    Kind,
    /// A set.
    Set,
    /// A kind or a set, as its declaration will tell.
    Member,
    /// A mode.
    Mode,
    /// A fragment.
    Fragment,
    /// A method of the user's.
    Hook,
}

impl Sort {
    /// Kinds and sets share their names, and each other sort has its own.
    pub fn namespace(self) -> Self {
        if matches!(self, Self::Kind | Self::Set) { Self::Member } else { self }
    }
}

/// One place that names something. `OP.plus` is two: `OP`, and `OP.plus` at `plus`.
#[derive(Clone, Debug)]
pub struct Mention {
    /// The whole name.
    pub name: String,
    /// Where its last part is written.
    pub span: Span,
    /// What it stands for.
    pub sort: Sort,
    /// Whether this place declares it.
    pub declares: bool,
    /// Set if the place is a word of a `%keywords` line, from which the name is made.
    pub list: Option<KeywordList>,
}

/// The parts of a `%keywords` line.
#[derive(Clone, Copy, Debug)]
pub struct KeywordList {
    /// The name of its set.
    pub set: Span,
    /// Its words, with their quotes.
    pub words: Span,
    /// Where its conditions and actions end.
    pub end: usize,
}

impl Outline {
    /// Parses `text`, which is normalised and is the file numbered `file`.
    pub fn new(file: usize, text: &str) -> Self {
        let mut outline = Self::default();
        parser::parse_noting(file, text, &mut Report::default(), Some(&mut outline));
        outline
    }

    pub(super) fn add_token(&mut self, token: &Spanned<Token>, cursor: Cursor) {
        let (mut span, written) = (token.span, cursor.text_of(token.span));
        let class = match &token.value {
            Token::Word(_) => Class::Word,
            Token::Directive(_) => Class::Directive,
            Token::Literal(_) => Class::Literal,
            Token::Pattern(pattern) => {
                for Spanned { value, span } in &pattern.uses {
                    let inside = Span { start: span.start + 1, end: span.end - 1, ..*span };
                    self.add_name(value, inside, Sort::Fragment, false);
                }
                Class::Pattern
            }
            Token::LineEnd(None) => return,
            Token::LineEnd(Some(_)) => {
                span.end += cursor.line_from(span.start).len();
                Class::Comment
            }
            Token::Fault(_) if written.starts_with('/') => Class::Pattern,
            Token::Fault(_) if written.contains(['\'', '"']) => Class::Literal,
            Token::Symbol(_) | Token::Fault(_) => Class::Symbol,
        };
        self.tokens.push((span, class));
    }

    pub(super) fn add_name(&mut self, name: &str, mut span: Span, sort: Sort, declares: bool) {
        if let Some((kind, _)) = name.split_once('.') {
            self.add_name(kind, Span { end: span.start + kind.len(), ..span }, sort, declares);
            span.start += kind.len() + 1;
        }
        self.mentions.push(Mention { name: name.to_owned(), span, sort, declares, list: None });
    }
}

/// The file at `path`, whose content is `bytes`, and those that it includes, as far as they can be
/// read.
pub fn files(
    path: &Path,
    bytes: &[u8],
    read: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Sources {
    let mut sources = Sources::default();
    drop(read_spec(path, bytes, read, &mut sources, &mut Report::default()));
    sources
}
