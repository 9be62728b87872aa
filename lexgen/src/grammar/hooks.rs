//! The user's methods that `if`, `call` and `scan` name.

use std::collections::HashMap;

use super::kinds::is_keyword;
use super::{Hook, HookId, HookRole};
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
    pub fn mention(&mut self, name: &Name, role: HookRole) -> Result<HookId, Diagnostic> {
        let Name { value: name, span } = name;
        if let Some(&(id, first)) = self.by_name.get(name) {
            let old = self.list[id].role;
            if old == role {
                return Ok(id);
            }
            let ([one, _], [other, _]) = (words(old.min(role)), words(old.max(role)));
            let message = format!("the hook `{name}` is used by both `{one}` and `{other}`");
            return Err(Diagnostic::error(message, *span, words(role)[1])
                .also(first, words(old)[1])
                .help("their methods differ, so give each its own name"));
        }
        if is_keyword(name) {
            let message = format!("the hook `{name}` is no Rust identifier");
            return Err(Diagnostic::error(message, *span, "Rust reserves this")
                .help("a hook becomes a method, so choose a name that a method can have"));
        }
        let id = self.list.len();
        self.by_name.insert(name.clone(), (id, *span));
        self.list.push(Hook { name: name.clone(), role });
        Ok(id)
    }
}

/// The word that names such a hook, and a label for a place where it does.
fn words(role: HookRole) -> [&'static str; 2] {
    match role {
        HookRole::Test => ["if", "a test here"],
        HookRole::Call => ["call", "called here"],
        HookRole::Scan => ["scan", "a scan here"],
    }
}
