//! Reads what the dump programs print.

use std::ops::Range;

use anyhow::{Context, Result};

/// What is compared of a token.
#[derive(Debug, PartialEq)]
pub struct Token<'a> {
    pub name: &'a str,
    pub span: Range<usize>,
    pub hidden: bool,
}

/// What a real lexer made of a file.
#[derive(Debug)]
pub enum Verdict<'a> {
    Accepted(Vec<Token<'a>>),
    Rejected {
        message: &'a str,
        tokens: Vec<Token<'a>>,
        /// Whether the lexer gave up at the error, so that `tokens` are only the first ones.
        stopped: bool,
    },
}

/// Parses the lines under a file's heading.
pub fn parse(lines: &str) -> Result<Verdict<'_>> {
    let Some(rejection) = lines.strip_prefix("! ") else {
        return parse_tokens(lines).map(Verdict::Accepted);
    };
    let (message, lines) = rejection.split_once('\n').unwrap_or((rejection, ""));
    let before_stop = lines.trim_end().strip_suffix("...");
    let tokens = parse_tokens(before_stop.unwrap_or(lines))?;
    Ok(Verdict::Rejected { message, tokens, stopped: before_stop.is_some() })
}

fn parse_tokens(lines: &str) -> Result<Vec<Token<'_>>> {
    let token = |line| parse_token(line).with_context(|| format!("{line:?} is not a token"));
    lines.lines().map(token).collect()
}

fn parse_token(line: &str) -> Option<Token<'_>> {
    let shown = line.strip_suffix("\thidden");
    let (name, span) = shown.unwrap_or(line).split_once('\t')?;
    let (start, end) = span.split_once('\t')?;
    Some(Token { name, span: start.parse().ok()?..end.parse().ok()?, hidden: shown.is_some() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_malformed_line_is_an_error() {
        for line in ["A", "A\t1", "A\t1\tx", "A\t1\t2\tvisible"] {
            assert!(parse(line).is_err(), "{line:?}");
        }
    }
}
