//! Names for the numbers in tables.

use std::cell::RefCell;
use std::collections::BTreeMap;

use lexgen_runtime::tables::{Tag, tag};

use crate::grammar::Grammar;

const KINDS_PER_LINE: usize = 3;

/// Writes kinds as constants, and notes which it has written: an unused one would draw a warning.
pub struct Names<'a> {
    grammar: &'a Grammar,
    used: RefCell<BTreeMap<u16, String>>,
}

impl<'a> Names<'a> {
    pub fn new(grammar: &'a Grammar) -> Self {
        Self { grammar, used: RefCell::default() }
    }

    /// The constant for the kind with this number.
    pub fn kind(&self, kind: u16) -> String {
        // A name is ASCII letters, digits, `_` and `.`. The number keeps `if` apart from `IF`.
        let name = &self.grammar.kind(kind.into()).name;
        let constant = || match name.to_ascii_uppercase().replace('.', "_") {
            upper if upper == *name => format!("K_{upper}"),
            upper => format!("K{kind}_{upper}"),
        };
        self.used.borrow_mut().entry(kind).or_insert_with(constant).clone()
    }

    /// An expression for `tag`.
    pub fn tag(&self, tag: Tag) -> String {
        match tag {
            tag::NONE => "NONE".into(),
            tag::SKIP => "SKIP".into(),
            _ if !tag::is_kind(tag) => tag.to_string(),
            _ if tag::is_visible(tag) => self.kind(tag),
            _ => self.kind(tag & !tag::HIDDEN) + " | HIDDEN",
        }
    }

    /// Declares the constants that have been written.
    pub fn declarations(self) -> String {
        let declare = |(kind, name)| format!("const {name}: u16 = {kind};");
        let all: Vec<_> = self.used.into_inner().into_iter().map(declare).collect();
        let lines = all.chunks(KINDS_PER_LINE).map(|line| format!("    {}\n", line.join(" ")));
        format!(
            "\n    // The numbers of the kinds that are named above.\n{}",
            String::from_iter(lines)
        )
    }
}
