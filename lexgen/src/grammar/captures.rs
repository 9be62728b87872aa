//! Named groups in patterns, and the `{name}` in quotes that repeats one.
//!
//! Only a rule with a closer, a `push` or a `switch` captures. Elsewhere a named group is a group.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use regex_syntax::hir::{Hir, HirKind};

use super::{Capture, Spelling, Template};
use crate::diagnostics::{Diagnostic, Span};
use crate::spec::{Action, Quoted, RuleSyntax, Spanned};

/// The names of the groups in every rule's pattern.
#[derive(Default)]
pub struct Captures {
    captured: HashSet<String>,
    /// Those in rules that capture nothing, with the first such pattern.
    idle: HashMap<String, Span>,
}

impl Captures {
    /// Learns the names in a pattern of `line`.
    pub fn note(&mut self, hir: &Hir, span: Span, line: &RuleSyntax) {
        for name in group_names(hir) {
            if can_capture(line) {
                self.captured.insert(name.to_owned());
            } else {
                self.idle.entry(name.to_owned()).or_insert(span);
            }
        }
    }

    /// What quoted text matches, as a rule's spelling or in a `before`.
    pub fn spelling(&self, quoted: &Spanned<Quoted>) -> Result<Spelling, Diagnostic> {
        Ok(match self.template(quoted)? {
            Some((_, template)) => Spelling::Template(template),
            None => Spelling::Literal(quoted.value.literal.clone()),
        })
    }

    /// The capture that quoted text names and the text around it, unless it is all plain.
    pub fn template<'q>(
        &self,
        quoted: &'q Spanned<Quoted>,
    ) -> Result<Option<(&'q str, Template)>, Diagnostic> {
        let Quoted { literal, braces, count } = &quoted.value;
        let name_at = |place: &Range<usize>| &literal.text[place.start + 1..place.end - 1];
        let refuse = |message: String| Diagnostic::error(message, quoted.span, "");
        let mut found = None;
        for place in braces {
            let name = name_at(place);
            if self.captured.contains(name) {
                if found.replace(place).is_some() {
                    return Err(refuse("quoted text can repeat a capture only once".into())
                        .help(PLAIN_BRACE));
                }
            } else if let Some(&pattern) = self.idle.get(name) {
                return Err(refuse(format!("no rule captures `{name}`"))
                    .also(pattern, "this has the group, but no `..`, `push` or `switch` to keep it")
                    .help(format!("keep the group, or else {PLAIN_BRACE}")));
            }
        }
        if found.is_none() && count.is_some() {
            return Err(refuse("the text repeats no capture to count".into())
                .help("name one in it: `'{marks}' as '}'`"));
        }
        let Some(place) = found else { return Ok(None) };
        if literal.any_case && count.is_some() {
            return Err(
                refuse("text that counts a capture cannot take `i`".into()).help("remove the `i`")
            );
        }
        let (before, after) =
            (literal.text[..place.start].into(), literal.text[place.end..].into());
        Ok(Some((
            name_at(place),
            Template { before, after, any_case: literal.any_case, count: count.clone() },
        )))
    }
}

/// Help for braces that were not meant to name a capture.
pub const PLAIN_BRACE: &str = r"write `\x7b` for a brace that is plain text";

fn can_capture(line: &RuleSyntax) -> bool {
    let enters_mode = |action: &Spanned<Action>| {
        matches!(
            action.value,
            Action::Push(_) | Action::PushAtNextLine(_) | Action::PushAfter(..) | Action::Switch(_)
        )
    };
    line.closer.is_some() || line.actions.iter().any(enters_mode)
}

/// A pattern of `line`, divided at its named group.
pub fn divide(hir: &Hir, span: Span, line: &RuleSyntax) -> Result<Option<Capture>, Diagnostic> {
    let names = if can_capture(line) { group_names(hir) } else { Vec::new() };
    let name = match names[..] {
        [] => return Ok(None),
        [name] => name,
        [first, second, ..] => {
            let label = format!("this has `{first}` and `{second}`");
            return Err(Diagnostic::error("a pattern can have only one capture", span, label)
                .help("take the name off the other groups: `(…)`"));
        }
    };
    let parts = match hir.kind() {
        HirKind::Concat(parts) => parts,
        _ => std::slice::from_ref(hir),
    };
    for (index, part) in parts.iter().enumerate() {
        if let HirKind::Capture(group) = part.kind() {
            let [before, after] =
                [&parts[..index], &parts[index + 1..]].map(|side| Hir::concat(side.to_vec()));
            let group = (*group.sub).clone();
            return Ok(Some(Capture { name: name.to_owned(), before, group, after }));
        }
    }
    let message = format!("the capture `{name}` is inside a repeat or an alternative");
    Err(Diagnostic::error(message, span, "").help(format!(
        "put the repeat in the group, `(?<{name}>#*)`, and give each alternative its own spelling"
    )))
}

fn group_names(hir: &Hir) -> Vec<&str> {
    if hir.properties().explicit_captures_len() == 0 {
        return Vec::new();
    }
    let own = if let HirKind::Capture(group) = hir.kind() { group.name.as_deref() } else { None };
    own.into_iter().chain(hir.kind().subs().iter().flat_map(group_names)).collect()
}
