//! Checks and prints generated items, one after another.

use proc_macro2::{Literal, TokenStream};

use crate::escape::quoted;

/// Goes on every item. Users cannot mend generated code, and clippy gains lints with each release.
const QUIET: &str = "#[rustfmt::skip]\n#[allow(dead_code, clippy::all, clippy::pedantic)]\n";

/// A Rust file in the making.
#[derive(Default)]
pub struct RustFile {
    text: String,
}

impl RustFile {
    /// Appends `items`, each hidden from rustfmt and clippy.
    pub fn push_items(&mut self, items: TokenStream) -> syn::Result<()> {
        let mut file: syn::File = syn::parse2(items)?;
        for item in std::mem::take(&mut file.items) {
            file.items = vec![item];
            self.push_printed_item(&space_members(&prettyplease::unparse(&file)));
        }
        Ok(())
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
