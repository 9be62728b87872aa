//! Fills in the [`Outline`], if one is wanted.

use super::Parser;
use super::directives::DIRECTIVES;
use crate::diagnostics::Span;
use crate::spec::outline::{Class, KeywordList, Mention, Outline, Sort};
use crate::spec::scanner::Token;
use crate::spec::{NOTHING, Name};

impl Parser<'_, '_> {
    /// Notes the token that is about to be taken.
    pub(super) fn note_token(&mut self) {
        let Some(outline) = &mut self.outline else { return };
        // An unclosed `(?x)` pattern would hide all the lines below it.
        let Span { start, end, .. } = self.token.span;
        if matches!(self.token.value, Token::Fault(_)) {
            self.token.span.end = end.min(start + self.cursor.line_from(start).len());
            self.cursor.offset = self.token.span.end;
        }
        outline.add_token(&self.token, self.cursor);
    }

    /// Notes text that is passed without being scanned.
    pub(super) fn note_text(&mut self, span: Span, class: Class) {
        if let Some(outline) = &mut self.outline {
            outline.tokens.push((span, class));
        }
    }

    pub(super) fn note_name(&mut self, name: &str, span: Span, sort: Sort, declares: bool) {
        if let Some(outline) = &mut self.outline
            && (sort != Sort::Member || name != NOTHING)
        {
            outline.add_name(name, span, sort, declares);
        }
    }

    pub(super) fn note_keyword(&mut self, name: &Name, list: KeywordList) {
        if let Some(outline) = &mut self.outline {
            let (span, name, list) = (name.span, name.value.clone(), Some(list));
            outline.mentions.push(Mention { name, span, sort: Sort::Kind, declares: true, list });
        }
    }

    /// Says that any of `words` could be the next token.
    pub(super) fn offer(&mut self, words: &[&str]) {
        if let Some(outline) = self.outline_at_end() {
            outline.next_words.extend(words.iter().map(|&word| word.to_owned()));
        }
    }

    /// Says that a name could be the next token.
    pub(super) fn offer_name(&mut self, sort: Sort) {
        if let Some(outline) = self.outline_at_end() {
            outline.next_name = Some(sort);
        }
    }

    /// After the last line: if the text ends where another could start, offers what starts one.
    pub(super) fn offer_line(&mut self) {
        let end = self.cursor.offset;
        if self.cursor.line_from(end - self.cursor.column(end)).trim().is_empty() {
            self.offer(DIRECTIVES);
            self.offer_name(Sort::Kind);
        }
    }

    /// The outline, if the text has ended and not in a comment.
    fn outline_at_end(&mut self) -> Option<&mut Outline> {
        let is_at_end = self.token.span.start == self.cursor.offset;
        self.outline.as_deref_mut().filter(|_| is_at_end)
    }
}
