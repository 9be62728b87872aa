//! Finds what one output cannot hold.

use super::table::{Literal, Table, Token};
use super::{Output, c, names};
use crate::diagnostics::Diagnostic;

pub fn errors(table: &Table, output: Output) -> Vec<Diagnostic> {
    match output {
        Output::H => header_errors(table),
        Output::C => [header_errors(table), lookup_errors(table)].concat(),
        Output::Py => name_errors(&table.tokens, "Python", names::python_objection).collect(),
        Output::Rst => Vec::new(),
    }
}

fn header_errors(table: &Table) -> Vec<Diagnostic> {
    let (constants, _) = table.split_after_error();
    let no_end = missing(table, "ERRORTOKEN", "it is the last token with a C constant");
    name_errors(constants, "C", names::c_objection).chain(no_end).collect()
}

fn name_errors(
    tokens: &[Token],
    language: &str,
    objection: fn(&str) -> Option<&'static str>,
) -> impl Iterator<Item = Diagnostic> {
    tokens.iter().filter_map(move |token| {
        let label = objection(&token.name)?;
        let message = format!("`{}` cannot name a token in {language}", token.name);
        Some(Diagnostic::error(message, token.span, label).help("rename it"))
    })
}

fn missing(table: &Table, name: &str, purpose: &str) -> Option<Diagnostic> {
    let last = table.tokens.last().filter(|_| table.find(name).is_none())?;
    let error = Diagnostic::error(format!("there is no `{name}`"), last.span, "the list ends here");
    Some(error.help(format!("add a line `{name}`: {purpose}")))
}

fn lookup_errors(table: &Table) -> Vec<Diagnostic> {
    let (_, unnamed) = table.split_after_error();
    let returned = unnamed.iter().filter(|token| token.name == "OP" || !token.literals.is_empty());
    let too_late = returned.map(|token| {
        let message = format!("the C look-ups return `{}`, but it has no C constant", token.name);
        Diagnostic::error(message, token.span, "this comes after `ERRORTOKEN`")
            .help("move the line above `ERRORTOKEN`")
    });
    let unreachable = table.tokens.iter().flat_map(Token::written).filter_map(beyond_lookups);
    let no_default = missing(table, "OP", "the C look-ups return it when nothing matches");
    too_late.chain(unreachable).chain(no_default).collect()
}

fn beyond_lookups(literal: &Literal) -> Option<Diagnostic> {
    let (message, label) = if !literal.text.is_ascii() {
        ("the C look-ups take only ASCII", "CPython's tokenizer would read this as part of a name")
    } else if literal.text.len() > c::LOOKUPS.len() {
        ("the C look-ups take at most three characters", "too long")
    } else {
        return None;
    };
    let error = Diagnostic::error(message, literal.span, label);
    Some(error.help("leave the name without a literal, and match it in the tokenizer's own code"))
}
