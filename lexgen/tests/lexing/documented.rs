//! Runs the examples in every Markdown file of the repository.
//!
//! A `tokens` block is a Tokens file. It must compile, and its `%test` lines must hold. The block
//! after it may say more:
//!
//! - `refused` holds a part of the message with which the file is refused instead.
//! - `warned` holds its warnings, as they are drawn for a file called `Tokens`. Any other
//!   example must have none.
//!
//! A `call` hook adds its text to a set, and an `if` hook looks there.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use lexgen::internals::diagnostics::render;
use lexgen::internals::testing::{self, Number, Outcome};
use lexgen::internals::{Analysis, Options};
use lexgen_runtime::Dispatch;

use crate::in_memory::analyze;
use crate::support::file_names;

#[derive(Default)]
struct Names(HashSet<String>);

impl Dispatch<Names> for Number {
    fn test(names: &Names, _: u16, text: &str) -> bool {
        names.0.contains(text)
    }

    fn call(names: &mut Names, _: u16, text: &str) {
        names.0.insert(text.into());
    }
}

pub struct Block {
    pub line: usize,
    pub language: String,
    pub text: String,
}

/// The repository's files that have this `extension`.
pub fn files_of_type(extension: &str) -> Vec<PathBuf> {
    let mut files = files_below(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap());
    files.retain(|path| path.extension().is_some_and(|it| it == extension));
    files
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let names = file_names(folder).into_iter();
    let paths = names.filter(|name| !name.starts_with('.')).map(|name| folder.join(name));
    // Cargo marks its output as a cache.
    let found = paths.filter(|path| !path.join("CACHEDIR.TAG").exists()).flat_map(|path| {
        if path.is_dir() && !path.is_symlink() { files_below(&path) } else { vec![path] }
    });
    found.collect()
}

pub fn blocks(path: &Path) -> Vec<Block> {
    let markdown = fs::read_to_string(path).unwrap();
    let (mut lines, mut blocks) = (markdown.lines().zip(1..), Vec::new());
    while let Some((text, line)) = lines.next() {
        if let Some(language) = text.strip_prefix("```") {
            let body = lines.by_ref().map(|(text, _)| text).take_while(|&text| text != "```");
            let text = Vec::from_iter(body).join("\n");
            blocks.push(Block { line, language: language.into(), text });
        }
    }
    blocks
}

fn failing_tests(analysis: &Analysis) -> Vec<String> {
    let failures = match testing::run_with::<Names>(analysis) {
        Ok(outcomes) => outcomes.iter().filter_map(Outcome::failure).collect(),
        Err(error) => vec![error],
    };
    Vec::from_iter((!failures.is_empty()).then(|| render(&failures, &analysis.sources, false)))
}

/// What is wrong with the example in `rules`, given the block that follows it.
fn faults(path: &Path, rules: &Block, next: Option<&Block>) -> Vec<String> {
    let following = |language| next.filter(|it| it.language == language).map(|it| &it.text[..]);
    match (analyze(path, &rules.text, &Options::default()), following("refused")) {
        (Err(error), Some(message)) if error.to_string().contains(message) => Vec::new(),
        (Err(error), _) => vec![error.to_string()],
        (Ok(_), Some(_)) => vec!["the file is not refused".into()],
        (Ok(analysis), None) if following("warned").is_some() => {
            let drawn = render(&analysis.warnings, &analysis.sources, false);
            let drawn = drawn.trim_end().replace(&path.display().to_string(), "Tokens");
            if following("warned") == Some(&drawn) { failing_tests(&analysis) } else { vec![drawn] }
        }
        (Ok(Analysis { warnings, sources, .. }), None) if !warnings.is_empty() => {
            vec![render(&warnings, &sources, false)]
        }
        (Ok(analysis), None) => failing_tests(&analysis),
    }
}

#[test]
fn the_examples_in_markdown_files_hold() {
    let (mut examples, mut report) = (0, Vec::new());
    for path in files_of_type("md") {
        let blocks = blocks(&path);
        for (index, block) in blocks.iter().enumerate() {
            let place = format!("{}:{}", path.display(), block.line);
            if block.language == "tokens" {
                examples += 1;
                let faults = faults(&path, block, blocks.get(index + 1));
                report.extend(faults.iter().map(|fault| format!("{place}: {fault}")));
            } else if ["refused", "warned"].contains(&&*block.language) {
                let has_rules = blocks[..index].last().is_some_and(|it| it.language == "tokens");
                assert!(has_rules, "{place}: no `tokens` block comes before this");
            }
        }
    }
    assert!(examples > 0);
    assert!(report.is_empty(), "\n{}", report.join("\n"));
}
