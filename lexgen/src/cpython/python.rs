//! Writes `token.py`.

use super::table::Table;
use super::{NT_OFFSET, banner, lines};
use crate::escape::is_invisible;

pub fn text(table: &Table) -> String {
    let banner = banner("py");
    let tokens = table.tokens.iter().map(|token| token.name.as_str()).zip(0..);
    let numbers = tokens.chain([("N_TOKENS", table.tokens.len()), ("NT_OFFSET", NT_OFFSET)]);
    let constants = lines(numbers.clone(), |(name, number)| format!("{name} = {number}"));
    let public = numbers.filter(|(name, _)| !name.starts_with('_'));
    let names = lines(public, |(name, _)| format!("    {name}: \"{name}\","));
    let written = table.sorted_literals().into_iter().filter(|(literal, _)| !literal.is_implied);
    let literals =
        lines(written, |(literal, name)| format!("    {}: {name},", string(&literal.text)));
    let is_end = if table.find("ENDMARKER").is_some() { "x == ENDMARKER" } else { "False" };
    format!(
        r#""""The numbers, names and spellings of Python's tokens."""
# {banner}

{constants}
tok_name = {{
{names}}}

EXACT_TOKEN_TYPES = {{
{literals}}}

__all__ = [
    "tok_name", "ISTERMINAL", "ISNONTERMINAL", "ISEOF", "EXACT_TOKEN_TYPES",
    *tok_name.values(),
]


def ISTERMINAL(x: int) -> bool:
    return x < NT_OFFSET


def ISNONTERMINAL(x: int) -> bool:
    return x >= NT_OFFSET


def ISEOF(x: int) -> bool:
    return {is_end}
"#
    )
}

/// `text` as a Python string in double quotes, on one line.
pub fn string(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' | '\n' | '\r' | '\t' => c.escape_default().to_string(),
        _ if is_invisible(c) => format!("\\U{:08x}", u32::from(c)).replace("U0000", "u"),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
