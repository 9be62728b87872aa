//! Decodes a Tokens file and pastes in what it includes.

use std::io;
use std::path::{Component, Path, PathBuf};

use super::cursor::Cursor;
use super::parser::parse;
use super::scanner::next_token;
use super::{Item, Spanned, Spec};
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::limits;
use crate::sources::{Sources, normalise};

const WRONG_FILE: &str = "the limit counts included files too; check that this is the right file";

/// Parses the file at `path`, whose content is `bytes`, and every file that it includes.
///
/// Mistakes go to `report`. Passing a limit ends the reading, and is the error returned.
pub fn read_spec(
    path: &Path,
    bytes: &[u8],
    read: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    sources: &mut Sources,
    report: &mut Report,
) -> Result<Spec, Diagnostic> {
    let spec = Spec { root: sources.paths().count(), ..Spec::default() };
    let mut reader =
        Reader { read, sources, report, spec, open: Vec::new(), bytes: 0, words: 0, includes: 0 };
    reader.file(path, bytes, None)?;
    super::remove::apply(&mut reader.spec.items, reader.report);
    Ok(reader.spec)
}

struct Reader<'a> {
    read: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    sources: &'a mut Sources,
    report: &'a mut Report,
    spec: Spec,
    /// The files being pasted, outermost first.
    open: Vec<usize>,
    bytes: usize,
    words: usize,
    includes: usize,
}

impl Reader<'_> {
    fn file(&mut self, path: &Path, bytes: &[u8], from: Option<Span>) -> Result<(), Diagnostic> {
        self.bytes += bytes.len();
        if self.bytes > limits::FILE_BYTES {
            let file = self.sources.add(path, "");
            return Err(too_large(from.unwrap_or(Span { file, start: 0, end: 0 })));
        }
        let file = self.sources.add(path, &String::from_utf8_lossy(bytes));
        self.spec.included_at.extend(from.map(|span| (file, span)));
        if let Some(error) = not_utf8(file, bytes).or_else(|| self.cycle(file, from?)) {
            self.leave_gap(error);
            return Ok(());
        }
        self.count_words(file)?;
        let parsed = parse(file, &self.sources.file(file).text, self.report);
        self.spec.has_gaps |= parsed.has_gaps;
        self.spec.allowed.extend(parsed.allowed);
        self.open.push(file);
        for item in parsed.items {
            let target =
                if let Item::Include(target) = &item { Some(target.clone()) } else { None };
            self.spec.items.push(item);
            if let Some(target) = target {
                self.include(path, &target)?;
                self.spec.items.push(Item::EndOfInclude);
            }
        }
        self.open.pop();
        Ok(())
    }

    fn count_words(&mut self, file: usize) -> Result<(), Diagnostic> {
        let text = &self.sources.file(file).text;
        let mut cursor = Cursor::new(file, text);
        while cursor.offset < text.len() {
            let span = next_token(&mut cursor).span;
            self.words += 1;
            if self.words > limits::WORDS {
                let message =
                    format!("the Tokens file has more than {} words and line ends", limits::WORDS);
                return Err(Diagnostic::error(message, span, "").help(WRONG_FILE));
            }
        }
        Ok(())
    }

    fn include(&mut self, includer: &Path, target: &Spanned<String>) -> Result<(), Diagnostic> {
        self.includes += 1;
        if self.open.len() > limits::INCLUDE_DEPTH {
            let message = format!("includes are nested more than {} deep", limits::INCLUDE_DEPTH);
            return Err(Diagnostic::error(message, target.span, "")
                .help("look for a cycle: a file that includes itself through a link"));
        } else if self.includes > limits::INCLUDES {
            let message = format!("more than {} includes", limits::INCLUDES);
            return Err(Diagnostic::error(message, target.span, "")
                .help("include each file once, or join some of them"));
        }
        let path = includer.parent().unwrap_or(Path::new("")).join(&target.value);
        match (self.read)(&path) {
            Ok(bytes) => self.file(&path, &bytes, Some(target.span))?,
            Err(cause) => {
                let message = format!("cannot read `{}`: {cause}", path.display());
                let error = Diagnostic::error(message, target.span, "included here");
                self.leave_gap(error.help("the path is relative to the file that has the line"));
            }
        }
        Ok(())
    }

    /// The error for including `file` from inside itself. Links can make different files' paths
    /// look alike, so the text must agree too.
    fn cycle(&self, file: usize, from: Span) -> Option<Diagnostic> {
        let new = self.sources.file(file);
        let again = self.open.iter().position(|&open| {
            let old = self.sources.file(open);
            without_dots(&old.path) == without_dots(&new.path) && old.text == new.text
        })?;
        let name = |&file: &usize| format!("`{}`", self.sources.file(file).path.display());
        let round = self.open[again..].iter().chain([&self.open[again]]);
        let chain = round.map(name).collect::<Vec<_>>().join(" includes ");
        let error = Diagnostic::error(format!("include cycle: {chain}"), from, "closes the cycle");
        Some(error.help("remove this line, or move what the files share to another file"))
    }

    fn leave_gap(&mut self, error: Diagnostic) {
        self.report.push(error);
        self.spec.has_gaps = true;
    }
}

/// Resolves `.` and `..` without asking the file system.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

fn too_large(span: Span) -> Diagnostic {
    let message = format!("the Tokens file is larger than {} MiB", limits::FILE_BYTES >> 20);
    Diagnostic::error(message, span, "").help(WRONG_FILE)
}

/// The error for the first byte that is not UTF-8, which the recorded text shows as U+FFFD.
fn not_utf8(file: usize, bytes: &[u8]) -> Option<Diagnostic> {
    let chunk = bytes.utf8_chunks().next()?;
    let byte = chunk.invalid().first()?;
    let start = normalise(chunk.valid()).len();
    let span = Span { file, start, end: start + char::REPLACEMENT_CHARACTER.len_utf8() };
    let error = if matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        Diagnostic::error("the file is UTF-16, not UTF-8", span, "a UTF-16 byte order mark")
    } else {
        Diagnostic::error("the file is not UTF-8", span, format!("byte 0x{byte:02X}"))
    };
    Some(error.help("save it as UTF-8"))
}
