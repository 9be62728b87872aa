//! Errors for pattern syntax that other tools have and the `regex` crate lacks.

use regex_syntax::ast::{self, ErrorKind};

use crate::diagnostics::{Diagnostic, Span};
use crate::spec::Pattern;

/// How to repeat the capture `name`, which a pattern cannot do.
pub fn repeat_in_quotes(name: &str) -> String {
    format!(
        "only quoted text repeats a capture: write `'{{{name}}}'` as the closer after `..`, \
         or as a spelling in the mode that the rule pushes"
    )
}

/// The error that names the cause of `error`, if that is another tool's syntax.
pub fn syntax(pattern: &Pattern, error: &ast::Error) -> Option<Diagnostic> {
    let at = error.span().start.offset;
    let (start, (length, message, help)) = match error.kind() {
        ErrorKind::UnsupportedBackreference => (at, octal(&pattern.text[at..])?),
        ErrorKind::RepetitionCountDecimalEmpty => {
            let brace = pattern.text[..at].rfind('{')?;
            (brace, class_operator(&pattern.text[brace..])?)
        }
        ErrorKind::EscapeUnrecognized | ErrorKind::FlagUnrecognized => {
            let start = pattern.text[..at].strip_suffix("(?").map_or(at, str::len);
            (start, named_reference(&pattern.text[start..])?)
        }
        _ => return None,
    };
    let start = pattern.text_start() + start;
    let span = Span { start, end: start + length, ..pattern.span };
    Some(Diagnostic::error(message, span, "").help(help))
}

/// How many bytes are to blame, the message and the help.
type Cause = (usize, &'static str, String);

/// `\33`, or the range `\200-\377`. A lone digit other than 0 is more likely a backreference.
fn octal(text: &str) -> Option<Cause> {
    let message = "a pattern cannot hold an octal escape";
    let (low, length) = octal_escape(text)?;
    let Some((high, more)) = text[length..].strip_prefix('-').and_then(octal_escape) else {
        let is_octal = low == 0 || length > 2;
        return is_octal.then(|| (length, message, format!("write `\\x{{{low:02x}}}`")));
    };
    let help = if high == 0xff {
        format!("patterns match characters, not bytes: write `\\x{{{low:02x}}}-\\x{{10ffff}}`")
    } else {
        format!("write `\\x{{{low:02x}}}-\\x{{{high:02x}}}`")
    };
    Some((length + 1 + more, message, help))
}

/// The value and the length of the octal escape that starts `text`.
fn octal_escape(text: &str) -> Option<(u32, usize)> {
    let digits = text.strip_prefix('\\')?;
    let count = digits.chars().take(3).take_while(|c| c.is_digit(8)).count();
    Some((u32::from_str_radix(&digits[..count], 8).ok()?, count + 1))
}

fn class_operator(text: &str) -> Option<Cause> {
    let (message, help) = match text.get(..3)? {
        "{-}" => (
            "`{-}` is flex's difference of classes",
            "write `[[a-z]--[aeiou]]`, say, with brackets round both classes",
        ),
        "{+}" => (
            "`{+}` is flex's union of classes",
            "write `[[a-z][0-9]]`, say, with brackets round both classes",
        ),
        _ => return None,
    };
    Some((3, message, help.to_owned()))
}

/// `\k<name>` or `(?P=name)`.
fn named_reference(text: &str) -> Option<Cause> {
    [(r"\k<", '>'), ("(?P=", ')')].into_iter().find_map(|(open, close)| {
        let (name, _) = text.strip_prefix(open)?.split_once(close)?;
        let message = "a pattern cannot repeat a capture";
        Some((open.len() + name.len() + 1, message, repeat_in_quotes(name)))
    })
}
