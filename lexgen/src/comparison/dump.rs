//! Reads another lexer's tokens.

use std::io::{self, BufRead, ErrorKind};
use std::ops::Range;

use crate::escape::quoted;

/// What is compared of a token.
#[derive(Clone, Debug, PartialEq)]
pub struct Token<'a> {
    /// Its kind.
    pub name: &'a str,
    /// Its bytes in the source.
    pub span: Range<usize>,
    /// Whether it is on the hidden channel.
    pub hidden: bool,
}

/// What the other lexer made of a file.
#[derive(Debug)]
pub enum Verdict<'a> {
    /// It found no mistake.
    Accepted(Vec<Token<'a>>),
    /// It found one.
    Rejected {
        /// What it said.
        message: &'a str,
        /// The tokens that it gave all the same.
        tokens: Vec<Token<'a>>,
        /// Whether it gave up at the error, so that `tokens` are only the first ones.
        stopped: bool,
    },
}

/// The lines about one file.
pub struct Section {
    /// What follows `# ` in the heading. The first section may have none.
    pub path: Option<String>,
    lines: String,
    first_line: usize,
}

impl Section {
    /// What the lines say.
    pub fn verdict(&self) -> io::Result<Verdict<'_>> {
        parse(&self.lines, self.first_line)
    }
}

/// Yields a section at a time, since a corpus's dump is very large.
pub struct Dump<R> {
    reader: R,
    lines_read: usize,
}

impl<R: BufRead> Dump<R> {
    /// Starts at the first line of `reader`.
    pub fn new(reader: R) -> Self {
        Self { reader, lines_read: 0 }
    }

    fn section(&mut self) -> io::Result<Option<Section>> {
        let Some(&first) = self.reader.fill_buf()?.first() else { return Ok(None) };
        let (mut heading, mut lines) = (String::new(), String::new());
        if first == b'#' {
            self.read_line(&mut heading)?;
        }
        let first_line = self.lines_read + 1;
        while self.reader.fill_buf()?.first().is_some_and(|&byte| byte != b'#') {
            self.read_line(&mut lines)?;
        }
        let path = heading.lines().next().map(|line| line[1..].trim_start().to_owned());
        Ok(Some(Section { path, lines, first_line }))
    }

    fn read_line(&mut self, text: &mut String) -> io::Result<usize> {
        self.lines_read += 1;
        self.reader.read_line(text)
    }
}

impl<R: BufRead> Iterator for Dump<R> {
    type Item = io::Result<Section>;

    fn next(&mut self) -> Option<Self::Item> {
        self.section().transpose()
    }
}

/// Parses the lines under a file's heading. Errors number them from `first_line`.
fn parse(lines: &str, first_line: usize) -> io::Result<Verdict<'_>> {
    let Some(rejection) = lines.strip_prefix("! ") else {
        return parse_tokens(lines, first_line).map(Verdict::Accepted);
    };
    let (message, lines) = rejection.split_once('\n').unwrap_or((rejection, ""));
    let before_stop = lines.trim_end().strip_suffix("...");
    let tokens = parse_tokens(before_stop.unwrap_or(lines), first_line + 1)?;
    Ok(Verdict::Rejected { message: message.trim_end(), tokens, stopped: before_stop.is_some() })
}

fn parse_tokens(lines: &str, first_line: usize) -> io::Result<Vec<Token<'_>>> {
    let token = |(line, number): (_, usize)| {
        parse_token(line).ok_or_else(|| {
            let line = quoted(&String::from_iter(line.chars().take(60)), '"');
            let cause = format!("line {number} is {line}, not `KIND<tab>START<tab>END`");
            io::Error::new(ErrorKind::InvalidData, cause)
        })
    };
    lines.lines().zip(first_line..).filter(|(line, _)| !line.is_empty()).map(token).collect()
}

fn parse_token(line: &str) -> Option<Token<'_>> {
    let shown = line.strip_suffix("\thidden");
    let (name, span) = shown.unwrap_or(line).split_once('\t')?;
    let (start, end) = span.split_once('\t')?;
    Some(Token { name, span: start.parse().ok()?..end.parse().ok()?, hidden: shown.is_some() })
}
