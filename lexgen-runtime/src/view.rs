//! The lexer's own view of its source, for a parser that takes some text itself.

use crate::{Kind, LexError, Lexer, Reason};

impl<'s, K: Kind, S> Lexer<'s, K, S> {
    /// All of the text, which spans index.
    ///
    /// # Panics
    ///
    /// If the lexer is from `lex_bytes`, whatever the bytes are. Use
    /// [`source_bytes`](Self::source_bytes) with one.
    #[inline]
    #[track_caller]
    pub fn source(&self) -> &'s str {
        self.input
            .text
            .expect("a lexer from `lex_bytes` has `source_bytes` and `remainder_bytes` instead")
    }

    /// The text after the last token yielded. A peek does not change it.
    ///
    /// # Panics
    ///
    /// As [`source`](Self::source) does.
    #[track_caller]
    pub fn remainder(&self) -> &'s str {
        &self.source()[self.offset()..]
    }

    /// [`source`](Self::source) as bytes.
    #[inline]
    pub fn source_bytes(&self) -> &'s [u8] {
        self.input.bytes
    }

    /// [`remainder`](Self::remainder) as bytes.
    pub fn remainder_bytes(&self) -> &'s [u8] {
        self.input.rest(self.offset())
    }

    /// Starts, or goes on, at this offset in the source. Modes, brackets, blocks and the previous
    /// token stay as they are, and peeked tokens are discarded.
    ///
    /// ```
    /// let mut lexer = calc::token::lex("a $$ b");
    /// lexer.next();
    /// assert_eq!(lexer.remainder(), " $$ b");
    /// lexer.seek(lexer.offset() + 3)?;
    /// assert_eq!(lexer.next().unwrap().span(), 5..6);
    /// # Ok::<(), calc::token::LexError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the offset is past the end, or inside a character of a string. Nothing changes then.
    pub fn seek(&mut self, offset: usize) -> Result<(), LexError<'static>> {
        if !self.input.text.map_or(offset <= self.input.end(), |it| it.is_char_boundary(offset)) {
            return Err(LexError::at(self.offset(), Reason::BadOffset));
        }
        self.discard_peeked();
        self.queue.settle::<K>(&self.input).seek(&self.input, offset);
        Ok(())
    }
}
