//! A run of tokens that moves as one.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::edit::Edit;
use crate::engine::{Raw, State};
use crate::tables::Tables;

/// How many tokens a chunk is cut at. All but a text's last have at least half as many.
pub(super) const CHUNK_TOKENS: usize = 256;

/// Kept small, for an edit visits every chunk.
#[derive(Clone)]
pub(super) struct Chunk {
    /// The offset that those in `tokens` and `state` count from.
    pub start: usize,
    /// The index of its first token.
    pub first: usize,
    /// Its tokens depend on no byte at this offset or beyond.
    pub reach: usize,
    tokens: Vec<Raw>,
    /// The engine's state at `start`. The first chunk has none, as an edit may add or remove a BOM.
    state: Option<Box<State>>,
}

impl Chunk {
    pub fn new(first: usize, mut state: Option<State>) -> Self {
        let start = state.as_ref().map_or(0, |state| state.offset);
        if let Some(state) = &mut state {
            // A mode may have been opened before the start.
            state.map_offsets(|offset| offset.wrapping_sub(start));
        }
        let tokens = Vec::with_capacity(CHUNK_TOKENS);
        Self { start, first, reach: start, tokens, state: state.map(Box::new) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// Whether it has enough tokens to end: so many that its state is no more than they take.
    #[inline]
    pub fn is_full(&self) -> bool {
        let state_bytes = || self.state.as_ref().map_or(0, |state| state.heap_bytes());
        self.len() >= CHUNK_TOKENS && size_of_val(&self.tokens[..]) >= state_bytes()
    }

    /// The index after its last token.
    pub fn end(&self) -> usize {
        self.first + self.len()
    }

    #[inline]
    pub fn push(&mut self, token: Raw) {
        let (start, end) = (token.start - self.start, token.end - self.start);
        self.tokens.push(Raw { start, end, ..token });
    }

    /// Takes in the chunk after it.
    pub fn append(&mut self, next: &Self) {
        self.tokens.reserve_exact(next.len());
        next.tokens_from(0).for_each(|token| self.push(token));
        self.reach = next.reach;
    }

    /// Its tokens but the first `skipped`.
    #[inline]
    pub fn tokens_from(&self, skipped: usize) -> impl DoubleEndedIterator<Item = Raw> + Clone {
        self.tokens[skipped.min(self.len())..].iter().map(|&token| Raw {
            start: self.start + token.start,
            end: self.start + token.end,
            ..token
        })
    }

    pub fn state(&self) -> Option<State> {
        let mut state = State::clone(self.state.as_ref()?);
        state.map_offsets(|offset| offset.wrapping_add(self.start));
        Some(state)
    }

    /// Whether an engine in `state` after `edit` would go on to make this chunk's tokens again.
    pub fn follows(&self, state: &State, edit: &Edit) -> bool {
        self.state().is_some_and(|mut own| {
            own.map_offsets(|offset| edit.moved(offset));
            own == *state
        })
    }

    /// Before the chunk moves, corrects the offsets of modes that were opened ahead of `edit` and
    /// so stay where they are. Tells whether there was one.
    pub fn pin_open_modes(&mut self, edit: &Edit) -> bool {
        let (start, moved_start) = (self.start, edit.moved(self.start));
        let has_any = core::cell::Cell::new(false);
        if let Some(state) = &mut self.state {
            state.map_offsets(|offset| {
                let offset = offset.wrapping_add(start);
                has_any.set(has_any.get() || offset < edit.old_end);
                edit.moved(offset).wrapping_sub(moved_start)
            });
        }
        has_any.get()
    }

    /// The same for the errors that tell where such a mode was opened.
    pub fn pin_errors(&mut self, edit: &Edit, tables: &Tables) {
        for token in &mut self.tokens {
            let placed = Raw { start: self.start + token.start, ..*token };
            token.detail = edit.moved_token(placed, tables).detail;
        }
    }
}
