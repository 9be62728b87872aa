//! `rules/own/markup.tokens`, as two enums that `morph` into each other.

use contender::Loops;
use contender::parser::Found;
use logos::{Lexer, Logos};
use logos_loops::{Rival, loops, next_with_short_errors};

pub static LOGOS: Loops = loops::<Markup>();

#[derive(Logos, Clone, Copy, PartialEq)]
enum Content {
    #[regex("[^<]+")]
    Text,
    #[regex("<!--([^-]|-[^-])*-->")]
    Comment,
    #[regex("<[/!?]?[A-Za-z][-:A-Za-z0-9]*")]
    Open,
    Error,
}

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[ \t\r\n]+")]
enum Tag {
    #[regex(r#"[^ \t\r\n="'>]+"#)]
    Name = Content::Error as isize + 1,
    #[token("=")]
    Equal,
    #[regex(r#""[^"]*"|'[^']*'"#)]
    Value,
    #[token(">")]
    Close,
    Error,
}

enum Mode<'s> {
    Content(Lexer<'s, Content>),
    Tag(Lexer<'s, Tag>),
}

struct Markup;

impl Rival for Markup {
    const NAMES: &[&str] = &["TEXT", "COMMENT", "OPEN", "ERROR", "NAME", "EQUAL", "VALUE", "CLOSE"];
    type Lexer<'s> = Mode<'s>;

    #[inline(always)]
    fn start(source: &str) -> Mode<'_> {
        Mode::Content(Lexer::new(source))
    }

    #[inline(always)]
    fn next(mode: &mut Mode<'_>) -> Option<Found> {
        match mode {
            Mode::Content(lexer) => {
                let (kind, span, is_error) = next_with_short_errors(lexer, Content::Error)?;
                if kind == Content::Open {
                    *mode = Mode::Tag(lexer.clone().morph());
                }
                Some((kind as u16, span, is_error))
            }
            Mode::Tag(lexer) => {
                let (kind, span, is_error) = next_with_short_errors(lexer, Tag::Error)?;
                if kind == Tag::Close {
                    *mode = Mode::Content(lexer.clone().morph());
                }
                Some((kind as u16, span, is_error))
            }
        }
    }
}
