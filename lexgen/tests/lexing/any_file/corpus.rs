//! The repository's own Tokens files, and ways to damage a file.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, io};

use fastrand::Rng;

use crate::documented::{blocks, files_of_type};
use crate::random::{AWKWARD, one_in, pick, word};

/// Bits of syntax, between spaces.
const PIECES: &str = r#"' " / \ [ ] ( ) { } | .. -> , # % * + ? *? {0} {2,} {99999} {4294967296} ^ $ '' r i
    (?x) (?i) (?s) (?-u) (?U) (?<a> (?P<a> {a} \p{ \p{L} \x \x{ \u \U00110000 \ud800 \777 \N{ \0 [^\s\S] && -- ’"#;

pub struct Corpus {
    /// The examples of the manual come with the path of their page.
    files: Vec<(PathBuf, String)>,
}

impl Corpus {
    pub fn load() -> Self {
        let with_text = |path| (PathBuf::clone(path), fs::read_to_string(path).unwrap());
        let mut files: Vec<_> = files_of_type("tokens").iter().map(with_text).collect();
        for path in files_of_type("md") {
            let examples = blocks(&path).into_iter().filter(|block| block.language == "tokens");
            files.extend(examples.map(|block| (path.clone(), block.text + "\n")));
        }
        Self { files }
    }

    /// Finds an include by its name alone, so that no file outside the corpus is read.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = self.files.iter().find(|(other, _)| other.file_name() == path.file_name());
        file.map(|(_, text)| text.clone().into()).ok_or(io::ErrorKind::NotFound.into())
    }

    /// A file, or some of the lines of one or two. Large ones are slow, and so are seldom whole.
    pub fn pick(&self, rng: &mut Rng) -> String {
        let mut text = String::new();
        for _ in 0..rng.usize(1..=2) {
            let lines = Vec::from_iter(self.any(rng).split_inclusive('\n'));
            let wanted = if one_in(rng, 20) { lines.len() } else { 25 };
            text.extend(lines.iter().copied().filter(|_| rng.usize(..lines.len()) < wanted));
        }
        text
    }

    fn any(&self, rng: &mut Rng) -> &str {
        &rng.choice(&self.files).unwrap().1
    }

    /// Replaces a few bytes, a word or a line of `bytes`, or puts something before them.
    pub fn damage(&self, rng: &mut Rng, bytes: &mut Vec<u8>) {
        let unit = pick(rng, &[None, Some(b' '), Some(b' '), Some(b'\n')]);
        let (mut place, other) = (stretch(rng, bytes, unit), self.any(rng).as_bytes());
        if rng.bool() {
            place.end = place.start;
        }
        let new = match rng.u8(..20) {
            0 => vec![rng.u8(..)],
            1..3 => Vec::new(),
            3..5 => word(rng, AWKWARD, 1..=3).into(),
            5..9 => pick(rng, &Vec::from_iter(PIECES.split_whitespace())).into(),
            9..14 => bytes[stretch(rng, bytes, unit)].to_vec(),
            _ => other[stretch(rng, other, unit)].to_vec(),
        };
        let times = if one_in(rng, 20) { rng.usize(..300) } else { 1 };
        bytes.splice(place, new.repeat(times));
    }
}

/// A few of `bytes`, or else those after one `separator` and through the next.
fn stretch(rng: &mut Rng, bytes: &[u8], separator: Option<u8>) -> Range<usize> {
    let at = rng.usize(..=bytes.len());
    let Some(separator) = separator else { return at..bytes.len().min(at + rng.usize(..4)) };
    let start = bytes[..at].iter().rposition(|&byte| byte == separator).map_or(0, |it| it + 1);
    let length = bytes[at..].iter().position(|&byte| byte == separator);
    start..length.map_or(bytes.len(), |length| at + length + 1)
}
