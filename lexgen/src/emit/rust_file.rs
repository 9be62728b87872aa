//! Checks and prints generated items, one after another.

use std::borrow::Cow;

use proc_macro2::{Ident, Literal, TokenStream};
use syn::{Item, Visibility};

use super::mentions::Mentions;
use crate::escape::quoted;

/// Goes on every item. Users cannot mend generated code, and clippy gains lints with each release.
const QUIET: &str = "#[rustfmt::skip]\n#[allow(clippy::all, clippy::pedantic)]\n";

/// A Rust file in the making.
pub struct RustFile<'a> {
    text: String,
    visibility: &'a Visibility,
    /// The names of the types and traits so far.
    pub type_names: Vec<Ident>,
    mentions: Mentions,
}

impl<'a> RustFile<'a> {
    /// An empty file, whose `pub` items will have `visibility`.
    pub fn new(visibility: &'a Visibility) -> Self {
        Self {
            text: String::new(),
            visibility,
            type_names: Vec::new(),
            mentions: Mentions::default(),
        }
    }

    /// Appends `items`, each hidden from rustfmt and clippy.
    pub fn push_items(&mut self, items: TokenStream) -> syn::Result<()> {
        self.push_edited_items(items, |_| None)
    }

    /// The same, where `edit` may replace each printed line.
    pub fn push_edited_items(
        &mut self,
        items: TokenStream,
        edit: impl Fn(&str) -> Option<String>,
    ) -> syn::Result<()> {
        let mut file: syn::File = syn::parse2(items)?;
        for mut item in std::mem::take(&mut file.items) {
            self.mentions.note(&item);
            self.declare(&mut item);
            file.items = vec![item];
            let text = space_members(&prettyplease::unparse(&file));
            let lines = text.lines().map(|line| edit(line).map_or(line.into(), Cow::Owned));
            self.push_printed_item(&Vec::from_iter(lines).join("\n"));
        }
        Ok(())
    }

    /// Appends an item that keeps those before it from counting as dead code.
    pub fn push_mentions(&mut self) -> syn::Result<()> {
        self.push_items(self.mentions.item())
    }

    /// Sets the visibility of `item`, and notes its name if it is a type or trait.
    fn declare(&mut self, item: &mut Item) {
        let (visibility, type_name) = match item {
            Item::Const(item) => (&mut item.vis, None),
            Item::Fn(item) => (&mut item.vis, None),
            Item::Enum(item) => (&mut item.vis, Some(&item.ident)),
            Item::Trait(item) => (&mut item.vis, Some(&item.ident)),
            Item::Type(item) => (&mut item.vis, Some(&item.ident)),
            _ => return,
        };
        self.type_names.extend(type_name.cloned());
        if matches!(visibility, Visibility::Public(_)) {
            visibility.clone_from(self.visibility);
        }
    }

    /// Appends one item that is text already, likewise hidden.
    pub fn push_printed_item(&mut self, item: &str) {
        let docs = item.split_inclusive('\n').take_while(|line| line.starts_with("///"));
        let (docs, rest) = item.split_at(docs.map(str::len).sum());
        self.push_text(&[docs, QUIET, rest].concat());
    }

    /// Appends `text` unchecked, after a blank line.
    pub fn push_text(&mut self, text: &str) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text.push_str(text.trim_end());
        self.text.push('\n');
    }

    /// The finished text.
    pub fn into_text(self) -> String {
        self.text
    }
}

/// Puts the blank line that prettyplease omits between the documented members of an `impl`.
fn space_members(item: &str) -> String {
    item.replace("\n    }\n    ///", "\n    }\n\n    ///").replace("];\n    ///", "];\n\n    ///")
}

/// A string literal that shows text in any script as itself.
pub fn string(text: &str) -> Literal {
    quoted(text, '"').parse().expect("`quoted` escapes all that a string literal cannot hold")
}

/// A character literal, in the manner of [`string`].
pub fn character(c: char) -> Literal {
    let text = quoted(c.encode_utf8(&mut [0; 4]), '\'');
    text.parse().expect("`quoted` escapes all that a character literal cannot hold")
}
