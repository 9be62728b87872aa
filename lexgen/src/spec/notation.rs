//! Reads and writes what a `%test` holds: `"a + 1"  NAME[a] PLUS[+] INT[1]`.
//!
//! A `]` in a token's text has no escape, so `A[x] B[y]` could also be one token with the text
//! `x] B[y`. The parser checks only that a line can be read somehow. When the test is run, the
//! reading that agrees with the lexer is preferred, so whatever the lexer gives can be written.

use std::fmt::Write;

use super::cursor::{Cursor, is_name, is_name_char};
use super::scanner::is_blank;
use crate::diagnostics::{Diagnostic, Span};
use crate::escape::is_invisible;

/// The most bytes that it takes to write one byte of text, as in `\u0041`.
const LONGEST_ESCAPE: usize = 6;

/// A `%test` line, with the lines that continue it.
#[derive(Clone, Debug)]
pub struct TestCase {
    /// The text to lex.
    pub input: Vec<u8>,
    /// Where that is written, quotes included.
    pub input_span: Span,
    /// Where the last line ends. The tokens lie between the input and here.
    pub end: usize,
}

/// A token as a test has it.
pub struct Entry<'a> {
    /// The kind's name and its marks.
    pub label: &'a str,
    /// What is between the brackets, still escaped.
    pub text: &'a str,
    pub span: Span,
}

impl TestCase {
    /// Reads all that is left to `cursor`, which has just passed the word `%test`.
    /// `each` is given every string and token read, and a token's label.
    pub(super) fn read<'a>(
        mut cursor: Cursor<'a>,
        each: &mut dyn FnMut(Span, &'a str),
    ) -> Result<Self, Diagnostic> {
        let (mut input, mut input_span) = (Vec::new(), None::<Span>);
        let directive = cursor.span_from(cursor.offset - "%test".len());
        while skip_gap(&mut cursor) && cursor.peek() == Some('"') {
            let start = cursor.offset;
            read_string(&mut cursor, &mut input)?;
            each(cursor.span_from(start), "");
            input_span = Some(cursor.span_from(input_span.map_or(start, |span| span.start)));
        }
        let input_span = input_span.ok_or_else(|| {
            Diagnostic::error("expected an input in double quotes after `%test`", directive, "")
                .help("write `%test \"a + 1\"  NAME[a] PLUS[+] INT[1]`")
        })?;
        while skip_gap(&mut cursor) {
            let entry = read_entry(&mut cursor, &[], None)?;
            each(entry.span, entry.label);
        }
        Ok(Self { input, input_span, end: cursor.offset })
    }

    /// The tokens that it expects. `file` is the text that it is in, and `texts` are the texts of
    /// the lexer's tokens.
    pub(crate) fn entries<'a>(&self, file: &'a str, texts: &[&[u8]]) -> Vec<Entry<'a>> {
        let mut cursor = Cursor::new(self.input_span.file, &file[..self.end]);
        cursor.offset = self.input_span.end;
        let mut entries = Vec::new();
        while skip_gap(&mut cursor) {
            let start = cursor.offset;
            let entry = read_entry(&mut cursor, &self.input, texts.get(entries.len()).copied());
            // A reading that the parser did not check may leave a rest that is no token.
            entries.push(entry.unwrap_or_else(|_| {
                cursor.offset = start + cursor.line_from(start).len();
                Entry { label: "", text: "", span: cursor.span_from(start) }
            }));
        }
        entries
    }
}

/// Passes white space and comments, and tells whether anything follows.
fn skip_gap(cursor: &mut Cursor) -> bool {
    loop {
        cursor.take_while(|c| is_blank(c) || c == '\n');
        if !cursor.eat("#") {
            return cursor.peek().is_some();
        }
        cursor.take_while(|c| c != '\n');
    }
}

fn read_string(cursor: &mut Cursor, bytes: &mut Vec<u8>) -> Result<(), Diagnostic> {
    let start = cursor.offset;
    cursor.eat("\"");
    while !cursor.eat("\"") {
        let at = cursor.offset;
        if matches!(cursor.peek(), None | Some('\n')) {
            return Err(Diagnostic::error("unclosed quote", cursor.span_from(start), "")
                .help("end the input with \", and write a line end in it as `\\n`"));
        }
        read_character(cursor, bytes).ok_or_else(|| {
            Diagnostic::error("invalid escape in a test's input", cursor.span_from(at), "").help(
                r#"escapes are JSON's, as in `\\`, `\"`, `\n` and `\u00e9`; `\xff` is a byte"#,
            )
        })?;
    }
    Ok(())
}

/// Adds the next character or escape to `bytes`.
fn read_character(cursor: &mut Cursor, bytes: &mut Vec<u8>) -> Option<()> {
    let c = match cursor.take_in_line()? {
        '\\' => match cursor.take_in_line()? {
            c @ ('"' | '\\' | '/') => c,
            'b' => '\x08',
            'f' => '\x0c',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'x' => return hexadecimal(cursor, 2).map(|byte| bytes.push(byte as u8)),
            'u' => {
                let first = hexadecimal(cursor, 4)?;
                let second =
                    std::iter::from_fn(|| cursor.eat("\\u").then(|| hexadecimal(cursor, 4))?);
                // The decoder asks for a second unit only after a leading surrogate.
                char::decode_utf16([first].into_iter().chain(second)).next()?.ok()?
            }
            _ => return None,
        },
        c => c,
    };
    bytes.extend(c.encode_utf8(&mut [0; 4]).bytes());
    Some(())
}

fn hexadecimal(cursor: &mut Cursor, digits: usize) -> Option<u16> {
    (0..digits).try_fold(0, |value, _| {
        Some(value << 4 | cursor.take_if(|c| c.is_ascii_hexdigit())?.to_digit(16)? as u16)
    })
}

/// The bytes that `written` stands for, unless it has a bad escape.
pub fn unescape(written: &str) -> Option<Vec<u8>> {
    let (mut cursor, mut bytes) = (Cursor::new(0, written), Vec::new());
    while cursor.peek().is_some() {
        read_character(&mut cursor, &mut bytes)?;
    }
    Some(bytes)
}

/// `bytes` as they are written between brackets.
pub fn escape(bytes: &[u8]) -> String {
    let mut written = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '"' | '\\' | '\n' | '\r' | '\t' => written.extend(c.escape_default()),
                // Every invisible character fits in one UTF-16 unit.
                _ if is_invisible(c) => _ = write!(written, "\\u{:04x}", u32::from(c)),
                _ => written.push(c),
            }
        }
        _ = write!(written, "{}", chunk.invalid().escape_ascii());
    }
    written
}

/// Reads one token. If it can be read as having the text `wanted`, it is.
fn read_entry<'a>(
    cursor: &mut Cursor<'a>,
    input: &[u8],
    wanted: Option<&[u8]>,
) -> Result<Entry<'a>, Diagnostic> {
    let start = cursor.offset;
    let Some(label) = read_label(cursor) else {
        cursor.offset = start;
        cursor.take_while(|c| !is_blank(c) && c != '\n');
        return Err(Diagnostic::error("expected a token of a test", cursor.span_from(start), "")
            .help(
                "write `KIND[text]`, or `KIND` for zero width; indented lines continue a `%test`",
            ));
    };
    if !cursor.eat("[") {
        return Ok(Entry { label, text: "", span: cursor.span_from(start) });
    }
    let rest = cursor.rest();
    let ends = |most: usize| {
        let bytes = rest.bytes().take(most).take_while(|&byte| byte != b'\n').enumerate();
        bytes.filter(|&(at, byte)| byte == b']' && may_follow(&rest[at + 1..])).map(|(at, _)| at)
    };
    let agreeing = wanted.and_then(|wanted| {
        ends(LONGEST_ESCAPE * wanted.len() + 1)
            .find(|&end| end >= wanted.len() && unescape(&rest[..end]).as_deref() == Some(wanted))
    });
    let end = agreeing.or_else(|| {
        let mut ends = ends(usize::MAX);
        let first = ends.next()?;
        // What looks like a comment is more of the text only if the input has it all.
        let is_in_doubt = rest[first + 1..].trim_start_matches(is_blank).starts_with('#');
        ends.take_while(|&end| is_in_doubt && occurs(&rest[..end], input)).last().or(Some(first))
    });
    let Some(end) = end else {
        cursor.take_while(|c| c != '\n');
        return Err(Diagnostic::error("a token's text is not closed", cursor.span_from(start), "")
            .help("end it with `]` on this line; only tokens and a comment may follow"));
    };
    cursor.offset += end + 1;
    Ok(Entry { label, text: &rest[..end], span: cursor.span_from(start) })
}

/// Takes a kind's name and its marks, if they stand alone or before a `[`.
fn read_label<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    let start = cursor.offset;
    let name = cursor.take_while(is_name_char);
    cursor.eat("?");
    cursor.eat("!");
    let is_whole = cursor.peek().is_none_or(|c| is_blank(c) || "[#\n".contains(c));
    (is_name(name) && is_whole).then(|| cursor.text_of(cursor.span_from(start)))
}

/// Whether `rest` looks like what comes after a token, as far as the next `[`.
fn may_follow(rest: &str) -> bool {
    let mut cursor = Cursor::new(0, rest);
    loop {
        let is_apart = !cursor.take_while(is_blank).is_empty();
        if matches!(cursor.peek(), None | Some('\n' | '#')) {
            return true;
        } else if !is_apart || read_label(&mut cursor).is_none() {
            return false;
        } else if cursor.eat("[") {
            return true;
        }
    }
}

/// Whether `written` stands for a part of `input`.
fn occurs(written: &str, input: &[u8]) -> bool {
    unescape(written).is_some_and(|text| input.windows(text.len()).any(|part| part == text))
}
