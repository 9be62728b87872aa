//! Writes expressions as the literals and patterns of a Tokens file.

use lexgen::internals::grammar::Literal;
use regex_syntax::hir::ClassUnicode;

use super::characters::Set;
use super::expression::{Expression, Times};

/// The literal that matches just what `expression` does, if there is one.
pub fn as_literal(expression: &Expression) -> Option<Literal> {
    let row = expression.as_row()?;
    let text =
        row.iter().map(|set| set.only().or(set.last_of_two())).collect::<Option<String>>()?;
    let literal = Literal { text, any_case: row.iter().any(|set| set.only().is_none()) };
    let is_same = literal.letters().zip(row).all(|(cases, set)| {
        cases.len() == 2 - usize::from(set.only().is_some())
            && cases.iter().all(|&c| set.contains(c))
    });
    is_same.then_some(literal)
}

pub fn quoted(text: &str) -> String {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    let escaped = text.chars().map(|c| character(c, if quote == '"' { "\\" } else { "\\'" }));
    format!("{quote}{}{quote}", escaped.collect::<String>())
}

pub fn literal(literal: &Literal) -> String {
    quoted(&literal.text) + if literal.any_case { "i" } else { "" }
}

pub fn pattern(expression: &Expression) -> String {
    format!("/{}/", choice(expression))
}

fn choice(expression: &Expression) -> String {
    match expression {
        Expression::Choice(branches) => Vec::from_iter(branches.iter().map(sequence)).join("|"),
        other => sequence(other),
    }
}

fn sequence(expression: &Expression) -> String {
    let Expression::Sequence(parts) = expression else { return repeat(expression) };
    let runs = parts.chunk_by(|a, b| any_case_letter(a).and(any_case_letter(b)).is_some());
    let write = |run: &[Expression]| match run {
        [one] => repeat(one),
        // Without `-u`, the Kelvin sign would be a `k`.
        _ => format!("(?i-u:{})", String::from_iter(run.iter().filter_map(any_case_letter))),
    };
    runs.map(write).collect()
}

fn any_case_letter(expression: &Expression) -> Option<char> {
    let Expression::Set(set) = expression else { return None };
    set.last_of_two().filter(|c| c.is_ascii_lowercase() && set.contains(c.to_ascii_uppercase()))
}

fn repeat(expression: &Expression) -> String {
    let Expression::Repeat { body, times, is_lazy } = expression else { return atom(expression) };
    let mark = match times {
        Times::Optional => '?',
        Times::Any => '*',
        Times::Some => '+',
    };
    format!("{}{mark}{}", atom(body), if *is_lazy { "?" } else { "" })
}

fn atom(expression: &Expression) -> String {
    match expression {
        Expression::Set(set) => class(set),
        Expression::Fragment(fragment) => format!("{{{}}}", fragment.name),
        Expression::Eof | Expression::Call(_) => unreachable!("these never reach a pattern"),
        _ => format!("({})", choice(expression)),
    }
}

fn class(set: &Set) -> String {
    let others = set.clone().negated().members;
    match (&set.written, set.only()) {
        (Some(text), _) if text.starts_with('\\') && text.find('}') == Some(text.len() - 1) => {
            text.clone()
        }
        (Some(text), _) => format!("[{text}]"),
        (None, Some(c)) => character(c, r"\/.+*?()|[]{}^$"),
        _ if others.ranges().is_empty() => "(?s:.)".to_owned(),
        _ if set.contains(char::MAX) && set.members.ranges()[0].start().is_ascii() => {
            format!("[^{}]", ranges(&others))
        }
        _ => format!("[{}]", ranges(&set.members)),
    }
}

/// What goes between the brackets of a class.
pub fn ranges(class: &ClassUnicode) -> String {
    let member = |c| character(c, r"\[]^-&~{");
    let write = |range: &regex_syntax::hir::ClassUnicodeRange| {
        let (first, last) = (range.start(), range.end());
        let kinds = [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase];
        let is_natural = kinds.iter().any(|is| is(&first) && is(&last));
        match range.len() {
            1 | 2 => (first..=last).map(member).collect(),
            _ if is_natural || !first.is_ascii() => format!("{}-{}", member(first), member(last)),
            3..=6 if first > ' ' => (first..=last).map(member).collect(),
            // Written with its characters, such a range would look like a slip.
            _ => format!("{}-{}", by_number(first), by_number(last)),
        }
    };
    class.iter().map(write).collect()
}

/// `c` as both literals and patterns read it, with a backslash if it is `special`.
fn character(c: char, special: &str) -> String {
    match c {
        '\n' | '\r' | '\t' => c.escape_default().to_string(),
        _ if special.contains(c) => format!("\\{c}"),
        ' '..='~' => c.to_string(),
        _ if c.is_alphanumeric() && c.escape_debug().len() == 1 && c < '\u{530}' => c.to_string(),
        _ => by_number(c),
    }
}

fn by_number(c: char) -> String {
    match u32::from(c) {
        code @ ..0x80 => format!("\\x{code:02X}"),
        code @ ..0x1_0000 => format!("\\u{code:04X}"),
        code => format!("\\U{code:08X}"),
    }
}
