//! Prints tokens, one a line.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use lexgen::internals::escape::visible_path;
use lexgen_runtime::{LexError, Token};

use super::Number;
use super::position::Position;
use super::text::{write_json, write_quoted};

/// How many characters of a token the table shows.
const SHOWN_CHARACTERS: usize = 60;
/// The table is printed as the text is read, so its columns cannot be fitted to the rows.
const LINE_WIDTH: usize = 6;
const COLUMN_WIDTH: usize = 4;

const BOLD: &str = "\x1b[1m";
pub const DIM: &str = "\x1b[2m";
pub const RED: &str = "\x1b[1;31m";
pub const CYAN: &str = "\x1b[36m";
pub const RESET: &str = "\x1b[0m";

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Line, column, kind and text, aligned
    #[default]
    Table,
    /// Kind, start and end in bytes, and `hidden` if it is; `# PATH` before each file
    Tsv,
    /// One object a line
    Json,
    /// The text itself, coloured by kind; without colour, as KIND[text]
    Highlight,
}

pub struct Printer<W> {
    pub output: W,
    pub format: Format,
    /// For each kind, its name as the format prints it.
    labels: Vec<Vec<u8>>,
    colour: bool,
    has_many_files: bool,
    /// What is still to be printed before the file's tokens.
    heading: String,
    /// What starts each of the file's JSON objects.
    opening: Vec<u8>,
}

impl<W: Write> Printer<W> {
    pub fn new(
        output: W,
        format: Format,
        names: &[&str],
        colour: bool,
        has_many_files: bool,
    ) -> Self {
        let widest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let width = if format == Format::Table { widest } else { 0 };
        let labels = names.iter().map(|name| format!("{name:width$}").into_bytes()).collect();
        let (heading, opening) = Default::default();
        Self { output, format, labels, colour, has_many_files, heading, opening }
    }

    /// Says that the next tokens come from `path`. Nothing is printed until it has been read from.
    pub fn name_file(&mut self, path: &Path) {
        let shown = visible_path(path);
        match self.format {
            Format::Table | Format::Highlight if self.has_many_files => {
                self.heading = format!("{}{shown}{}\n", self.style(BOLD), self.style(RESET));
            }
            Format::Table | Format::Highlight => {}
            Format::Tsv => self.heading = format!("# {shown}\n"),
            Format::Json => {
                self.opening = br#"{"file":"#.to_vec();
                write_json(&mut self.opening, path.as_os_str().as_encoded_bytes())
                    .expect("a vector takes any write");
            }
        }
    }

    pub fn print_heading(&mut self) -> io::Result<()> {
        self.output.write_all(std::mem::take(&mut self.heading).as_bytes())
    }

    #[inline]
    pub fn print(
        &mut self,
        token: Token<Number>,
        text: &[u8],
        error: Option<LexError>,
        position: impl FnOnce() -> Position,
    ) -> io::Result<()> {
        match self.format {
            Format::Table => self.print_row(token, text, position()),
            Format::Tsv => self.print_tsv(token),
            Format::Json => self.print_json(token, text, error, position()),
            Format::Highlight => unreachable!("that takes a whole text"),
        }
    }

    /// Starts a row of the table.
    #[inline]
    pub fn print_position(&mut self, at: Position) -> io::Result<()> {
        let mut digits = Digits::default();
        let [line, column] = decimals([at.line, at.column], &mut digits);
        let pad =
            |number: &[u8], width: usize| &[b' '; LINE_WIDTH][..width.saturating_sub(number.len())];
        let [dim, reset] = [DIM, RESET].map(|style| self.style(style).as_bytes());
        write_parts(&mut self.output, [dim, pad(line, LINE_WIDTH), line, b":", column])?;
        write_parts(&mut self.output, [reset, pad(column, COLUMN_WIDTH), b" "])
    }

    fn print_row(&mut self, token: Token<Number>, text: &[u8], at: Position) -> io::Result<()> {
        self.print_position(at)?;
        let (style, note) = match (token.is_error(), token.is_hidden()) {
            (true, _) => (RED, "  error\n"),
            (_, true) => (DIM, "  hidden\n"),
            _ => (CYAN, "\n"),
        };
        let [style, reset] = [style, RESET].map(|style| self.style(style).as_bytes());
        let label = &self.labels[usize::from(token.kind.0)];
        let output = &mut self.output;
        write_parts(output, [style, label, reset, b"  "])?;
        write_quoted(output, text, SHOWN_CHARACTERS)?;
        output.write_all(note.as_bytes())
    }

    fn print_tsv(&mut self, token: Token<Number>) -> io::Result<()> {
        let mut digits = Digits::default();
        let [start, end] = decimals([token.span().start, token.span().end], &mut digits);
        let label = &self.labels[usize::from(token.kind.0)];
        let tail = if token.is_hidden() { "\thidden\n" } else { "\n" };
        write_parts(&mut self.output, [label, b"\t", start, b"\t", end, tail.as_bytes()])
    }

    fn print_json(
        &mut self,
        token: Token<Number>,
        text: &[u8],
        error: Option<LexError>,
        at: Position,
    ) -> io::Result<()> {
        let label = &self.labels[usize::from(token.kind.0)];
        open_json(&mut self.output, &self.opening, label, token.span(), text, at)?;
        self.annotate_json(token.is_hidden().then_some("hidden"), error)?;
        self.output.write_all(b"}\n")
    }

    /// Starts an object for a text that need not be a token.
    pub fn open_json(
        &mut self,
        kind: &[u8],
        span: Range<usize>,
        text: &[u8],
        at: Position,
    ) -> io::Result<()> {
        open_json(&mut self.output, &self.opening, kind, span, text, at)
    }

    /// Adds a field that is true, and the error, where there are such.
    pub fn annotate_json(&mut self, flag: Option<&str>, error: Option<LexError>) -> io::Result<()> {
        let output = &mut self.output;
        if let Some(flag) = flag {
            write_parts(output, [br#",""#, flag.as_bytes(), br#"":true"#])?;
        }
        if let Some(error) = error {
            output.write_all(br#","error":"#)?;
            write_json(output, error.to_string().as_bytes())?;
        }
        Ok(())
    }

    pub fn style(&self, style: &'static str) -> &'static str {
        if self.colour { style } else { "" }
    }
}

/// Starts an object with the fields that all have.
fn open_json(
    output: &mut impl Write,
    opening: &[u8],
    kind: &[u8],
    span: Range<usize>,
    text: &[u8],
    at: Position,
) -> io::Result<()> {
    write_parts(output, [opening, br#","kind":"#])?;
    write_json(output, kind)?;
    let numbers = [
        (r#","start":"#, span.start),
        (r#","end":"#, span.end),
        (r#","line":"#, at.line),
        (r#","column":"#, at.column),
    ];
    for (key, number) in numbers {
        write_parts(output, [key.as_bytes(), itoa::Buffer::new().format(number).as_bytes()])?;
    }
    output.write_all(br#","text":"#)?;
    write_json(output, text)
}

type Digits = [itoa::Buffer; 2];

/// Spells two numbers without `core::fmt`, which would take most of a run's time.
#[inline]
fn decimals([first, second]: [usize; 2], [one, other]: &mut Digits) -> [&[u8]; 2] {
    [one.format(first).as_bytes(), other.format(second).as_bytes()]
}

#[inline]
fn write_parts<const N: usize>(output: &mut impl Write, parts: [&[u8]; N]) -> io::Result<()> {
    parts.into_iter().try_for_each(|part| output.write_all(part))
}
