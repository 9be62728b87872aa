//! Loads Tokens files from memory, for the tests of the front end.

use std::io;
use std::path::Path;

use lexgen::internals::diagnostics::{Diagnostic, render};
use lexgen::internals::grammar::Grammar;
use lexgen::internals::sources::Sources;

pub type Outcome = (Result<Grammar, Vec<Diagnostic>>, Sources);

/// Loads `bytes` as `Tokens`. An include is looked up in `files` by its last component.
pub fn load_with(bytes: &[u8], files: &[(&str, &str)]) -> Outcome {
    let mut read = |path: &Path| {
        let file = files.iter().find(|(name, _)| path.ends_with(name));
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    };
    let mut sources = Sources::default();
    (lexgen::internals::load(Path::new("Tokens"), bytes, &mut read, &mut sources), sources)
}

pub fn accepted((result, sources): Outcome) -> Grammar {
    result.unwrap_or_else(|errors| panic!("{}", render(&errors, &sources, false)))
}

pub fn load(text: &str) -> Grammar {
    accepted(load_with(text.as_bytes(), &[]))
}

/// The text that each error blames, and all of them as drawn.
pub fn refused((result, sources): Outcome) -> (Vec<String>, String) {
    let errors = result.expect_err("the file should be refused");
    let spans = errors.iter().filter_map(|error| error.labels.first());
    let blamed = spans.map(|(span, _)| sources.file(span.file).text[span.start..span.end].into());
    (blamed.collect(), render(&errors, &sources, false))
}

#[track_caller]
pub fn assert_one_error(text: impl AsRef<[u8]>, blamed: &str, words: &str) {
    let (found, drawn) = refused(load_with(text.as_ref(), &[]));
    assert_eq!(found, [blamed], "{drawn}");
    assert!(drawn.contains(words) && drawn.contains("= help: "), "{drawn}");
}
