//! What `%value` lines add to a logos enum. One of their types must be `&str`.

use lexgen::internals::grammar::Grammar;

use crate::rules::error_kind;

/// The field of a kind's variant, if it has a value.
pub fn field(grammar: &Grammar, kind: usize) -> String {
    let value = grammar.values.of_kind.get(&kind);
    value.map_or(String::new(), |it| format!("({})", it.rust_type.replace('&', "&'s ")))
}

/// The last argument of a kind's attributes, if it has a value.
pub fn argument(grammar: &Grammar, kind: usize) -> String {
    let Some(value) = grammar.values.of_kind.get(&kind) else { return String::new() };
    let body = match &value.by {
        Some(function) => format!("{function}(lexer.slice())"),
        None if value.rust_type == "&str" => "lexer.slice()".to_owned(),
        None => format!("lexer.slice().parse::<{}>().ok()", value.rust_type),
    };
    format!(", callback = |lexer| {body}")
}

/// The enum's parameters, and the methods that take a token apart, if any kind has a value.
pub fn lifetime_and_methods(grammar: &Grammar) -> (&'static str, String) {
    if grammar.values.of_kind.is_empty() {
        return ("", String::new());
    }
    let name = |kind: usize| &grammar.kinds[kind].rust_name;
    let number = |kind| format!("Self::{} {{ .. }} => {kind},\n", name(kind));
    let value = |&kind| format!("Self::{}(value) => value.into(),\n", name(kind));
    let numbers = String::from_iter((0..grammar.kinds.len()).map(number));
    let values = String::from_iter(grammar.values.of_kind.keys().map(value));
    let error = name(error_kind(grammar));
    let methods = format!(
        "impl<'s> Kind<'s> {{\n\
         #[inline(always)]\nfn number(&self) -> u16 {{\nmatch self {{\n{numbers}}}\n}}\n\
         #[inline(always)]\nfn value(self) -> Value<'s> {{\nmatch self {{\n{values}\
         Self::{error} => Value::Error,\n_ => Value::None,\n}}\n}}\n}}\n"
    );
    ("<'s>", methods)
}
