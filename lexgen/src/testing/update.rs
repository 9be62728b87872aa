//! Writes the lexer's tokens into the tests that fail, and leaves every other byte as it is.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::{fs, io};

use super::Outcome;
use super::outcome::Found;
use crate::sources::{SourceFile, Sources, normalise};
use crate::spec::{Entry, is_blank};
use crate::{Error, output};

/// Tokens that are added go on a new line rather than past this column.
const LINE_WIDTH: usize = 100;

/// A range of a file's normalised text, and what takes its place.
type Edit = (Range<usize>, String);

/// Rewrites each test that fails, in the file that it is in. A file is replaced whole or not at all.
pub fn update(outcomes: &[Outcome], sources: &Sources) -> Result<(), Error> {
    let mut by_file = BTreeMap::<usize, Vec<Edit>>::new();
    for outcome in outcomes.iter().filter(|outcome| !outcome.holds()) {
        by_file.entry(outcome.test.input_span.file).or_default().extend(edits(outcome));
    }
    let (mut seen, mut drafts) = (BTreeSet::new(), Vec::new());
    for (index, edits) in by_file {
        let file = sources.file(index);
        let cannot_write = |cause| Error::Write(file.path.clone(), cause);
        let target = output::regular_file(&file.path).map_err(cannot_write)?;
        // A file that is included twice has the same edits both times.
        if seen.insert(target.canonicalize().map_err(cannot_write)?) {
            let saved = fs::read_to_string(&target).map_err(cannot_write)?;
            drafts.push((target, apply(file, &saved, &edits).map_err(cannot_write)?));
        }
    }
    drafts.into_iter().try_for_each(|(path, text)| {
        output::replace(&path, &text).map_err(|cause| Error::Write(path, cause))
    })
}

/// Tokens are replaced where they stand, so the layout and the comments between them stay.
fn edits(outcome: &Outcome) -> Vec<Edit> {
    let (old, new) = (&outcome.expected[outcome.agreed..], &outcome.found[outcome.agreed..]);
    let tail = new.iter().rev().zip(old.iter().rev()).take_while(|(it, old)| it.is(old)).count();
    let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
    let paired = old.len().min(new.len());
    let replace = |(old, new): (&Entry, &Found)| (old.span.start..old.span.end, new.written());
    let mut edits = Vec::from_iter(old.iter().zip(new).map(replace));

    let end = old.last().map_or(outcome.last_agreed(), |entry| entry.span).end;
    if new.len() > paired {
        edits.push((end..end, addition(outcome, end, &new[paired..])));
    }
    let file = outcome.file;
    let share_line = |a: &Entry, b: &Entry| !file[a.span.end..b.span.start].contains('\n');
    for run in old[paired..].chunk_by(share_line) {
        let range = run[0].span.start..run[run.len() - 1].span.end;
        edits.push((with_its_space(file, range), String::new()));
    }
    edits
}

/// The text that adds `tokens` at the offset `at`.
fn addition(outcome: &Outcome, at: usize, tokens: &[Found]) -> String {
    let line_before = |end: usize| outcome.file[..end].rsplit('\n').next().unwrap_or_default();
    let input = outcome.test.input_span;
    let first_line = line_before(input.start);
    let indent = first_line.len() - first_line.trim_start_matches(is_blank).len();
    let margin = format!("{}    ", &first_line[..indent]);

    let (mut text, mut column) = (String::new(), line_before(at).chars().count());
    for token in tokens.iter().map(Found::written) {
        let width = token.chars().count();
        let space = if text.is_empty() && at == input.end { "  " } else { " " };
        if column + space.len() + width > LINE_WIDTH {
            text.extend(["\n", &margin, &token]);
            column = margin.len() + width;
        } else {
            text.extend([space, &token]);
            column += space.len() + width;
        }
    }
    text
}

/// What goes with the tokens in `range`: the space that sets them apart, or a line that they fill.
fn with_its_space(file: &str, range: Range<usize>) -> Range<usize> {
    let before = file[..range.start].trim_end_matches(is_blank);
    let after = file[range.end..].trim_start_matches(is_blank);
    let next = file.len() - after.len();
    match (before.ends_with('\n'), after.is_empty() || after.starts_with('\n')) {
        (true, true) => before.len() - 1..next,
        (true, false) => range.start..next,
        (false, _) => before.len()..range.end,
    }
}

/// Makes `edits`, which are in order, in the text as it is `saved`, with its own line ends.
fn apply(file: &SourceFile, saved: &str, edits: &[Edit]) -> io::Result<String> {
    if normalise(saved) != file.text {
        return Err(io::Error::other("it changed while its tests ran"));
    }
    let bom = if saved.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    // Where each CRLF is in the normalised text, in which it is one byte.
    let pairs = saved[bom..].match_indices("\r\n").enumerate();
    let pairs = Vec::from_iter(pairs.map(|(earlier, (at, _))| at - earlier));
    let place = |offset: usize| bom + offset + pairs.partition_point(|&pair| pair < offset);

    let (mut text, mut copied) = (String::new(), 0);
    for (range, new) in edits {
        let start = place(range.start);
        text += &saved[copied..start];
        text += &new.replace('\n', line_end_near(saved, start));
        copied = place(range.end);
    }
    Ok(text + &saved[copied..])
}

/// What ends the line at `offset`, or the first line if nothing does.
fn line_end_near(text: &str, offset: usize) -> &'static str {
    let end =
        [&text[offset..], text].into_iter().find_map(|it| Some(&it[it.find(['\r', '\n'])?..]));
    ["\r\n", "\r"].into_iter().find(|it| end.is_some_and(|end| end.starts_with(it))).unwrap_or("\n")
}
