//! Finds the enums that derive `Logos`, in any module or function.

use lexgen::internals::diagnostics::{Diagnostic, Severity};
use proc_macro2::{Delimiter, TokenTree};

use super::rust::{File, inside, is, mentions, take_attributes};

/// How many enums a message names.
const MAX_LISTED: usize = 10;

pub struct Found<'f> {
    pub attributes: Vec<Vec<TokenTree>>,
    pub name: &'f TokenTree,
    /// The braces that hold the variants.
    pub body: &'f TokenTree,
}

/// The enum called `wanted`, or the only one. `Name:12` is that whose name is on line 12.
pub fn choose<'f>(file: &'f File, wanted: Option<&str>) -> Result<Found<'f>, Diagnostic> {
    let mut all = Vec::from_iter(file.blocks.iter().flat_map(|block| enums(block)));
    all.sort_by_key(|found| file.span(found.name));
    let with_line = |found: &Found| format!("{}:{}", found.name, found.name.span().start().line);
    let choice = |found: &Found| {
        let namesakes = all.iter().filter(|other| is(other.name, &found.name.to_string()));
        if namesakes.count() > 1 { with_line(found) } else { found.name.to_string() }
    };
    let choices = Vec::from_iter(all.iter().take(MAX_LISTED).map(choice)).join("`, `");
    let help = if all.is_empty() {
        "name the file that has `#[derive(Logos)]`".to_owned()
    } else {
        format!("choose one with `--enum`: `{choices}`")
    };
    all.retain(|found| wanted.is_none_or(|name| is(found.name, name) || with_line(found) == name));
    let fault = match all.len() {
        1 => return Ok(all.remove(0)),
        0 => "no logos enum",
        _ => "several logos enums",
    };
    let called = wanted.map_or(String::new(), |name| format!(" called {name:?}"));
    let message = format!("{} has {fault}{called}", file.name);
    Err(Diagnostic::unplaced(Severity::Error, message).help(help))
}

fn enums(mut trees: &[TokenTree]) -> Vec<Found<'_>> {
    let mut all = Vec::new();
    loop {
        let attributes = take_attributes(&mut trees);
        let is_visibility =
            |tree| is(tree, "pub") || inside(tree, Delimiter::Parenthesis).is_some();
        let visibility = trees.iter().take(2).take_while(|tree| is_visibility(tree)).count();
        if let [keyword, name, rest @ ..] = &trees[visibility..]
            && is(keyword, "enum")
            && attributes.iter().any(|it| mentions(it, &["derive"]) && mentions(it, &["Logos"]))
        {
            let is_body = |tree| inside(tree, Delimiter::Brace).is_some();
            let Some(at) = rest.iter().position(is_body) else { return all };
            all.push(Found { attributes, name, body: &rest[at] });
            trees = &rest[at..];
        }
        let [_, rest @ ..] = trees else { return all };
        trees = rest;
    }
}
