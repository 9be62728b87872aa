//! The lines that hold pieces of Rust: `%value` and `%derive`.

use proc_macro2::TokenStream;
use syn::parse::{Parse, Parser as _};

use super::{Parsed, Parser};
use crate::diagnostics::{Diagnostic, Span};
use crate::limits::RUST_BYTES;
use crate::spec::outline::Class;
use crate::spec::scanner::next_token;
use crate::spec::{Item, Spanned};
use crate::stack::on_deep_stack;

type Code<'a> = Spanned<&'a str>;

impl<'a> Parser<'a, '_> {
    pub(super) fn value(&mut self) -> Parsed<Item> {
        let usage = "write `%value INT u64`, or `%value TEXT String by crate::unquote`";
        let member = self.member(usage)?;
        let code = self.code("a type", usage)?;
        let by = words(&code).find(|word| word.value == "by" || word.value.starts_with("by|"));
        let (rust_type, by) = match by {
            Some(by) => (
                part(&code, code.span.start, by.span.start),
                Some(part(&code, by.span.start + "by".len(), code.span.end)),
            ),
            None => (code, None),
        };
        let rust_type = checked::<syn::Type>(&rust_type, "a Rust type", usage)?;
        let by = by.map(|by| checked::<syn::Expr>(&by, "a function or a closure", usage));
        Ok(Item::Value { member, rust_type, by: by.transpose()? })
    }

    pub(super) fn derives(&mut self) -> Parsed<Item> {
        let usage = "list traits, with only space between them: `%derive Eq Hash not Display`";
        let code = self.code("a trait", usage)?;
        check_length(&code, "share the traits among several `%derive` lines")?;
        let (mut lists, mut is_removed) = ([Vec::new(), Vec::new()], false);
        for Spanned { value, span } in words(&code) {
            if value == "not" {
                is_removed = true;
            } else if syn::Path::parse_mod_style.parse_str(value).is_ok() && !value.contains('/') {
                lists[usize::from(is_removed)].push(Spanned { value: value.to_owned(), span });
            } else {
                return Err(Diagnostic::error("expected the path of a trait", span, "").help(usage));
            }
        }
        let [added, removed] = lists;
        if is_removed && removed.is_empty() {
            return Err(self.expected("a trait after `not`", usage));
        }
        Ok(Item::Derive { added, removed })
    }

    /// The rest of the line, up to any comment.
    fn code(&mut self, wanted: &str, usage: &str) -> Parsed<Code<'a>> {
        if self.at_line_end() {
            return Err(self.expected(wanted, usage));
        }
        let (start, line) = (self.token.span.start, self.rest_of_line());
        // A `#` in a string or in brackets leaves them open.
        let marks = line.match_indices('#').map(|(at, _)| at).take(2 * RUST_BYTES);
        let mut befores = marks.map(|at| &line[..at]).filter(|it| !ends_in_raw_prefix(it));
        let value = befores.find(|it| it.parse::<TokenStream>().is_ok()).unwrap_or(line).trim_end();
        self.cursor.offset = start + value.len();
        let span = self.cursor.span_from(start);
        self.note_text(span, Class::Rust);
        self.token = next_token(&mut self.cursor);
        Ok(Spanned { value, span })
    }
}

/// Whether a `#` after `code` belongs to a raw string or a raw name.
fn ends_in_raw_prefix(code: &str) -> bool {
    let mut words = code.trim_end_matches('#').rsplit(|c: char| !c.is_alphanumeric() && c != '_');
    matches!(words.next(), Some("r" | "br" | "cr"))
}

fn words<'a>(code: &Code<'a>) -> impl Iterator<Item = Code<'a>> + use<'a> {
    let Spanned { value: text, span } = *code;
    text.split_whitespace().map(move |value| {
        let start = span.start + (value.as_ptr().addr() - text.as_ptr().addr());
        Spanned { value, span: Span { start, end: start + value.len(), ..span } }
    })
}

fn part<'a>(code: &Code<'a>, start: usize, end: usize) -> Code<'a> {
    let text = code.value[start - code.span.start..end - code.span.start].trim_start();
    let (start, value) = (end - text.len(), text.trim_end());
    Spanned { value, span: Span { start, end: start + value.len(), ..code.span } }
}

fn check_length(code: &Code, help: &str) -> Parsed<()> {
    if code.value.len() <= RUST_BYTES {
        return Ok(());
    }
    let message = format!("this is more than {RUST_BYTES} bytes of Rust");
    Err(Diagnostic::error(message, code.span, "").help(help))
}

/// The text of `code`, which goes into the output as it is written.
fn checked<T: Parse>(code: &Code, wanted: &str, usage: &str) -> Parsed<String> {
    check_length(code, "give it a name in your crate, and write its path")?;
    let refuse = |label: &str| Diagnostic::error(format!("expected {wanted}"), code.span, label);
    if code.value.parse::<TokenStream>().is_err() {
        return Err(refuse("a bracket or a quote is not closed").help("keep it all on one line"));
    }
    let parse = || syn::parse_str::<T>(code.value).map(drop).map_err(|cause| cause.to_string());
    on_deep_stack(parse).map_err(|cause| refuse(&cause).help(usage))?;
    if format!("({})", code.value).parse::<TokenStream>().is_err() {
        return Err(refuse("this has a comment of Rust's").help("start a comment with `#`"));
    }
    Ok(code.value.to_owned())
}
