//! Silences the warnings whose advice would change ANTLR's tokens.

use std::collections::BTreeSet;
use std::io;

use lexgen::internals::input::Root;
use lexgen::internals::{Analysis, Options, analyze};

const MEANT: [&str; 2] = ["%allow beaten-opener", "%allow quoted-pattern"];

/// `text`, with an `%allow` above each line that draws such a warning.
pub fn allow_what_is_meant(mut text: String) -> String {
    let Some(analysis) = analyze_text(&text) else { return text };
    let places = analysis.warnings.iter().filter_map(|warning| {
        let line = MEANT
            .into_iter()
            .find(|it| warning.help.as_ref().is_some_and(|help| help.contains(it)))?;
        Some((text[..warning.labels.first()?.0.start].rfind('\n').map_or(0, |end| end + 1), line))
    });
    for (place, line) in BTreeSet::from_iter(places).into_iter().rev() {
        text.insert_str(place, &format!("{line}\n"));
    }
    text
}

/// `None` unless `text` is a valid Tokens file with no includes.
pub fn analyze_text(text: &str) -> Option<Analysis> {
    let root = Root { path: "Tokens".into(), bytes: text.into() };
    analyze(&root, &mut |_| Err(io::ErrorKind::NotFound.into()), &Options::default()).ok()
}
