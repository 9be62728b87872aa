//! `%brackets`, `%trivia` and `%indent`.

use std::collections::{BTreeSet, HashMap};

use super::scope::Scope;
use super::{Indent, KindId};
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::spec::{IndentSyntax, Item, Name, Quoted, Spanned, Spec};

/// The different pairs of every `%brackets` line. Tells `scope` which kinds open one.
pub fn brackets(spec: &Spec, scope: &mut Scope, report: &mut Report) -> Vec<(KindId, KindId)> {
    let errors_before = report.count();
    let mut roles = HashMap::new();
    let mut pairs = Vec::new();
    for item in &spec.items {
        let Item::Brackets(line) = item else { continue };
        for [open, close] in line {
            let [open, close] = [(open, true), (close, false)].map(|(name, opens)| {
                let kinds = scope.kind(name, report).and_then(|_| scope.member(name, report))?;
                let earlier =
                    kinds.iter().map(|&kind| *roles.entry(kind).or_insert((opens, name.span)));
                if let Some((_, first)) =
                    earlier.filter(|&(opened, _)| opened != opens).reduce(|it, _| it)
                {
                    report.push(opens_and_closes(name, opens, first));
                }
                Some(Vec::from_iter(kinds))
            });
            // Any closer closes any opener, so each kind need be in only one pair.
            if let Some((open, close)) = open.zip(close) {
                pairs.extend(open.iter().map(|&it| (it, close[0])));
                pairs.extend(close.iter().map(|&it| (open[0], it)));
            }
        }
    }
    let mut seen = BTreeSet::new();
    pairs.retain(|&pair| seen.insert(pair));
    let is_sure = report.count() == errors_before && !scope.has_gaps;
    scope.openers = is_sure.then(|| pairs.iter().map(|&(open, _)| open).collect());
    pairs
}

fn opens_and_closes(name: &Name, opens: bool, first: Span) -> Diagnostic {
    let role = |opens| if opens { "opens one here" } else { "closes one here" };
    let message = format!("`{}` both opens and closes a bracket", name.value);
    Diagnostic::error(message, name.span, role(opens))
        .also(first, role(!opens))
        .help("list each opening kind before its closer; for a mark that does both, use a mode")
}

/// The kinds of every `%trivia` line.
pub fn trivia(spec: &Spec, scope: &Scope, report: &mut Report) -> BTreeSet<KindId> {
    let mut kinds = BTreeSet::new();
    for item in &spec.items {
        if let Item::Trivia(members) = item {
            kinds.extend(scope.members(members, report));
        }
    }
    kinds
}

/// The `%indent` line, of which there may be one.
pub fn indent_line<'a>(spec: &'a Spec, report: &mut Report) -> Option<&'a IndentSyntax> {
    let mut lines = spec.items.iter().filter_map(|item| match item {
        Item::Indent(line) => Some(line),
        _ => None,
    });
    let first = lines.next()?;
    for other in lines {
        let error =
            Diagnostic::error("`%indent` or `%layout` is given twice", other.span, "the second");
        report.push(error.also(first.span, "the first").help("keep one such line"));
    }
    Some(first)
}

const THREE_KINDS: &str = "name three kinds: `%layout OPEN SEPARATOR CLOSE`";

/// The off-side rule that `line` declares.
pub fn indent(line: &IndentSyntax, scope: &Scope, report: &mut Report) -> Option<Indent> {
    let (indent, dedent) = (scope.kind(&line.indent, report)?, scope.kind(&line.dedent, report)?);
    if indent == dedent {
        let message = format!("`{}` both opens and closes a block", line.dedent.value);
        let error = Diagnostic::error(message, line.dedent.span, "");
        report.push(error.help(match line.separator {
            Some(_) => THREE_KINDS,
            None => "name two kinds: `%indent INDENT DEDENT after NEWLINE`",
        }));
    }
    let after = scope.members(&line.after, report);
    let continued = line.continued.as_ref().and_then(|text| report.check(continuation(text)));
    let separator = line.separator.as_ref().and_then(|name| scope.kind(name, report));
    if let Some(name) =
        line.separator.as_ref().filter(|_| [Some(indent), Some(dedent)].contains(&separator))
    {
        let message = format!("`{}` cannot also be the separator", name.value);
        report.push(Diagnostic::error(message, name.span, "").help(THREE_KINDS));
    }
    Some(Indent { indent, dedent, separator, after, continued })
}

fn continuation(quoted: &Spanned<Quoted>) -> Result<u8, Diagnostic> {
    let literal = &quoted.value.literal;
    match *literal.text.as_bytes() {
        [byte] if byte.is_ascii_graphic() && !literal.any_case => Ok(byte),
        _ => {
            Err(Diagnostic::error("`continued` takes one visible ASCII character", quoted.span, "")
                .help(r"write the mark alone, with no line end or `i`: `continued '\\'`"))
        }
    }
}
