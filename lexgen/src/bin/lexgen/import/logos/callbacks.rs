//! Turns callbacks into actions and values where that is surely the same, and the rest into hooks.

use std::collections::BTreeSet;

use heck::ToSnakeCase;
use lexgen::internals::escape::is_invisible;
use lexgen::internals::limits::RUST_BYTES;
use lexgen::internals::on_deep_stack;
use proc_macro2::{Delimiter, TokenTree};

use super::rust::{File, inside, is, mentions};
use super::syntax::{Case, Enum, Rule, Variant, mark};

/// The types by which a callback drops a token.
const FILTERS: [&str; 3] = ["Filter", "FilterResult", "Skip"];

/// Stands for a type that a Tokens file cannot hold.
const UNKNOWN_TYPE: &str = "crate::Payload";

pub struct Code {
    /// One for each rule.
    pub actions: Vec<Action>,
    /// For each variant with a payload, its type and any `by`.
    pub values: Vec<Option<(String, Option<String>)>>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Action {
    Keep,
    Skip,
    Scan(String),
}

pub fn translate(file: &File, item: &mut Enum) -> Code {
    let filters = filtering_functions(file);
    let filters = Vec::from_iter(filters.iter().map(String::as_str).chain(FILTERS));
    let imported = ["skip", "Skip"].map(|name| is_imported(file, name).then_some(name));
    let mut makers = vec![Vec::new(); item.variants.len()];
    let mut actions = Vec::new();
    for (index, rule) in item.rules.iter_mut().enumerate() {
        let variant = rule.variant.map(|it| &item.variants[it]);
        let has_payload = variant.is_some_and(|it| it.payload.is_some());
        let maker = if has_payload { value_of_text(file, &rule.callback, &filters) } else { None };
        actions.push(match maker {
            None if skips(file, &rule.callback, &imported) => Action::Skip,
            None if !rule.callback.is_empty() => hook(rule, variant),
            _ => Action::Keep,
        });
        if let Some(variant) = rule.variant.filter(|_| actions[index] != Action::Skip) {
            makers[variant].push((index, maker));
        }
    }
    let values = makers.iter().enumerate().map(|(index, it)| value(file, item, index, it));
    Code { actions, values: values.collect() }
}

fn hook(rule: &mut Rule, variant: Option<&Variant>) -> Action {
    let name = match (closure(&rule.callback), rule.callback.last()) {
        (None, Some(TokenTree::Ident(name))) if name.to_string().is_ascii() => {
            name.to_string().trim_start_matches("r#").to_snake_case()
        }
        _ => variant.map_or("skip".to_owned(), |it| it.name.to_snake_case()),
    };
    let name = format!("on_{name}");
    let help = format!("write it as the hook `{name}`, or remove that if it only makes the value");
    rule.marks.push(mark("the callback is not carried over", rule.text.span, help));
    Action::Scan(name)
}

/// The parameter and the body of `callback`, if it is a closure.
fn closure(callback: &[TokenTree]) -> Option<(String, &[TokenTree])> {
    let [open, TokenTree::Ident(name), close, body @ ..] = callback else { return None };
    (is(open, "|") && is(close, "|") && !body.is_empty()).then(|| (name.to_string(), body))
}

/// Whether `callback` always drops the token. `imported` has the names that need no `logos::`.
fn skips(file: &File, callback: &[TokenTree], imported: &[Option<&str>]) -> bool {
    let (trees, name) = closure(callback).map_or((callback, "skip"), |(_, body)| (body, "Skip"));
    let text = file.one_line(trees, &|_| None);
    let path = text.trim_matches(['{', ' ', ':', '}']);
    path == format!("logos::{name}") || path == name && imported.contains(&Some(name))
}

/// Whether the file takes `name` from logos, and has no function of that name.
fn is_imported(file: &File, name: &str) -> bool {
    let statements = || file.blocks.iter().flat_map(|block| block.split(|tree| is(tree, ";")));
    let find = |trees: &[TokenTree], first, second| {
        trees.windows(2).position(|pair| is(&pair[0], first) && is(&pair[1], second))
    };
    let imports = |it| find(it, "use", "logos").is_some_and(|at| mentions(&it[at..], &[name, "*"]));
    statements().any(imports) && statements().all(|it| find(it, "fn", name).is_none())
}

/// The functions of this file whose results can drop a token.
fn filtering_functions(file: &File) -> BTreeSet<String> {
    let is_brace = |tree: &TokenTree| inside(tree, Delimiter::Brace).is_some();
    let heads = file.blocks.iter().flat_map(|block| block.split(is_brace));
    let name = |head: &[TokenTree]| {
        let signature = &head[head.iter().rposition(|tree| is(tree, "fn"))? + 1..];
        mentions(signature, &FILTERS).then(|| signature[0].to_string())
    };
    heads.filter_map(name).collect()
}

/// The callback's result as an expression of `text`, if it asks the lexer for nothing else.
fn value_of_text(file: &File, callback: &[TokenTree], filters: &[&str]) -> Option<String> {
    if callback.is_empty() {
        return Some("text".to_owned());
    }
    let (lexer, body) = closure(callback)?;
    let text = file.one_line(body, &|trees| match trees {
        [name, dot, method, _, ..] if is(name, &lexer) && is(dot, ".") && is(method, "slice") => {
            Some((4, "text".to_owned()))
        }
        _ => None,
    });
    // By words, since a format string can name the lexer too.
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let needs_lexer = lexer != "_" && words.any(|word| word == lexer);
    (!needs_lexer && !mentions(body, filters) && !mentions(body, &["text", "Self", "return"]))
        .then_some(text)
}

/// The type and the `by` of a variant. `makers` has [`value_of_text`] for each of its rules.
fn value(
    file: &File,
    item: &mut Enum,
    variant: usize,
    makers: &[(usize, Option<String>)],
) -> Option<(String, Option<String>)> {
    let rust_type = payload_type(file, item, item.variants[variant].payload.as_ref()?);
    let by = shared(item, makers).filter(|_| rust_type != UNKNOWN_TYPE).and_then(|body| {
        let uses_text = body.contains("text") && !is_literal(&body);
        let by = format!("|{}| {body}", if uses_text { "text" } else { "_" });
        let is_same = fits::<syn::Expr>(&by) && !(item.is_binary && uses_text);
        is_same.then(|| Some(by).filter(|_| !is_default(&body, &rust_type)))
    });
    let Variant { name, span, marks, .. } = &mut item.variants[variant];
    let by = by.unwrap_or_else(|| {
        let function = format!("crate::{}_value", name.to_snake_case());
        let help = format!("write `{function}`, which makes it from the token's text as `&str`");
        marks.push(mark(format!("the value of `{name}` is not carried over"), *span, help));
        Some(function)
    });
    Some((rust_type, by))
}

/// One expression that serves for all of a variant's rules.
fn shared(item: &Enum, makers: &[(usize, Option<String>)]) -> Option<String> {
    // No token has a kind with no rule, so the function is never called.
    let Some(((_, last), others)) = makers.split_last() else { return Some("None".to_owned()) };
    let last = last.as_ref()?;
    if others.iter().all(|(_, body)| body.as_ref() == Some(last)) {
        return Some(last.clone());
    }
    // Literals all have the payload's own type, so they can be the arms of a `match`.
    let arm = |(rule, body): &(usize, Option<String>)| {
        let Rule { text, is_token, case, .. } = &item.rules[*rule];
        let body =
            body.as_ref().filter(|it| *is_token && *case == Case::Exact && is_literal(it))?;
        Some((format!("{:?}", str::from_utf8(&text.bytes).ok()?), body.clone()))
    };
    let mut arms = makers.iter().map(arm).collect::<Option<Vec<_>>>()?;
    if BTreeSet::from_iter(arms.iter().map(|arm| &arm.0)).len() < arms.len() {
        return None;
    }
    "_".clone_into(&mut arms.last_mut()?.0);
    let arms = Vec::from_iter(arms.iter().map(|(text, body)| format!("{text} => {body}")));
    Some(format!("match text {{ {} }}", arms.join(", ")))
}

fn is_literal(body: &str) -> bool {
    fits::<syn::Lit>(body)
}

/// Whether a `%value` with no `by` does what `body` does.
fn is_default(body: &str, rust_type: &str) -> bool {
    let call = body.replace(&format!("::<{rust_type}>"), "");
    match call.strip_prefix("text.parse()") {
        Some(rest) => ["", ".ok()", ".unwrap()"].contains(&rest),
        None => body == "text" && rust_type == "&str",
    }
}

/// `payload` with `'s` for the enum's lifetime, and with its parameters filled in.
fn payload_type(file: &File, item: &Enum, payload: &[TokenTree]) -> String {
    let lifetime = |trees: &[TokenTree]| match trees {
        [tick, name, ..] if is(tick, "'") && !is(name, "static") => Some((2, "'s".to_owned())),
        _ => None,
    };
    let text = file.one_line(payload, &|trees| {
        let given = item.types.iter().find(|(name, _)| is(&trees[0], name));
        given.map(|(_, it)| (1, file.one_line(it, &lifetime))).or_else(|| lifetime(trees))
    });
    let text = text.replace("&'s ", "&");
    if fits::<syn::Type>(&text) { text } else { UNKNOWN_TYPE.to_owned() }
}

/// Whether `code` is a `T` that can stand on a `%value` line.
fn fits<T: syn::parse::Parse>(code: &str) -> bool {
    code.len() <= RUST_BYTES
        && !code.contains(is_invisible)
        && on_deep_stack(|| syn::parse_str::<T>(code).is_ok())
}
