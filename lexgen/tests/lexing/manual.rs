//! Checks the Markdown files' links, and that no Rust in the manual goes untested.

use std::fs;
use std::path::Path;

use crate::documented::{blocks, files_of_type};

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

/// A page without its fenced blocks.
fn prose(page: &Path) -> String {
    read(page).split("\n```").step_by(2).collect()
}

/// The targets of a page's links into the repository.
fn links(page: &Path) -> Vec<String> {
    let without_code: String = prose(page).split('`').step_by(2).collect();
    let targets = without_code.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    targets.filter(|target| !target.contains("://")).map(String::from).collect()
}

/// What follows `#` in a link to `line`, if that is a heading.
fn anchor(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    Some(title.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""))
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
    let has_heading = || prose(&target).lines().filter_map(anchor).any(|it| it == heading);
    target.exists() && (heading.is_empty() || has_heading())
}

#[test]
fn links_lead_to_files_and_headings() {
    let pages = files_of_type("md");
    let all = pages.iter().flat_map(|page| links(page).into_iter().map(move |link| (page, link)));
    let (sound, broken): (Vec<_>, Vec<_>) = all.partition(|(page, to)| leads_somewhere(page, to));
    assert!(!sound.is_empty() && broken.is_empty(), "{broken:#?}");
}

/// An excerpt may start with a comment that names its file.
#[test]
fn rust_in_the_manual_is_a_doctest_or_an_excerpt() {
    let sources: String = files_of_type("rs").iter().map(|path| read(path)).collect();
    let mut pages = files_of_type("md");
    pages.retain(|page| page.parent().is_some_and(|folder| folder.ends_with("docs")));
    assert!(!pages.is_empty());
    for page in pages {
        let name = page.file_name().unwrap().display();
        if sources.contains(&format!("#[doc = include_str!(\"../../../docs/{name}\")]")) {
            continue;
        }
        for block in blocks(&page).iter().filter(|block| block.language == "rust") {
            let code = Vec::from_iter(block.text.lines().skip_while(|it| it.starts_with("//")));
            assert!(sources.contains(&code.join("\n")), "nothing runs {name}:{}", block.line);
        }
    }
}
