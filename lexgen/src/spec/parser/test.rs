//! `%test`, whose lines are not made of the scanner's tokens.

use super::{Parsed, Parser};
use crate::spec::TestCase;
use crate::spec::scanner::{is_blank, next_token};

impl Parser<'_, '_> {
    /// Takes a `%test` and the lines below that are indented further, up to the last line end.
    pub(super) fn test(&mut self) -> Parsed<TestCase> {
        let indent = self.cursor.column(self.token.span.start);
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
        self.token = next_token(&mut self.cursor);
        TestCase::read(body)
    }
}
