//! Changing the mode, and closing a block, from a parser.

use crate::tables::Action;
use crate::{Kind, LexError, Lexer, Reason};

/// A generated token enum whose Tokens file has modes.
pub trait Modal: Kind {
    /// The generated `Mode` enum.
    type Mode: Copy + Into<u16> + 'static;

    /// Every mode, in numeric order.
    #[doc(hidden)]
    const ALL_MODES: &'static [Self::Mode];
}

/// Each change discards a peeked token, and holds from just after the last token yielded.
///
/// ```
/// # use tour::script::{Mode, TokenKind, lex};
/// let mut lexer = lex("say 1 + 1");
/// lexer.next();
/// assert_eq!(lexer.peek_kind(), Some(TokenKind::Number));
///
/// lexer.push_mode(Mode::Raw)?;
/// assert_eq!(lexer.next().map(|token| token.span()), Some(3..9));
/// lexer.pop_mode();
/// assert_eq!(lexer.mode(), Mode::Main);
/// # Ok::<(), tour::script::LexError>(())
/// ```
impl<K: Modal, S> Lexer<'_, K, S> {
    /// The mode after the last token yielded.
    pub fn mode(&self) -> K::Mode {
        K::ALL_MODES[usize::from(self.queue.mode())]
    }

    /// Enters `mode`, as `-> push` does.
    ///
    /// # Errors
    ///
    /// If [`MAX_DEPTH`](crate::MAX_DEPTH) modes are pushed already. The mode stays as it is.
    pub fn push_mode(&mut self, mode: K::Mode) -> Result<(), LexError<'static>> {
        let has_room = self.change_mode(Action::Push(mode.into()));
        if has_room { Ok(()) } else { Err(LexError::at(self.offset(), Reason::ModesTooDeep)) }
    }

    /// Leaves the current mode, if it was pushed, as `-> pop` does.
    pub fn pop_mode(&mut self) {
        self.change_mode(Action::Pop);
    }

    /// Replaces the current mode, as `-> switch` does.
    pub fn switch_mode(&mut self, mode: K::Mode) {
        self.change_mode(Action::Switch(mode.into()));
    }

    fn change_mode(&mut self, action: Action) -> bool {
        self.discard_peeked();
        self.queue.settle::<K>(&self.input).change_mode(action)
    }
}

impl<K: Kind, S> Lexer<'_, K, S> {
    /// Closes the innermost block of `%layout` or `%indent`, for a parser that has come to its end.
    /// No token is yielded for that, and peeked tokens are discarded. Tells whether one was open.
    pub fn close_block(&mut self) -> bool {
        self.discard_peeked();
        self.queue.settle::<K>(&self.input).close_block()
    }
}
