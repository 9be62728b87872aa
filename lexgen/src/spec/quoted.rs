//! Reads a literal, which is written as a Python string.

use super::Quoted;
use super::cursor::{Cursor, is_name_char};
use crate::diagnostics::Diagnostic;
use crate::grammar::Literal;

/// Whether a string, with or without a prefix, starts here.
pub fn starts_here(mut cursor: Cursor) -> bool {
    opening(&mut cursor).is_some()
}

/// Reads strings that touch as one literal, and an `i` after them.
pub fn literal(cursor: &mut Cursor) -> Result<Quoted, Diagnostic> {
    let mut text = String::new();
    let mut braces = Vec::new();
    loop {
        let mut ahead = *cursor;
        let Some((quote, raw)) = opening(&mut ahead) else { break };
        let start = cursor.offset;
        *cursor = ahead;
        let mut body = ahead;
        let quotes = skip_to_close(cursor, quote, start)?;
        body.offset += quotes - 1;
        while body.offset + quotes < cursor.offset {
            let escape = body.offset;
            match body.take_in_line() {
                Some('\\') if !raw => unescape(&mut body, escape, &mut text)?,
                Some('{') => {
                    let open = text.len();
                    text.push('{');
                    if let Some(name) = body.take_braced_name() {
                        text.extend([name, "}"]);
                        braces.push(open..text.len());
                    }
                }
                other => text.extend(other),
            }
        }
    }
    let any_case = cursor.rest().strip_prefix('i').is_some_and(|r| !r.starts_with(is_name_char));
    cursor.offset += usize::from(any_case);
    Ok(Quoted { literal: Literal { text, any_case }, braces, count: None })
}

/// Takes a prefix and a quote. Gives the quote, and whether the string is raw.
fn opening(cursor: &mut Cursor) -> Option<(char, bool)> {
    let prefix = cursor.take_if(|c| matches!(c, 'r' | 'R' | 'u' | 'U'));
    let quote = cursor.take_if(|c| matches!(c, '\'' | '"'))?;
    Some((quote, matches!(prefix, Some('r' | 'R'))))
}

/// Moves past `closer`, if the line has it. As in Python, a backslash protects a quote even in a
/// raw string.
fn skip_past(cursor: &mut Cursor, closer: &str) -> bool {
    while !cursor.eat(closer) {
        match cursor.take_in_line() {
            Some('\\') => _ = cursor.take_in_line(),
            Some(_) => {}
            None => return false,
        }
    }
    true
}

/// After a string's first quote: moves past its last, and tells whether one or three close it.
fn skip_to_close(cursor: &mut Cursor, quote: char, start: usize) -> Result<usize, Diagnostic> {
    let triple = quote.to_string().repeat(3);
    let mut ahead = *cursor;
    // Three quotes that the line does not close are an empty string and the start of another.
    if ahead.eat(&triple[1..]) && skip_past(&mut ahead, &triple) {
        *cursor = ahead;
        return Ok(3);
    } else if skip_past(cursor, &triple[..1]) {
        return Ok(1);
    }
    let span = cursor.span_from(start);
    let written = cursor.text_of(span);
    let help = if written.contains(['’', '”']) {
        format!("a curly quote closes nothing: use a straight {quote}")
    } else if written.contains(&format!("\\{quote}")) {
        format!("`\\{quote}` is a quote inside the literal; a backslash is written '\\\\'")
    } else {
        format!("end the literal with {quote}; a quote itself is written \"'\" or '\"'")
    };
    Err(Diagnostic::error("unclosed quote", span, "the line ends inside this literal").help(help))
}

/// Decodes the escape whose backslash, at `start`, has just been taken.
fn unescape(cursor: &mut Cursor, start: usize, text: &mut String) -> Result<(), Diagnostic> {
    if cursor.peek().is_some_and(|c| c.is_digit(8)) {
        text.extend(char::from_u32(number(cursor, 8, 3).0));
        return Ok(());
    }
    let Some(letter) = cursor.take_in_line() else { return Ok(()) };
    let decoded = match letter {
        '\\' | '\'' | '"' => letter,
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        'x' => code_point(cursor, start, letter, 2)?,
        'u' => code_point(cursor, start, letter, 4)?,
        'U' => code_point(cursor, start, letter, 8)?,
        'N' => {
            let message = "characters cannot be given by name";
            return Err(Diagnostic::error(message, cursor.span_from(start), "")
                .help("write the character itself, or its number: '\\u2192'"));
        }
        // Python keeps the backslash of an escape that it does not know.
        _ => {
            text.push('\\');
            letter
        }
    };
    text.push(decoded);
    Ok(())
}

/// Reads the hexadecimal digits of `\x`, `\u` or `\U`.
fn code_point(
    cursor: &mut Cursor,
    start: usize,
    letter: char,
    digits: usize,
) -> Result<char, Diagnostic> {
    let (value, found) = number(cursor, 16, digits);
    let span = cursor.span_from(start);
    if found < digits {
        let message = format!("`\\{letter}` needs {digits} hexadecimal digits");
        return Err(Diagnostic::error(message, span, format!("this has {found}"))
            .help(format!("escapes are Python's: `A` is '\\{letter}{:0digits$x}'", b'A')));
    }
    char::from_u32(value).ok_or_else(|| {
        Diagnostic::error(format!("U+{value:04X} is not a character"), span, "")
            .help("characters end at '\\U0010ffff', and leave out the surrogates D800 to DFFF")
    })
}

/// Reads up to `most` digits. Gives their value and their count.
fn number(cursor: &mut Cursor, radix: u32, most: usize) -> (u32, usize) {
    let digits = std::iter::from_fn(|| cursor.take_if(|c| c.is_digit(radix))?.to_digit(radix));
    digits.take(most).fold((0, 0), |(value, count), digit| (value * radix + digit, count + 1))
}
