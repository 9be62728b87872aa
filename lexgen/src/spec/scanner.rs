//! Cuts a Tokens file into tokens.

use super::cursor::{Cursor, is_name_char};
use super::{Pattern, Quoted, Spanned, pattern, quoted, unexpected};
use crate::diagnostics::Diagnostic;

/// One piece of a line.
pub enum Token<'a> {
    /// A name or keyword. It may hold more than a name can, so that the parser can say so.
    Word(&'a str),
    /// `%skip` and the like, with its `%`.
    Directive(&'a str),
    Literal(Quoted),
    Pattern(Pattern),
    /// `|`, `->`, `,`, or a run of other punctuation.
    Symbol(&'a str),
    /// The end of a line or of the file, with the comment before it.
    LineEnd(Option<&'a str>),
    /// Text that is wrong wherever it stands.
    Fault(Box<Diagnostic>),
}

/// Reads the next token. At the end of the file that is always an empty line end.
pub fn next_token<'a>(cursor: &mut Cursor<'a>) -> Spanned<Token<'a>> {
    cursor.take_while(is_blank);
    let start = cursor.offset;
    let fault = |error| Token::Fault(Box::new(error));
    let value = match cursor.peek() {
        None | Some('\n' | '#') => return line_end(cursor),
        Some('/') => pattern::pattern(cursor).map_or_else(fault, Token::Pattern),
        _ if quoted::starts_here(*cursor) => {
            quoted::literal(cursor).map_or_else(fault, Token::Literal)
        }
        Some('%') if cursor.rest()[1..].starts_with(is_name_char) => {
            cursor.eat("%");
            skip_word(cursor);
            Token::Directive(cursor.text_of(cursor.span_from(start)))
        }
        Some(c) if is_word_char(c) => {
            skip_word(cursor);
            Token::Word(cursor.text_of(cursor.span_from(start)))
        }
        Some(c) => {
            let known = ["|", "->", ","].iter().any(|symbol| cursor.eat(symbol));
            if !known {
                cursor.take_in_line();
                if let Some(error) = unexpected::lookalike(c, cursor.span_from(start)) {
                    return Spanned { value: fault(error), span: cursor.span_from(start) };
                }
                cursor.take_while(|c| c.is_ascii_punctuation() && !"#'\"/".contains(c));
            }
            Token::Symbol(cursor.text_of(cursor.span_from(start)))
        }
    };
    Spanned { value, span: cursor.span_from(start) }
}

fn line_end<'a>(cursor: &mut Cursor<'a>) -> Spanned<Token<'a>> {
    let span = cursor.span_from(cursor.offset);
    let comment = cursor.take_while(|c| c != '\n');
    cursor.eat("\n");
    let comment = (!comment.is_empty()).then(|| comment.trim_start_matches('#').trim());
    Spanned { value: Token::LineEnd(comment), span }
}

/// Words may have hyphens and dots inside them.
fn skip_word(cursor: &mut Cursor) {
    cursor.take_while(is_word_char);
    while cursor.rest().strip_prefix(['-', '.']).is_some_and(|rest| rest.starts_with(is_word_char))
    {
        cursor.take_in_line();
        cursor.take_while(is_word_char);
    }
}

fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether `c` is space within a line.
pub fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\x0c')
}
