//! Replaces each `(?&name)` in a pattern, as logos does: by text, wherever it stands.

use std::collections::BTreeMap;

use lexgen::internals::diagnostics::{Diagnostic, Span};
use lexgen::internals::limits::{PATTERN_PARTS, UNICODE_CLASS_PARTS};

use super::syntax::Enum;
use super::version::{LATEST, Version};

/// A class such as `\w` is this many times larger when it is spelled out in UTF-8.
const BINARY_CLASS_FACTOR: usize = 100;

/// The subpatterns of an enum, each as the group that stands for it.
pub struct Groups {
    by_name: BTreeMap<String, String>,
    /// How many more parts the patterns may have. Each subpattern can double their size.
    room: usize,
    class_parts: usize,
}

impl Groups {
    pub fn new(item: &Enum, version: Version) -> Result<Self, Diagnostic> {
        let class_parts =
            UNICODE_CLASS_PARTS * if item.is_binary { BINARY_CLASS_FACTOR } else { 1 };
        let mut groups = Self { by_name: BTreeMap::new(), room: PATTERN_PARTS, class_parts };
        for (name, text) in &item.subpatterns {
            let flags = match (version < LATEST, text.is_unicode) {
                (true, _) => "",
                (false, true) => "u",
                (false, false) => "-u",
            };
            let group = format!("(?{flags}:{})", groups.paste(&text.pattern(false), text.span)?);
            if groups.by_name.insert(name.clone(), group).is_some() {
                let message = format!("two subpatterns are called `{name}`");
                return Err(Diagnostic::error(message, text.span, "the second"));
            }
        }
        Ok(groups)
    }

    /// `pattern`, which is written at `span`, with its subpatterns in place.
    pub fn paste(&mut self, pattern: &str, span: Span) -> Result<String, Diagnostic> {
        let mut pasted = String::new();
        for (text, name) in pieces(pattern) {
            let group = name.map_or(Some(""), |name| self.by_name.get(name).map(String::as_str));
            let group = group.ok_or_else(|| {
                let message = format!("no subpattern is called `{}`", name.unwrap_or_default());
                Diagnostic::error(message, span, "")
            })?;
            let left = self.room.checked_sub(self.parts(text) + self.parts(group));
            self.room = left.ok_or_else(|| {
                let message = format!("the patterns have more than {PATTERN_PARTS} parts");
                Diagnostic::error(message, span, "this one passes the limit")
            })?;
            pasted.extend([text, group]);
        }
        Ok(pasted)
    }

    fn parts(&self, text: &str) -> usize {
        let is_class = |pair: &&[u8]| pair[0] == b'\\' && b"dDpPwW".contains(&pair[1]);
        text.len() + text.as_bytes().windows(2).filter(is_class).count() * self.class_parts
    }
}

/// Cuts `pattern` into texts, each with the name of the subpattern that follows it.
pub fn pieces(pattern: &str) -> Vec<(&str, Option<&str>)> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, opener) in pattern.match_indices("(?&") {
        let rest = &pattern[at + opener.len()..];
        let after = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        if after.starts_with(')') && after.len() < rest.len() {
            pieces.push((&pattern[start..at], Some(&rest[..rest.len() - after.len()])));
            start = pattern.len() - after.len() + 1;
        }
    }
    pieces.push((&pattern[start..], None));
    pieces
}
