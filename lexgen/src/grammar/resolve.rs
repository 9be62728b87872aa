//! Builds the grammar from a file's items.

use std::mem::discriminant;

use lexgen_runtime::tables::Encoding;

use super::fragments::Fragments;
use super::kinds::Kinds;
use super::literal;
use super::modes::Modes;
use super::scope::Scope;
use super::{Allowances, Grammar, LexerOptions, Unused, Values, Written, encoding, layout, rules};
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::spec::{Action, Item, RuleSyntax, Spanned, Spec, SpellingSyntax};

const DEFAULT_ERROR_KIND: &str = "ERRORTOKEN";

/// The result is whole only if `report` stays empty.
pub fn resolve(spec: &Spec, report: &mut Report) -> Grammar {
    let has = |wanted: Item| spec.items.iter().any(|it| discriminant(it) == discriminant(&wanted));
    let keeps_names = has(Item::KeepNames);
    let mut kinds = declare_kinds(spec, keeps_names, report);
    let indent = layout::indent_line(spec, report);
    for name in indent
        .iter()
        .flat_map(|line| [Some(&line.indent), line.separator.as_ref(), Some(&line.dedent)])
        .flatten()
    {
        kinds.declare(&name.value, Some(name.span), &[], report);
    }
    let error_name = error_kind_name(spec, report);
    let has_lexer = spec.items.iter().any(needs_lexer);
    let error_kind = has_lexer.then(|| {
        let name = error_name.map_or(DEFAULT_ERROR_KIND, |name| &name.value);
        kinds.declare(name, error_name.map(|name| name.span), &[], report)
    });

    let kind_count = kinds.list.len();
    declare_sub_kinds(spec, &mut kinds, report);

    let mut scope = Scope::new(spec, kinds, Modes::declare(spec, report));
    scope.link_modes(spec, report);
    scope.allow_ends(spec, report);
    scope.define_sets(spec, report);
    scope.kinds.check_members(&scope.sets.list, report);
    let values = Values::resolve(spec, &scope, report);
    let brackets = layout::brackets(spec, &mut scope, report);
    let trivia = layout::trivia(spec, &scope, report);
    let indent = indent.and_then(|line| layout::indent(line, &scope, report));
    let written = Written::gather(spec);
    let fragments = Fragments::define(spec, &written, report);
    let (mut rules, hooks) = rules::build(spec, &scope, fragments, report);
    report.check(literal::check_total(&rules.list));
    if !has_lexer && scope.kinds.find("OP").is_some() {
        rules.add_diamond_alias();
    }

    let encoding = encoding::resolve(spec, &rules.list, report);
    if let Some(rule) = rules.list.iter().find(|rule| rule.actions.opens_block && indent.is_none())
    {
        let error =
            Diagnostic::error("no kinds stand for the block that this rule opens", rule.span, "");
        report.push(error.help("add `%layout OPEN SEPARATOR CLOSE`, or an `%indent` line"));
    }
    for rule in &mut rules.list {
        if let Some(parent) = rule.kind.and_then(|kind| scope.kinds.list[kind].parent) {
            rule.sub_kind = rule.kind.replace(parent);
        }
    }

    let modes = scope.modes.list;
    let lexer = error_kind.flatten().map(|error_kind| LexerOptions {
        error_kind,
        keep_bom: has(Item::KeepBom) || encoding == Encoding::Bytes,
        encoding,
        joins_unmatched: has(Item::JoinUnmatched),
        stops_at_opener: has(Item::StopAtOpener),
        modes,
        brackets,
        trivia,
        indent,
        hooks,
    });
    let unused = Unused::find(spec, &written, &scope.sets.list);
    let tests = spec.items.iter().filter_map(|item| match item {
        Item::Test(test) => Some(test.clone()),
        _ => None,
    });
    Grammar {
        sub_kinds: scope.kinds.list.split_off(kind_count),
        kinds: scope.kinds.list,
        rules: rules.list,
        sets: scope.sets.list,
        keeps_names,
        values,
        unused,
        written,
        tests: tests.collect(),
        allowances: Allowances::new(spec),
        lexer,
    }
}

/// Whether a line asks for more than an enum and its look-ups.
fn needs_lexer(item: &Item) -> bool {
    match item {
        Item::Kind { name, rule, .. } => {
            name.value.contains('.') || rule.as_ref().is_some_and(|rule| !is_only_literals(rule))
        }
        Item::Skip(_)
        | Item::Mode { .. }
        | Item::Trivia(_)
        | Item::Brackets(_)
        | Item::Indent(_)
        | Item::Value { .. }
        | Item::JoinUnmatched
        | Item::StopAtOpener
        | Item::Input(_)
        | Item::MayEnd(_) => true,
        Item::Let { .. }
        | Item::Set { .. }
        | Item::ErrorKind(_)
        | Item::KeepBom
        | Item::KeepNames
        | Item::Remove { .. }
        | Item::Derive { .. }
        | Item::Test(_)
        | Item::Include(_)
        | Item::EndOfInclude => false,
    }
}

fn is_only_literals(rule: &RuleSyntax) -> bool {
    let is_text = |spelling: &SpellingSyntax| matches!(spelling, SpellingSyntax::Literal(quoted) if !quoted.value.literal.text.is_empty());
    rule.spellings.iter().all(is_text)
        && rule.closer.is_none()
        && rule.conditions.is_empty()
        && rule.actions.iter().all(|action| matches!(action.value, Action::Skip | Action::Hidden))
}

fn declare_kinds<'a>(spec: &'a Spec, keeps_names: bool, report: &mut Report) -> Kinds<'a> {
    let mut kinds = Kinds::new(keeps_names);
    for item in &spec.items {
        if let Item::Kind { name, comment, .. } = item {
            let (own, comment) = name
                .value
                .split_once('.')
                .map_or((&*name.value, &comment[..]), |(own, _)| (own, &[]));
            kinds.declare(own, Some(name.span), comment, report);
        }
    }
    // A faulty line may have been meant to declare one.
    if kinds.list.is_empty() && report.count() == 0 {
        let start = Span { file: spec.root, start: 0, end: 0 };
        let error = Diagnostic::error("the file declares no token kinds", start, "");
        report.push(error.help("add a line such as `PLUS '+'`"));
    }
    kinds
}

fn declare_sub_kinds<'a>(spec: &'a Spec, kinds: &mut Kinds<'a>, report: &mut Report) {
    for item in &spec.items {
        if let Item::Kind { name, .. } = item {
            kinds.declare(&name.value, Some(name.span), &[], report);
        }
    }
}

/// The name that `%error` gives. Repeats must agree.
fn error_kind_name<'a>(spec: &'a Spec, report: &mut Report) -> Option<&'a Spanned<String>> {
    let mut names = spec.items.iter().filter_map(|item| match item {
        Item::ErrorKind(name) => Some(name),
        _ => None,
    });
    let first = names.next()?;
    for other in names.filter(|other| other.value != first.value) {
        let error = Diagnostic::error("`%error` names two kinds", other.span, "the second");
        report.push(error.also(first.span, "the first").help("keep one `%error` line"));
    }
    Some(first)
}
