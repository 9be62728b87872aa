//! `%input`.

use lexgen_runtime::tables::Encoding;
use regex_syntax::hir::{Hir, HirKind};

use super::{CloserText, Rule, Spelling, Template};
use crate::diagnostics::{Diagnostic, Report};
use crate::spec::{Item, Spec};

/// How the file has its input read. Repeats must agree.
pub fn resolve(spec: &Spec, rules: &[Rule], report: &mut Report) -> Encoding {
    let mut lines = spec.items.iter().filter_map(|item| match item {
        Item::Input(line) => Some(line),
        _ => None,
    });
    let Some(first) = lines.next() else { return Encoding::Utf8 };
    for other in lines.filter(|other| other.value != first.value) {
        let error = Diagnostic::error("`%input` says two things", other.span, "the second");
        report.push(error.also(first.span, "the first").help("keep one `%input` line"));
    }
    for rule in rules.iter().filter(|rule| first.value == Encoding::Bytes && !is_of_bytes(rule)) {
        report.push(
            Diagnostic::error("the rule has a character that is no byte", rule.span, "")
                .also(first.span, "each byte is a character")
                .help(r"write its bytes, as `\xc3\xa9`; in a closer or beside a capture, use a pattern"),
        );
    }
    first.value
}

/// Text that the automaton matches may go up to U+00FF. The rest is compared as UTF-8.
fn is_of_bytes(rule: &Rule) -> bool {
    let ahead = rule.conditions.before.iter().flat_map(|ahead| &ahead.spellings);
    let closer_fits = rule.closer.as_ref().is_none_or(|closer| {
        let text_fits = match &closer.text {
            CloserText::Fixed(text) => text.is_ascii(),
            CloserText::Pattern(spelling) => spelling_fits(spelling),
            CloserText::Template(template) => is_ascii(template),
        };
        text_fits && closer.nested.iter().chain(&closer.escape).all(|text| text.is_ascii())
    });
    closer_fits && ahead.chain(&rule.exceptions).chain([&rule.spelling]).all(spelling_fits)
}

fn spelling_fits(spelling: &Spelling) -> bool {
    match spelling {
        Spelling::Literal(literal) => are_bytes(&literal.text),
        Spelling::Pattern(hir) => pattern_fits(hir),
        Spelling::Template(template) => is_ascii(template),
    }
}

fn pattern_fits(hir: &Hir) -> bool {
    match hir.kind() {
        HirKind::Literal(literal) => are_bytes(&String::from_utf8_lossy(&literal.0)),
        kind => kind.subs().iter().all(pattern_fits),
    }
}

fn are_bytes(text: &str) -> bool {
    text.chars().all(|c| u8::try_from(c).is_ok())
}

fn is_ascii(Template { before, after, count, .. }: &Template) -> bool {
    [before, after].into_iter().chain(count.as_ref().map(|it| &it.piece)).all(|it| it.is_ascii())
}
