//! The user's methods that `if` and `call` name.

use std::collections::HashMap;

use super::{Hook, HookId};
use crate::diagnostics::{Diagnostic, Span};
use crate::spec::Name;

/// The hooks named so far.
#[derive(Default)]
pub struct Hooks {
    pub list: Vec<Hook>,
    /// With the place of the first mention.
    by_name: HashMap<String, (HookId, Span)>,
}

impl Hooks {
    /// The hook called `name`, added if it is new.
    pub fn mention(&mut self, name: &Name, is_test: bool) -> Result<HookId, Diagnostic> {
        let Name { value: name, span } = name;
        if let Some(&(id, first)) = self.by_name.get(name) {
            if self.list[id].is_test == is_test {
                return Ok(id);
            }
            let role = |is_test| if is_test { "a test here" } else { "called here" };
            let message = format!("the hook `{name}` is used by both `if` and `call`");
            return Err(Diagnostic::error(message, *span, role(is_test))
                .also(first, role(!is_test))
                .help("a test answers and a call acts, so give each its own name"));
        }
        // `gen` is a keyword only from edition 2024.
        if name == "gen" || syn::parse_str::<syn::Ident>(name).is_err() {
            let message = format!("the hook `{name}` is no Rust identifier");
            return Err(Diagnostic::error(message, *span, "Rust reserves this")
                .help("a hook becomes a method, so choose a name that a method can have"));
        }
        let id = self.list.len();
        self.by_name.insert(name.clone(), (id, *span));
        self.list.push(Hook { name: name.clone(), is_test });
        Ok(id)
    }
}
