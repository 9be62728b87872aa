//! The place after the last token yielded: what the lexer is like there, and going back to it.

use super::{Lease, NEAR, Progress, Queue};
use crate::Kind;
use crate::engine::{Input, Ready, State};

/// The place after some token.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    anchor: State,
    /// How many tokens lead from `anchor` to here, and the last of them.
    count: usize,
    last: Ready,
    with_hidden: bool,
}

impl Queue<'_> {
    /// The state from which the tokens to come may be made again.
    pub fn anchor(&self) -> &State {
        if self.has_batch() { &self.anchor } else { self.engine.state() }
    }

    fn has_batch(&self) -> bool {
        matches!(self.progress, Progress::Stopped(_) | Progress::Astray)
    }

    fn last(&self) -> Option<&Ready> {
        let index = self.taken.checked_sub(1).filter(|_| self.has_batch())?;
        Some(self.token(index))
    }

    /// The offset after the last token yielded.
    pub fn offset(&self) -> usize {
        let in_batch = || self.last().map(|last| last.token.end);
        self.direct_offset().or_else(in_batch).unwrap_or(self.anchor().offset)
    }

    /// The offset before which no token is still to start.
    pub fn settled(&self) -> usize {
        match (self.get(0), self.progress) {
            (Some(next), _) => next.token.start,
            (None, Progress::Astray | Progress::Direct { .. }) => self.offset(),
            (None, _) => self.engine.state().settled(),
        }
    }

    /// The mode after the last token yielded.
    pub fn mode(&self) -> u16 {
        self.last().map_or_else(|| self.anchor().scope(), |last| last.scope).mode()
    }

    pub fn mark(&self) -> Mark {
        let mut anchor = self.anchor().clone();
        anchor.offset = self.direct_offset().unwrap_or(anchor.offset);
        Mark {
            anchor,
            count: self.last().map_or(0, |_| self.passed + self.taken),
            last: self.last().copied().unwrap_or(Ready::NONE),
            with_hidden: self.engine.yields_hidden(),
        }
    }

    /// Goes back, or on, to `mark`. Tells whether the same tokens are wanted as were there.
    pub fn rewind<K: Kind>(&mut self, input: &Input, mark: &Mark) -> bool {
        self.leave_list();
        let first = self.passed + usize::from(self.passed > 0);
        let is_in_batch =
            self.has_batch() && (first..=self.passed + self.len).contains(&mark.count);
        if mark.with_hidden != self.engine.yields_hidden() {
            // The count is of other tokens.
            let mut other = Self::new(self.engine.tables);
            if mark.with_hidden {
                other.yield_hidden::<K>(input);
            }
            other.rewind::<K>(input, mark);
            self.jump(other.settle::<K>(input).state());
            self.engine.work.steps += other.engine.work().steps;
            return false;
        } else if is_in_batch && mark.anchor == self.anchor {
            self.taken = mark.count - self.passed;
        } else {
            self.anchor.clone_from(&mark.anchor);
            self.tokens_mut()[0] = mark.last;
            (self.taken, self.len) = (mark.count.min(1), mark.count.min(1));
            (self.passed, self.progress) = (mark.count - self.taken, Progress::Astray);
        }
        true
    }
}

/// A copy allocates nothing. It takes the last token yielded and the next few, so that
/// `lexer.clone().next()` is cheap.
impl Clone for Queue<'_> {
    fn clone(&self) -> Self {
        let (engine, anchor) = (self.engine.clone(), self.anchor.clone());
        let mut copy =
            Self { far: Lease(None), engine, anchor, limit: self.limit.min(NEAR), ..*self };
        if let Some(offset) = self.direct_offset() {
            copy.go_on_from(offset);
        } else if let Some(far) = &self.far.0 {
            let first = self.taken.saturating_sub(1);
            let kept = &far.tokens[first..self.len.min(first + NEAR)];
            copy.near[..kept.len()].copy_from_slice(kept);
            (copy.taken, copy.len, copy.passed) =
                (self.taken - first, kept.len(), self.passed + first);
            if first + kept.len() < self.len {
                copy.progress = Progress::Astray;
            }
        }
        copy
    }
}
