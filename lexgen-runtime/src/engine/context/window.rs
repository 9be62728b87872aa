//! The frames around the top of the stack of scopes, which can be changed without a branch.

use core::hint::select_unpredictable;

use crate::tables::{Effect, Scope};

/// How many frames a window has. An index needs no check once it is reduced to this.
pub(super) const WIDTH: usize = 16;

/// A pushed mode or an open bracket.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub scope: Scope,
    /// For a pushed mode, the offset of the match that pushed it.
    pub opened: usize,
}

impl Frame {
    pub fn is_pushed_mode(&self) -> bool {
        self.scope.has(Scope::NO_BRACKET) && self.scope.depth() > 0
    }
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        self.scope == other.scope && (self.opened == other.opened || !self.is_pushed_mode())
    }
}

pub(crate) struct Window<'a> {
    frames: &'a mut [Frame; WIDTH],
    top: usize,
    scope: Scope,
    /// How many frames lie below the window, and the stack's count of all that it has.
    below: usize,
    len: &'a mut usize,
}

impl<'a> Window<'a> {
    /// One on the `len` frames in `room`, which has space for [`WIDTH`] frames at least, and for
    /// half as many after them.
    #[inline(always)]
    pub(super) fn new(room: &'a mut [Frame], len: &'a mut usize) -> Self {
        let below = len.saturating_sub(WIDTH / 2);
        let (frames, top) = (&mut room[below..].as_chunks_mut().0[0], *len - 1 - below);
        Self { scope: frames[top % WIDTH].scope, frames, top, below, len }
    }

    /// The scope at the top.
    #[inline(always)]
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// Whether the top may move either way. It may in a new window.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        (1..WIDTH - 1).contains(&self.top)
    }

    /// Applies `effect`, for a match at `offset`. That counts only if it pushes a mode.
    #[inline(always)]
    pub fn apply(&mut self, effect: &Effect, offset: Option<usize>) {
        if let Some(offset) = offset {
            self.frames[(self.top + 1) % WIDTH].opened = offset;
        }
        let below = self.frames[self.top.wrapping_sub(1) % WIDTH].scope;
        self.scope = select_unpredictable(effect.rise < 0, below, effect.scope(self.scope));
        self.top = self.top.wrapping_add_signed(effect.rise.into());
        self.frames[self.top % WIDTH].scope = self.scope;
    }

    /// Tells the stack where its top is now.
    #[inline(always)]
    pub fn close(self) {
        *self.len = self.below + self.top + 1;
    }
}
