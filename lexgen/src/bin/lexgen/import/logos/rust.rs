//! A Rust file as token trees.
//!
//! `syn` recurses without bound, even on code with no brackets, such as `&&&&T`. So it is given
//! only literals and short pieces, and the rest is read from the trees.

use std::ops::Range;

use lexgen::internals::diagnostics::{Diagnostic, Severity, Span};
use lexgen::internals::escape::visible_path;
use lexgen::internals::input::Root;
use lexgen::internals::limits::FILE_BYTES;
use lexgen::internals::sources::Sources;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Brackets inside one another. The passes recurse this deep.
const MAX_DEPTH: usize = 200;

pub struct File {
    pub text: String,
    /// The name to use in a message that has no span.
    pub name: String,
    /// The trees of the file itself, and those inside each pair of braces.
    pub blocks: Vec<Vec<TokenTree>>,
    index: usize,
}

impl File {
    pub fn read(root: &Root, sources: &mut Sources) -> Result<Self, Diagnostic> {
        let name = visible_path(&root.path);
        let refuse = |why: &str| Diagnostic::unplaced(Severity::Error, format!("{name} {why}"));
        if root.bytes.len() > FILE_BYTES {
            return Err(refuse(&format!("is larger than {} MiB", FILE_BYTES >> 20)));
        }
        let text = str::from_utf8(&root.bytes).map_err(|_| refuse("is not UTF-8"))?;
        let index = sources.add(&root.path, text);
        let text = sources.file(index).text.clone();
        let mut file = Self { text, name, blocks: Vec::new(), index };
        let stream = file.text.parse::<TokenStream>().map_err(|error| {
            let label = "a bracket, a quote or a comment does not pair up, or a character is stray";
            Diagnostic::error("this is not Rust", file.place(error.span().byte_range()), label)
        })?;
        let trees = Vec::from_iter(stream);
        file.add_blocks(&trees, 0)?;
        file.blocks.push(trees);
        Ok(file)
    }

    fn add_blocks(&mut self, trees: &[TokenTree], depth: usize) -> Result<(), Diagnostic> {
        for tree in trees {
            let TokenTree::Group(group) = tree else { continue };
            if depth == MAX_DEPTH {
                let message = format!("brackets are nested more than {MAX_DEPTH} deep");
                let opener = self.place(group.span_open().byte_range());
                return Err(Diagnostic::error(message, opener, "")
                    .help("copy the enum to a file of its own"));
            }
            let inner = Vec::from_iter(group.stream());
            self.add_blocks(&inner, depth + 1)?;
            if group.delimiter() == Delimiter::Brace {
                self.blocks.push(inner);
            }
        }
        Ok(())
    }

    pub fn span(&self, tree: &TokenTree) -> Span {
        self.place(tree.span().byte_range())
    }

    fn place(&self, Range { start, end }: Range<usize>) -> Span {
        Span { file: self.index, start, end }
    }

    /// `trees` on one line, with no comments. Where `replace` gives a count and a text for the
    /// trees ahead, the text stands for that many.
    pub fn one_line(&self, trees: &[TokenTree], replace: Replace) -> String {
        let (mut line, mut rest, mut end) = (String::new(), trees, None);
        while let Some(tree) = rest.first() {
            let gap = end.and_then(|end| self.text.get(end..self.span(tree).start)).unwrap_or("");
            let continues_chain = is(tree, ".") && gap.contains('\n');
            if !gap.is_empty() && !continues_chain {
                line.push(' ');
            }
            let (count, text) = replace(rest).unwrap_or_else(|| (1, self.tree(tree, replace)));
            line += &text;
            end = Some(self.span(&rest[count - 1]).end);
            rest = &rest[count..];
        }
        line
    }

    fn tree(&self, tree: &TokenTree, replace: Replace) -> String {
        let TokenTree::Group(group) = tree else { return tree.to_string() };
        let inner = self.one_line(&Vec::from_iter(group.stream()), replace);
        match group.delimiter() {
            Delimiter::Brace => format!("{{ {inner} }}"),
            Delimiter::Bracket => format!("[{inner}]"),
            _ => format!("({inner})"),
        }
    }
}

type Replace<'a> = &'a dyn Fn(&[TokenTree]) -> Option<(usize, String)>;

/// Whether `tree` is this word or symbol.
pub fn is(tree: &TokenTree, text: &str) -> bool {
    match tree {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(symbol) => text.chars().eq([symbol.as_char()]),
        _ => false,
    }
}

/// The trees in `tree`, if it has these brackets.
pub fn inside(tree: &TokenTree, brackets: Delimiter) -> Option<Vec<TokenTree>> {
    let TokenTree::Group(group) = tree else { return None };
    (group.delimiter() == brackets).then(|| Vec::from_iter(group.stream()))
}

/// The parts of `trees` between commas.
pub fn list(trees: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    trees.split(|tree| is(tree, ",")).filter(|part| !part.is_empty())
}

/// Whether any of `words` is in `trees`, at any depth.
pub fn mentions(trees: &[TokenTree], words: &[&str]) -> bool {
    trees.iter().any(|tree| match tree {
        TokenTree::Group(group) => mentions(&Vec::from_iter(group.stream()), words),
        _ => words.iter().any(|word| is(tree, word)),
    })
}

/// Takes the attributes from the start of `trees`, and gives what is in the brackets of each.
pub fn take_attributes(trees: &mut &[TokenTree]) -> Vec<Vec<TokenTree>> {
    let mut attributes = Vec::new();
    while let [hash, group, rest @ ..] = *trees
        && is(hash, "#")
        && let Some(attribute) = inside(group, Delimiter::Bracket)
    {
        attributes.push(attribute);
        *trees = rest;
    }
    attributes
}
