//! Warns of a pattern that is written in quotes, and so matches only its own spelling.

use std::collections::HashSet;
use std::convert::Infallible;

use regex_syntax::ast::{self, Ast, ClassSetItem};

use super::example;
use crate::diagnostics::{Diagnostic, Span};
use crate::escape::visible;
use crate::grammar::{Channel, Grammar, Literal, syntax_tree};
use crate::spec::{Quoted, escape_slashes};

/// What starts a line comment. Before `.*` other punctuation may well spell an operator.
const COMMENT_STARTS: [&str; 5] = ["//", "#", "--", ";", "%"];

pub fn warnings(grammar: &Grammar) -> impl Iterator<Item = Diagnostic> {
    let unseen = grammar.rules.iter().filter(|rule| rule.channel != Channel::Visible);
    let unseen: HashSet<Span> = unseen.map(|rule| rule.span).collect();
    let captures = grammar.rules.iter().filter_map(|rule| Some(&rule.capture.as_ref()?.name));
    let fragments = &grammar.written.fragments - &captures.cloned().collect();
    grammar.written.literals.iter().filter_map(move |(&span, quoted)| {
        let text = &quoted.literal.text;
        let is_pattern = names_fragment(quoted, &fragments)
            || (text.contains(['[', '\\', '|', '*', '+', '?'])
                && reads_as_pattern(text, span, unseen.contains(&span)));
        is_pattern.then(|| {
            let label = format!("this matches only {}", example(text));
            let help = format!("patterns go between slashes: `{}`", as_pattern(&quoted.literal));
            Diagnostic::warning("text in quotes is not a pattern", span, label).help(help)
        })
    })
}

/// Whether it is made of fragments and operators, as `'{digit}+'` is.
fn names_fragment(Quoted { literal, braces, .. }: &Quoted, fragments: &HashSet<String>) -> bool {
    braces.iter().any(|it| fragments.contains(&literal.text[it.start + 1..it.end - 1]))
        && (braces.len() > 1 || literal.text.contains(['*', '+', '?', '|']))
}

fn reads_as_pattern(text: &str, span: Span, is_unseen: bool) -> bool {
    let Some(tree) = syntax_tree(text) else { return false };
    // `'\\d'` and `r'\d'` ask for a backslash, and are longer than the text and two quotes.
    let is_unescaped = span.end - span.start == text.len() + 2;
    match &tree {
        Ast::ClassPerl(_) | Ast::ClassUnicode(_) => is_unescaped || is_unseen,
        Ast::ClassBracketed(class) if class.negated => true,
        Ast::Repetition(_) if text.trim() == "+" => true,
        Ast::Alternation(_) if text.split('|').all(is_word_or_space) => true,
        _ => {
            let Ok(has_signs) = ast::visit(&tree, Signs { is_unseen, found: false });
            has_signs || has_wildcard(text)
        }
    }
}

fn is_word_or_space(text: &str) -> bool {
    !text.is_empty() && (text.chars().all(char::is_alphanumeric) || text.trim().is_empty())
}

/// Whether `.*` or `.+` is the body of a comment or a string.
fn has_wildcard(text: &str) -> bool {
    let Some((before, after)) = text.split_once(".*").or_else(|| text.split_once(".+")) else {
        return false;
    };
    COMMENT_STARTS.contains(&before)
        || before.ends_with(['"', '\''])
        || (!before.is_empty() && after.len() > 1)
}

/// Looks for what patterns often have and operators do not.
struct Signs {
    /// Whether the rule is skipped or hidden, so that `' +'` is hardly a space and a plus.
    is_unseen: bool,
    found: bool,
}

impl ast::Visitor for Signs {
    type Output = bool;
    type Err = Infallible;

    fn visit_pre(&mut self, node: &Ast) -> Result<(), Infallible> {
        self.found |= match node {
            Ast::Repetition(repeat) => match &*repeat.ast {
                Ast::ClassPerl(_) | Ast::ClassUnicode(_) | Ast::ClassBracketed(_) => true,
                Ast::Group(group) => matches!(*group.ast, Ast::Alternation(_)),
                Ast::Literal(it) => it.c == '\r' || (self.is_unseen && it.c.is_whitespace()),
                _ => false,
            },
            _ => false,
        };
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Infallible> {
        self.found |= match item {
            ClassSetItem::Range(it) => it.start.c.is_alphanumeric() && it.end.c.is_alphanumeric(),
            ClassSetItem::Literal(literal) => literal.c.is_control(),
            ClassSetItem::Perl(_) | ClassSetItem::Unicode(_) | ClassSetItem::Ascii(_) => true,
            _ => false,
        };
        Ok(())
    }

    fn finish(self) -> Result<bool, Infallible> {
        Ok(self.found)
    }
}

fn as_pattern(Literal { text, any_case }: &Literal) -> String {
    // A rule may not match the empty string.
    let text = match (syntax_tree(text), text.strip_suffix('*')) {
        (Some(Ast::Repetition(_)), Some(repeated)) => format!("{repeated}+"),
        _ => text.clone(),
    };
    let flags = if *any_case { "(?i)" } else { "" };
    format!("/{flags}{}/", visible(&escape_slashes(&text)))
}
