//! Going back.

use crate::lazy::Lazy;
use crate::lookahead::Lookahead;
use crate::queue::Mark;
use crate::{Kind, Lexer};

/// A place in a lexer's input, with its modes, brackets, indentation and hook state there.
#[derive(Clone, Debug)]
pub struct Checkpoint<S = ()> {
    mark: Mark,
    state: S,
    /// Peeks that made calls early are kept, not made again: `if` hooks would then see those calls.
    ahead: Option<Lookahead>,
    /// The address and length of the source.
    source: (usize, usize),
}

impl<K: Kind, S: Clone> Lexer<'_, K, S> {
    /// The place after the last token yielded, to [`rewind`](Self::rewind) to.
    ///
    /// ```
    /// let mut lexer = calc::token::lex("x*i+1");
    /// let start = lexer.checkpoint();
    /// assert_eq!(lexer.by_ref().count(), 5);
    /// lexer.rewind(&start);
    /// assert_eq!(lexer.count(), 5);
    /// ```
    pub fn checkpoint(&self) -> Checkpoint<S> {
        Checkpoint {
            mark: self.queue.mark(),
            state: self.hooks.state.clone(),
            ahead: self.ahead.has_made_calls().then(|| Lookahead::clone(&self.ahead)),
            source: self.source_identity(),
        }
    }

    /// Goes back, or on, to `checkpoint`, which can be used again.
    ///
    /// # Panics
    ///
    /// If it was taken on another source.
    pub fn rewind(&mut self, checkpoint: &Checkpoint<S>) {
        assert!(checkpoint.source == self.source_identity(), "the checkpoint is of another source");
        let wants_the_same = self.queue.rewind::<K>(&self.input, &checkpoint.mark);
        self.hooks.state.clone_from(&checkpoint.state);
        self.ahead = Lazy::Initial;
        if let Some(ahead) = &checkpoint.ahead {
            Lookahead::clone_from(&mut self.ahead, ahead);
            self.queue.abandon_batch();
        }
        if !wants_the_same {
            self.discard_peeked();
        }
    }

    fn source_identity(&self) -> (usize, usize) {
        (self.input.bytes.as_ptr().addr(), self.input.bytes.len())
    }
}
