//! `%test`, whose lines are not made of the scanner's tokens.

use super::{Parsed, Parser};
use crate::diagnostics::Span;
use crate::spec::TestCase;
use crate::spec::outline::{Class, Sort};
use crate::spec::scanner::{is_blank, next_token};

impl Parser<'_, '_> {
    /// Takes a `%test` and the lines below that are indented further, up to the last line end.
    pub(super) fn test(&mut self) -> Parsed<TestCase> {
        let indent = self.cursor.column(self.token.span.start);
        self.note_token();
        let body = self.cursor;
        loop {
            self.cursor.take_while(|c| c != '\n');
            let mut below = self.cursor;
            let is_deeper = below.eat("\n") && below.take_while(is_blank).len() > indent;
            if !is_deeper || matches!(below.peek(), None | Some('\n' | '%')) {
                break;
            }
            self.cursor = below;
        }
        let body = body.up_to(self.cursor.offset);
        let mut unread = self.cursor.span_from(body.offset);
        self.token = next_token(&mut self.cursor);
        let test = TestCase::read(body, &mut |span, label| {
            self.note_gap(Span { end: span.start, ..unread });
            self.note_text(span, Class::Literal);
            let kind = label.trim_end_matches(['?', '!']);
            if !kind.is_empty() {
                let span = Span { end: span.start + kind.len(), ..span };
                self.note_name(kind, span, Sort::Kind, false);
            }
            unread.start = span.end;
        });
        self.note_gap(unread);
        if test.is_ok() && self.cursor.text_of(unread).trim().is_empty() {
            self.offer_name(Sort::Kind);
        }
        test
    }

    /// Notes what a test has besides its strings and tokens: comments, and all that follows a fault.
    fn note_gap(&mut self, gap: Span) {
        let mut start = gap.start;
        for line in self.cursor.text_of(gap).split('\n') {
            let (end, text) = (start + line.len(), line.trim_start());
            let class = if text.starts_with('#') { Class::Comment } else { Class::Literal };
            self.note_text(Span { start: end - text.len(), end, ..gap }, class);
            start = end + 1;
        }
    }
}
