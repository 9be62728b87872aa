//! Counts the results for a set of files, and decides whether the set passes.

use std::fmt;
use std::path::Path;

use lexgen::internals::comparison::Verdict;

/// How many differing files are shown.
const SHOWN: usize = 10;

/// The results so far.
#[derive(Default)]
pub struct Tally {
    equal: usize,
    tokens: usize,
    rejected: usize,
    deliberate: usize,
    not_utf8: usize,
    differences: Vec<String>,
    /// The stems of files that should differ and have not yet done so.
    awaited: Vec<&'static str>,
}

impl Tally {
    /// Takes the stems of the files that differ on purpose.
    pub fn expecting(deliberate: &[&'static str]) -> Self {
        Self { awaited: deliberate.to_vec(), ..Self::default() }
    }

    pub fn add(&mut self, path: &Path, real: &Verdict, difference: Option<String>) {
        match (difference, real) {
            (Some(difference), _) => self.add_difference(path, &difference),
            (None, Verdict::Rejected { .. }) => self.rejected += 1,
            (None, Verdict::Accepted(tokens)) => {
                self.equal += 1;
                self.tokens += tokens.len();
            }
        }
    }

    fn add_difference(&mut self, path: &Path, difference: &str) {
        match self.awaited.iter().position(|stem| path.file_stem() == Some(stem.as_ref())) {
            Some(index) => {
                self.awaited.remove(index);
                self.deliberate += 1;
            }
            None => self.differences.push(difference.trim_end().to_owned()),
        }
    }

    /// Counts a file that is not UTF-8.
    pub fn skip(&mut self) {
        self.not_utf8 += 1;
    }

    /// A set with no equal file proves nothing, so it fails too.
    pub fn passed(&self) -> bool {
        self.equal > 0 && self.differences.is_empty() && self.awaited.is_empty()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { equal, tokens, rejected, deliberate, not_utf8, differences, awaited } = self;
        writeln!(
            out,
            "{}, {} different, {equal} equal ({tokens} tokens), {rejected} rejected by both, \
             {deliberate} different on purpose, {not_utf8} not UTF-8",
            if self.passed() { "ok" } else { "FAILED" },
            differences.len(),
        )?;
        for difference in differences.iter().take(SHOWN) {
            writeln!(out, "  {}", difference.replace('\n', "\n  "))?;
        }
        for stem in awaited {
            writeln!(out, "  {stem} does not differ: take it off its list in languages.rs")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tally of an equal file 00, and a file 01 that may differ.
    fn tally(deliberate: &[&'static str], differs: bool) -> Tally {
        let real = Verdict::Accepted(Vec::new());
        let mut tally = Tally::expecting(deliberate);
        tally.add(Path::new("00.go"), &real, None);
        tally.add(Path::new("01.go"), &real, differs.then(|| "how".to_owned()));
        tally
    }

    #[test]
    fn a_difference_fails_unless_it_is_listed() {
        assert!(tally(&[], false).passed());
        assert!(tally(&["01"], true).passed());
        assert!(!tally(&[], true).passed());
        assert!(tally(&[], true).to_string().contains("\n  how"));
    }

    #[test]
    fn a_listed_file_that_is_equal_or_missing_fails() {
        assert!(!tally(&["01"], false).passed());
        assert!(!tally(&["01", "02"], true).passed());
    }

    #[test]
    fn an_empty_set_fails() {
        assert!(!Tally::expecting(&[]).passed());
    }
}
