//! Numbers the modes and finds what each inherits.

use std::collections::{BTreeSet, HashMap};

use super::inherit::inherit;
use super::kinds::{rust_name, same_in_rust, unusable_name};
use super::scope::Scope;
use super::{Mode, ModeId};
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::limits;
use crate::spec::{Item, Name, Spanned, Spec};

/// The modes of a file.
#[derive(Default)]
pub struct Modes<'a> {
    pub list: Vec<Mode>,
    by_name: HashMap<&'a str, ModeId>,
    /// Set once the limit has been reported.
    pub overflowed: bool,
}

impl<'a> Modes<'a> {
    /// `main` and every `%mode`, with no ancestors yet.
    pub fn declare(spec: &'a Spec, report: &mut Report) -> Self {
        let mut modes = Self::default();
        modes.add("main", None);
        for item in &spec.items {
            let Item::Mode { name, comment, .. } = item else { continue };
            let Some(id) = modes.find(&name.value).or_else(|| modes.add_new(name, report)) else {
                break;
            };
            if modes.list[id].comment.is_empty() {
                modes.list[id].comment.clone_from(comment);
            }
        }
        modes
    }

    pub fn find(&self, name: &str) -> Option<ModeId> {
        self.by_name.get(name).copied()
    }

    /// `None` past the limit.
    fn add_new(&mut self, name: &'a Name, report: &mut Report) -> Option<ModeId> {
        if self.list.len() == limits::MODES {
            self.overflowed = true;
            let message = format!("more than {} modes", limits::MODES);
            let error = Diagnostic::error(message, name.span, "");
            report.push(error.help("let one mode serve several closers, with a capture"));
            return None;
        }
        let id = self.add(&name.value, Some(name.span));
        let rust_name = &self.list[id].rust_name;
        if let Some(error) = unusable_name(&name.value, rust_name, name.span) {
            report.push(error);
        } else if let Some(old) = self.list[..id].iter().find(|old| old.rust_name == *rust_name) {
            let mut error =
                same_in_rust([&old.name, &name.value], rust_name, name.span, "the second name");
            error.labels.extend(old.span.map(|span| (span, "the first name".to_owned())));
            report.push(error.help("rename one of them, or spell them alike if they are one mode"));
        }
        Some(id)
    }

    fn add(&mut self, name: &'a str, span: Option<Span>) -> ModeId {
        let id = self.list.len();
        self.by_name.insert(name, id);
        self.list.push(Mode {
            name: name.to_owned(),
            rust_name: rust_name(name),
            comment: Vec::new(),
            ancestors: BTreeSet::new(),
            may_end: false,
            span,
        });
        id
    }
}

impl Scope<'_> {
    /// Marks the modes that `%may-end` lists.
    pub fn allow_ends(&mut self, spec: &Spec, report: &mut Report) {
        for item in &spec.items {
            let Item::MayEnd(names) = item else { continue };
            for name in names {
                if let Some(mode) = self.mode(name, report) {
                    self.modes.list[mode].may_end = true;
                }
            }
        }
    }

    /// Follows every `extends`.
    pub fn link_modes(&mut self, spec: &Spec, report: &mut Report) {
        let mut links = vec![Vec::new(); self.modes.list.len()];
        let mut ancestors = vec![BTreeSet::new(); links.len()];
        for item in &spec.items {
            let Item::Mode { name, parents, .. } = item else { continue };
            let Some(child) = self.modes.find(&name.value) else { continue };
            for parent in parents {
                if let Some(value) = self.mode(parent, report)
                    && ancestors[child].insert(value)
                {
                    links[child].push(Spanned { value, span: parent.span });
                }
            }
        }
        let inherited = inherit(&mut ancestors, &links, |mode, span| {
            let message = format!("the mode `{}` extends itself", self.modes.list[mode].name);
            let error = Diagnostic::error(message, span, "closes the cycle");
            report.push(error.help("move the rules that they share to a mode of their own"));
        });
        report.check(inherited);
        for (mode, ancestors) in self.modes.list.iter_mut().zip(ancestors) {
            mode.ancestors = ancestors;
        }
    }
}
