//! Lines and columns, worked out on demand so that lexing need not count them.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use crate::Level;
use crate::engine::BOM;
use crate::tables::ByteSet;
use crate::vector::{Job, Vector};

/// How many bytes lie between two running totals, which bounds the work to find a column.
const STRIDE: usize = 256;

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    /// Bytes of UTF-8.
    Bytes,
    /// Code points. A tab is one.
    Chars,
    /// UTF-16 code units, as in the Language Server Protocol.
    Utf16,
}

impl Unit {
    fn count(self, bytes: &[u8]) -> usize {
        let characters = || bytes.iter().filter(|byte| !matches!(byte, 0x80..0xc0)).count();
        match self {
            Self::Bytes => bytes.len(),
            Self::Chars => characters(),
            Self::Utf16 => characters() + bytes.iter().filter(|&&byte| byte >= 0xf0).count(),
        }
    }
}

/// What ends a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LineEnds {
    /// LF, CRLF or a lone CR, as in editors and the Language Server Protocol.
    #[default]
    Any,
    /// LF or CRLF, as in rustc and Go. A lone CR takes a column like any other character.
    Lf,
}

impl LineEnds {
    /// Whether a line end can end with `byte`.
    #[inline]
    pub fn can_end_with(self, byte: u8) -> bool {
        self.last_bytes().contains(byte)
    }

    #[inline]
    fn last_bytes(self) -> &'static ByteSet {
        match self {
            Self::Any => const { &ByteSet::of(b"\n\r") },
            Self::Lf => const { &ByteSet::of(b"\n") },
        }
    }
}

/// A line and a column, **both counted from 1**. `Display` gives `line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Turns offsets into lines and columns, both counted from 1.
///
/// LF, CRLF or CR ends a line. The `\r` of a CRLF and a leading byte order mark take no column.
/// Where the source is not UTF-8, only columns in [`Unit::Bytes`] are exact.
///
/// ```
/// use lexgen_runtime::{LineIndex, Unit};
///
/// let source = "1 +\r\n😀 x";
/// let lines = LineIndex::new(source);
/// let x = calc::token::lex(source).last().unwrap();
///
/// assert_eq!(lines.position(x.span().start, Unit::Chars).to_string(), "2:3");
/// assert_eq!(lines.range(x.span(), Unit::Utf16).end.column, 5);
/// assert_eq!(&source[lines.line_span(1).unwrap()], "1 +");
/// ```
#[derive(Clone, Debug)]
pub struct LineIndex<'s> {
    source: &'s [u8],
    line_starts: Vec<usize>,
    /// The characters and UTF-16 units before each stride. Empty if the source is ASCII.
    totals: Vec<[usize; 2]>,
}

impl<'s> LineIndex<'s> {
    /// Indexes a string or bytes.
    pub fn new(source: &'s (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self::with_line_ends(source, LineEnds::Any)
    }

    /// The same, with a choice of what ends a line.
    pub fn with_line_ends(source: &'s (impl AsRef<[u8]> + ?Sized), line_ends: LineEnds) -> Self {
        Self::build(source.as_ref(), line_ends, Level::best())
    }

    /// The same as [`new`](Self::new), with `level` in place of the fastest one.
    pub fn with_level(source: &'s [u8], level: Level) -> Self {
        Self::build(source, LineEnds::Any, level)
    }

    fn build(source: &'s [u8], line_ends: LineEnds, level: Level) -> Self {
        let (line_starts, is_ascii) = level.run(FindLines(source, line_ends));
        Self { source, line_starts, totals: if is_ascii { Vec::new() } else { totals(source) } }
    }

    /// How many lines there are: one more than there are line ends.
    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// The bytes of a line, counted from 1, without its line end.
    pub fn line_span(&self, line: usize) -> Option<Range<usize>> {
        let start = *self.line_starts.get(line.checked_sub(1)?)?;
        let Some(&next) = self.line_starts.get(line) else { return Some(start..self.source.len()) };
        Some(start..next - if self.source[start..next].ends_with(b"\r\n") { 2 } else { 1 })
    }

    /// The position of the byte at `offset`, or of the end of the source.
    ///
    /// # Panics
    ///
    /// If `offset` is past the end of the source.
    #[track_caller]
    pub fn position(&self, offset: usize, unit: Unit) -> Position {
        let length = self.source.len();
        assert!(offset <= length, "offset {offset} is past the end of a source of {length} bytes");
        let line = self.line_starts.partition_point(|&start| start <= offset).max(1);
        let Range { start, end } = self.line_span(line).expect("every offset is on a line");
        Position { line, column: 1 + self.width(start..offset.clamp(start, end), unit) }
    }

    /// The positions at which `span` starts and ends. The end is that of the byte after it.
    ///
    /// # Panics
    ///
    /// If `span` runs past the end of the source.
    #[track_caller]
    pub fn range(&self, span: Range<usize>, unit: Unit) -> Range<Position> {
        self.position(span.start, unit)..self.position(span.end, unit)
    }

    fn width(&self, span: Range<usize>, unit: Unit) -> usize {
        if unit == Unit::Bytes || self.totals.is_empty() {
            return span.len();
        } else if span.len() <= STRIDE {
            return unit.count(&self.source[span]);
        }
        let before = |offset: usize| {
            let total = self.totals[offset / STRIDE][usize::from(unit == Unit::Utf16)];
            total + unit.count(&self.source[offset - offset % STRIDE..offset])
        };
        before(span.end) - before(span.start)
    }
}

fn totals(source: &[u8]) -> Vec<[usize; 2]> {
    let running = source.chunks_exact(STRIDE).scan([0; 2], |[chars, utf16], stride| {
        let is_ascii = stride.is_ascii();
        *chars += if is_ascii { STRIDE } else { Unit::Chars.count(stride) };
        *utf16 += if is_ascii { STRIDE } else { Unit::Utf16.count(stride) };
        Some([*chars, *utf16])
    });
    [[0; 2]].into_iter().chain(running).collect()
}

/// Finds where each line starts, and whether all of them are ASCII.
struct FindLines<'s>(&'s [u8], LineEnds);

impl Job for FindLines<'_> {
    type Output = (Vec<usize>, bool);

    #[inline(always)]
    fn run(self, vector: impl Vector) -> Self::Output {
        let Self(source, line_ends) = self;
        let stops = line_ends.last_bytes();
        let mut at = source.len() - source.strip_prefix(BOM).unwrap_or(source).len();
        let (mut line_starts, mut is_ascii) = (vec![at], true);
        loop {
            at += vector.find(&source[at..], stops, is_ascii) + 1;
            match source.get(at - 1) {
                Some(b'\r') if source.get(at) == Some(&b'\n') => {
                    at += 1;
                    line_starts.push(at);
                }
                Some(b'\n' | b'\r') => line_starts.push(at),
                Some(_) => is_ascii = false,
                None => return (line_starts, is_ascii),
            }
        }
    }
}
