//! `%keywords`, which stands for a line for each word and a `%set` of them all.

use super::{Parsed, Parser};
use crate::diagnostics::{Diagnostic, Span};
use crate::grammar::Literal;
use crate::limits::FILE_BYTES;
use crate::spec::cursor::is_name;
use crate::spec::outline::KeywordList;
use crate::spec::scanner::Token;
use crate::spec::{Item, Quoted, RuleSyntax, Spanned, SpellingSyntax};

impl Parser<'_, '_> {
    /// Gives the set, and leaves the kinds in `self.keywords`.
    pub(super) fn keywords(&mut self) -> Parsed<Item> {
        let usage = "name a set, and quote its words: `%keywords keyword 'if else while'`";
        let name = self.set_name(usage)?;
        let prefix = match self.token.value {
            Token::Word(_) => self.plain_name(1, usage)?.value,
            _ => String::new(),
        };
        let list = self.quoted().ok_or_else(|| self.expected("words in quotes", usage))?;
        let shared = self.rest_of_rule(Vec::new())?;
        let Literal { text, any_case } = &list.value.literal;
        let words = Vec::from_iter(text.split_whitespace());
        self.copied += words.len() * (self.taken_to - list.span.end);
        if words.is_empty() {
            return Err(Diagnostic::error("the list has no word", list.span, "").help(usage));
        } else if self.copied > FILE_BYTES {
            let message =
                format!("keywords repeat more than {} MiB of conditions", FILE_BYTES >> 20);
            return Err(Diagnostic::error(message, list.span, "").help("name a `%set` in them"));
        }

        let (mut members, mut unsearched) = (Vec::new(), list.span);
        let parts = KeywordList { set: name.span, words: list.span, end: self.taken_to };
        for word in words {
            // A word that is written with an escape is blamed on the rest of the list.
            let found = self.cursor.text_of(unsearched).find(word).map(|at| unsearched.start + at);
            let span = found.map_or(unsearched, |start| Span {
                start,
                end: start + word.len(),
                ..list.span
            });
            unsearched.start = span.end;
            let value = format!("{prefix}{}", word.to_ascii_uppercase().replace('-', "_"));
            if !is_name(&value) {
                let message = format!("`{}` gives no name for a kind", word.escape_debug());
                return Err(Diagnostic::error(message, span, "").help("give it a line of its own"));
            }
            let literal = Literal { text: word.to_owned(), any_case: *any_case };
            let quoted = Quoted { literal, braces: Vec::new(), count: None };
            let spellings = vec![SpellingSyntax::Literal(Spanned { value: quoted, span })];
            let (name, rule) =
                (Spanned { value, span }, RuleSyntax { spellings, ..shared.clone() });
            self.note_keyword(&name, parts);
            members.push(name.clone());
            self.keywords.push(Item::Kind { name, comment: Vec::new(), rule: Some(rule) });
        }
        // A set with a comment counts as used.
        Ok(Item::Set { name, comment: vec!["A list of keywords.".to_owned()], members })
    }
}
