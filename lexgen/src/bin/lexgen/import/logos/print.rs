//! Writes literals and patterns in the notation of a Tokens file.

use lexgen::internals::escape::is_invisible;
use regex_syntax::hir::{Class, ClassUnicode, Hir, HirKind};

/// `text` in quotes. If it `is_binary`, its characters are bytes.
pub fn literal(text: &str, is_binary: bool) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let inside = String::from_iter(text.chars().map(|c| match c {
        _ if c == quote || c == '\\' => format!("\\{c}"),
        _ => character(c, is_binary),
    }));
    format!("{quote}{inside}{quote}")
}

/// `c` in a way that can be seen, and that literals and patterns both allow.
pub fn character(c: char, is_binary: bool) -> String {
    let is_plain = c.is_ascii_graphic() || c == ' ';
    let can_be_seen = !is_binary && !is_invisible(c) && !c.is_whitespace();
    match u32::from(c) {
        _ if is_plain || can_be_seen => c.to_string(),
        0x9 | 0xa | 0xd => c.escape_default().to_string(),
        code @ ..0x100 => format!("\\x{code:02x}"),
        code => format!("\\u{code:04x}"),
    }
}

/// The text of a pattern for `hir`, which has no lazy quantifier, group or anchor.
pub fn pattern(hir: &Hir, is_binary: bool) -> String {
    let part = |hir: &Hir, needs_group: bool| {
        let text = pattern(hir, is_binary);
        if needs_group { format!("({text})") } else { text }
    };
    match hir.kind() {
        HirKind::Literal(literal) => {
            let text = String::from_utf8_lossy(&literal.0);
            text.chars().map(|c| escaped(c, r"\.+*?()|[]{}^$/", is_binary)).collect()
        }
        HirKind::Class(Class::Unicode(characters)) => class(characters, is_binary),
        HirKind::Class(Class::Bytes(_)) => r"[^\s\S]".to_owned(),
        HirKind::Repetition(repeat) => {
            let is_atom = match repeat.sub.kind() {
                HirKind::Literal(literal) => literal.0.len() == 1,
                kind => matches!(kind, HirKind::Class(_)),
            };
            part(&repeat.sub, !is_atom) + &quantifier(repeat.min, repeat.max)
        }
        HirKind::Concat(parts) => {
            parts.iter().map(|it| part(it, matches!(it.kind(), HirKind::Alternation(_)))).collect()
        }
        HirKind::Alternation(choices) => {
            Vec::from_iter(choices.iter().map(|it| part(it, false))).join("|")
        }
        HirKind::Empty | HirKind::Look(_) | HirKind::Capture(_) => "()".to_owned(),
    }
}

fn quantifier(min: u32, max: Option<u32>) -> String {
    match (min, max) {
        (0, Some(1)) => "?".to_owned(),
        (0, None) => "*".to_owned(),
        (1, None) => "+".to_owned(),
        (_, None) => format!("{{{min},}}"),
        (_, Some(max)) if max == min => format!("{{{min}}}"),
        (_, Some(max)) => format!("{{{min},{max}}}"),
    }
}

fn class(characters: &ClassUnicode, is_binary: bool) -> String {
    let mut others = characters.clone();
    others.negate();
    let is_negated = (1..characters.ranges().len()).contains(&others.ranges().len());
    let (caret, shown) = if is_negated { ("^", &others) } else { ("", characters) };
    let members = String::from_iter(shown.iter().map(|range| {
        let [start, end] = [range.start(), range.end()].map(|c| match u32::from(c) {
            code @ 0x100.. if !c.is_alphanumeric() => format!("\\u{{{code:x}}}"),
            _ => escaped(c, r"\[]^-&~", is_binary),
        });
        if range.len() == 1 { start } else { format!("{start}-{end}") }
    }));
    format!("[{caret}{members}]")
}

fn escaped(c: char, special: &str, is_binary: bool) -> String {
    if special.contains(c) { format!("\\{c}") } else { character(c, is_binary) }
}
