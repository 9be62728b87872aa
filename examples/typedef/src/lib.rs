//! A lexer for a part of C that uses hooks to tell typedef names from other identifiers.

include!(concat!(env!("OUT_DIR"), "/token.rs"));

/// The typedef names in scope.
#[derive(Debug, Default)]
pub struct Scopes {
    /// Each name, with the depth of the outermost open block that declares it.
    names: std::collections::HashMap<String, usize>,
    depth: usize,
}

impl Hooks for Scopes {
    fn is_type(&self, text: &str) -> bool {
        self.names.contains_key(text)
    }

    fn declare(&mut self, text: &str) {
        self.names.entry(text.to_owned()).or_insert(self.depth);
    }

    fn open_scope(&mut self, _: &str) {
        self.depth += 1;
    }

    fn close_scope(&mut self, _: &str) {
        self.depth = self.depth.saturating_sub(1);
        self.names.retain(|_, depth| *depth <= self.depth);
    }
}
