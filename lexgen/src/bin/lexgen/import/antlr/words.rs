//! Cuts a grammar into words, with the lexer of `g4.tokens`.
//!
//! Its tables are made at run time. Checked-in output would stop the command from building
//! whenever the runtime changes, which is just when the command must regenerate it.

use lexgen::internals::diagnostics::{Diagnostic, Span};
use lexgen::internals::{Analysis, limits};
use lexgen_runtime::Lexer;

use super::allow::analyze_text;
use crate::lex::Number;

/// The kinds of `g4.tokens`, in its order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Comment,
    Name,
    List,
    Mark,
    Quoted,
    Set,
    Code,
    End,
}

const SORTS: [Sort; 7] =
    [Sort::Comment, Sort::Name, Sort::List, Sort::Mark, Sort::Quoted, Sort::Set, Sort::Code];

#[derive(Clone, Copy)]
pub struct Word<'t> {
    pub sort: Sort,
    pub text: &'t str,
    pub span: Span,
}

pub struct Cutter(Analysis);

impl Cutter {
    pub fn new() -> Self {
        Self(analyze_text(include_str!("g4.tokens")).expect("g4.tokens is valid"))
    }

    /// The words of `text`, the last of which is [`Sort::End`].
    pub fn cut<'t>(&self, text: &'t str, file: usize) -> Result<Vec<Word<'t>>, Diagnostic> {
        self.0.plan.as_ref().expect("g4.tokens has patterns").with_tables(|tables| {
            let mut words: Vec<Word> = Vec::new();
            for token in Lexer::<Number>::new(tables, text).with_hidden() {
                let span = Span { file, start: token.span().start, end: token.span().end };
                if token.is_error() {
                    return Err(unreadable(text, span, words.last()));
                }
                if words.len() == limits::WORDS {
                    let message = format!("the grammar has more than {} words", limits::WORDS);
                    return Err(Diagnostic::error(message, span, "this one passes the limit"));
                }
                let sort = SORTS[usize::from(token.kind.0)];
                words.push(Word { sort, text: token.text(text), span });
            }
            let end = text.trim_end().len();
            words.push(Word { sort: Sort::End, text: "", span: Span { file, start: end, end } });
            Ok(words)
        })
    }
}

fn unreadable(text: &str, span: Span, previous: Option<&Word>) -> Diagnostic {
    let rest = &text[span.start..];
    let (message, start) = match previous {
        Some(code) if code.sort == Sort::Code && rest.is_empty() => {
            ("unclosed code", code.span.start)
        }
        _ if rest.starts_with('{') => ("code is nested too deep", span.start),
        _ if rest.starts_with("/*") => ("unclosed comment", span.start),
        _ if rest.starts_with('\'') => ("unclosed literal", span.start),
        _ => ("unexpected character", span.start),
    };
    let end = start + text[start..].chars().next().map_or(0, char::len_utf8);
    Diagnostic::error(message, Span { start, end, ..span }, "")
}
