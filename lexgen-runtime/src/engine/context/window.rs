//! The frames around the top of the stack of scopes, which can be changed without a branch.

use core::hint::select_unpredictable;

use crate::tables::{Effect, Scope};

/// How many frames a window has.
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
    /// The index of the frame under the top one.
    under: usize,
    /// The top frame's, which is written to it only when the top may move.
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
        let (frames, under) = (&mut room[below..].as_chunks_mut().0[0], *len - 2 - below);
        Self { scope: frames[under + 1].scope, frames, under, below, len }
    }

    /// The scope at the top.
    #[inline(always)]
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// How many frames the stack has.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        (self.below + 2).wrapping_add(self.under)
    }

    /// Whether the top may move either way. It may in a new window.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.under < WIDTH - 2
    }

    /// Applies `effect`, for a match at `offset`. That counts only if it pushes a mode.
    #[inline(always)]
    pub fn apply(&mut self, effect: &Effect, offset: Option<usize>) {
        let frames = self.frames.get_mut(self.under..).and_then(<[_]>::first_chunk_mut);
        let [under, top, above] = frames.expect("the window has room");
        top.scope = self.scope;
        if let Some(offset) = offset {
            above.opened = offset;
        }
        self.scope = select_unpredictable(effect.rise < 0, under.scope, effect.scope(self.scope));
        self.under = self.under.wrapping_add_signed(effect.rise.into());
    }

    /// Tells the stack where its top is now.
    #[inline(always)]
    pub fn close(self) {
        let top = self.under.wrapping_add(1);
        self.frames[top].scope = self.scope;
        *self.len = self.below + top + 1;
    }
}
