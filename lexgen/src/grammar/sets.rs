//! The `%set` lines.

use std::collections::{BTreeSet, HashMap};

use heck::ToSnakeCase;

use super::Set;
use super::inherit::inherit;
use super::kinds::{same_in_rust, unusable_name};
use super::scope::Scope;
use crate::diagnostics::{Diagnostic, Report};
use crate::limits;
use crate::spec::{Item, Name, Spanned, Spec};

/// The sets of a file.
#[derive(Default)]
pub struct Sets<'a> {
    pub list: Vec<Set>,
    by_name: HashMap<&'a str, usize>,
}

impl Sets<'_> {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// Generated code lists each member.
    fn check_size(&self) -> Result<(), Diagnostic> {
        let mut total = 0;
        let excess = self.list.iter().find(|set| {
            total += set.kinds.len();
            total > limits::SET_MEMBERS
        });
        let Some(set) = excess else { return Ok(()) };
        let message = format!("the sets have more than {} members in all", limits::SET_MEMBERS);
        Err(Diagnostic::error(message, set.span, "this one passes the limit")
            .help("join large sets in your own code"))
    }
}

impl<'a> Scope<'a> {
    /// Names every set, then fills each.
    pub fn define_sets(&mut self, spec: &'a Spec, report: &mut Report) {
        for item in &spec.items {
            let Item::Set { name, comment, .. } = item else { continue };
            if self.sets.find(&name.value).is_some() {
                continue;
            } else if self.sets.list.len() == limits::SETS {
                self.has_gaps = true;
                let message = format!("more than {} sets", limits::SETS);
                report.push(Diagnostic::error(message, name.span, "").help("merge some of them"));
                break;
            }
            let set = Set {
                name: name.value.clone(),
                rust_name: name.value.to_snake_case(),
                comment: comment.clone(),
                kinds: BTreeSet::new(),
                span: name.span,
            };
            report.check(self.check_set_name(name, &set.rust_name));
            self.sets.by_name.insert(&name.value, self.sets.list.len());
            self.sets.list.push(set);
        }
        self.fill_sets(spec, report);
    }

    fn check_set_name(
        &self,
        Name { value: name, span }: &Name,
        rust_name: &str,
    ) -> Result<(), Diagnostic> {
        if let Some(kind) = self.kinds.find(name) {
            let message = format!("`{name}` is both a set and a kind");
            let mut error = Diagnostic::error(message, *span, "a set here");
            error
                .labels
                .extend(self.kinds.list[kind].span.map(|span| (span, "a kind here".into())));
            return Err(error.help("the set's own name comes first: `%set operand NAME NUMBER`"));
        }
        if let Some(old) = self.sets.list.iter().find(|old| old.rust_name == rust_name) {
            let method = format!("is_{rust_name}");
            return Err(same_in_rust([&old.name, name], &method, *span, "the second name")
                .also(old.span, "the first name")
                .help("rename one of them, or spell them alike if they are one set"));
        }
        unusable_name(name, rust_name, *span).map_or(Ok(()), Err)
    }

    fn fill_sets(&mut self, spec: &Spec, report: &mut Report) {
        let mut links = vec![Vec::new(); self.sets.list.len()];
        let mut kinds = vec![BTreeSet::new(); links.len()];
        for item in &spec.items {
            let Item::Set { name, members, .. } = item else { continue };
            let Some(set) = self.sets.find(&name.value) else { continue };
            for member in members {
                match (self.kinds.find(&member.value), self.sets.find(&member.value)) {
                    (None, Some(value)) => links[set].push(Spanned { value, span: member.span }),
                    _ => kinds[set].extend(self.member(member, report).unwrap_or_default()),
                }
            }
        }
        let inherited = inherit(&mut kinds, &links, |set, span| {
            let set = &self.sets.list[set];
            let message = format!("the set `{}` contains itself", set.name);
            let error = Diagnostic::error(message, span, "closes the cycle");
            let help = "remove it; to add members, say `%set` again with only the new ones";
            report.push(error.also(set.span, "defined here").help(help));
        });
        for (set, kinds) in self.sets.list.iter_mut().zip(kinds) {
            set.kinds = kinds;
        }
        report.check(self.sets.check_size().and(inherited));
    }
}
