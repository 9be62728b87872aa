//! Keeps a text's tokens up to date as it is edited.
//!
//! Tokens lie in chunks. An edit is scanned from the first chunk that read any of the old bytes,
//! up to the first later one that the engine reaches in the state that it had there before. The
//! chunks after that only move.

mod chunk;
mod edit;
mod stretch;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use crate::engine::Raw;
use crate::tables::Tables;
use crate::{Kind, Token};
use chunk::Chunk;
use edit::Edit;
pub use edit::EditError;
use stretch::Stretch;

/// The tokens of a text that is being edited. It does not keep the text.
///
/// A Tokens file with hooks has none, since their state cannot be taken back.
///
/// ```
/// # use calc::token::{TokenKind, relexer};
/// let mut text = String::from("a + b * c");
/// let mut tokens = relexer(&text);
///
/// text.replace_range(4..5, "(b - 1)");
/// let change = tokens.edit(4..5, &text)?;
/// assert_eq!((change.old, change.new), (2..3, 2..7));
/// assert_eq!(tokens.get(2).unwrap().kind, TokenKind::Lpar);
/// assert_eq!(tokens.get(8).unwrap().span(), 14..15);
/// # Ok::<(), lexgen_runtime::EditError>(())
/// ```
#[derive(Clone)]
pub struct Relexer<'t, K> {
    tables: &'t Tables<'t>,
    with_hidden: bool,
    text_length: usize,
    /// Never empty.
    chunks: Vec<Chunk>,
    steps: u64,
    kind: PhantomData<K>,
}

impl<K: Kind> fmt::Debug for Relexer<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Relexer").field("len", &self.len()).finish_non_exhaustive()
    }
}

/// What an edit did to the tokens. Those before it are as they were, and those after it have moved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Change {
    /// The indices, before the edit, of the tokens that are gone.
    pub old: Range<usize>,
    /// The indices of the tokens in their place. It starts where `old` does.
    pub new: Range<usize>,
    /// The bytes of the new text that were lexed again.
    pub scanned: Range<usize>,
}

impl<'t, K: Kind> Relexer<'t, K> {
    #[doc(hidden)]
    pub fn new(tables: &'t Tables<'t>, text: &str, with_hidden: bool) -> Self {
        let mut scan = Stretch::new(tables, text, with_hidden, None);
        scan.run_to::<K>(usize::MAX);
        let (steps, chunks) = (scan.engine.work().steps, scan.into_chunks());
        Self { tables, with_hidden, text_length: text.len(), chunks, steps, kind: PhantomData }
    }

    /// How many tokens there are.
    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, Chunk::end)
    }

    /// Whether there is no token.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The token with this index.
    pub fn get(&self, index: usize) -> Option<Token<K>> {
        self.iter_from(index).next()
    }

    /// Every token, in order.
    pub fn iter(&self) -> impl Iterator<Item = Token<K>> + Clone {
        self.iter_from(0)
    }

    /// The tokens from this index on.
    pub fn iter_from(&self, index: usize) -> impl Iterator<Item = Token<K>> + Clone {
        let chunks = &self.chunks[self.chunks.partition_point(|chunk| chunk.end() <= index)..];
        chunks
            .iter()
            .flat_map(move |chunk| chunk.tokens_from(index.saturating_sub(chunk.first)))
            .map(Token::new)
    }

    /// The index of the first token that ends after `offset`, or else [`len`](Self::len).
    ///
    /// ```
    /// # use calc::token::relexer;
    /// let tokens = relexer("left + right");
    /// assert_eq!([2, 4, 9, 12].map(|offset| tokens.index_at(offset)), [0, 1, 2, 3]);
    /// ```
    pub fn index_at(&self, offset: usize) -> usize {
        let chunk = &self.chunks[self.chunks.partition_point(|chunk| chunk.start <= offset) - 1];
        chunk.first + chunk.tokens_from(0).take_while(|token| token.end <= offset).count()
    }

    /// How many chunks the tokens lie in.
    #[doc(hidden)]
    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// As [`Work::steps`](crate::Work::steps).
    #[doc(hidden)]
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Updates the tokens after the bytes `replaced` of the old text gave way to others. `text` is
    /// the whole new text, and must be the same as the old one outside the edit.
    ///
    /// # Errors
    ///
    /// If `replaced` does not fit the two texts.
    pub fn edit(&mut self, replaced: Range<usize>, text: &str) -> Result<Change, EditError> {
        let edit = Edit::new(replaced, self.text_length, text)?;
        // The last chunk reaches past the end, so there is always one.
        let first = self.chunks.iter().take_while(|chunk| chunk.reach <= edit.start).count();
        let mut scan = Stretch::new(self.tables, text, self.with_hidden, Some(&self.chunks[first]));
        let kept = self.rejoin(&mut scan, &edit);
        let scanned = self.chunks[first].start..scan.engine.state().offset;
        self.steps += scan.engine.work().steps;
        let fresh = scan.into_chunks();

        let stale = &self.chunks[first..kept];
        let (old_all, new_all) = (indices(stale), indices(&fresh));
        let (before, after) = self.unchanged(stale, &fresh, &edit);
        self.move_chunks(kept, &edit, new_all.end.wrapping_sub(old_all.end));
        self.chunks.splice(first..kept, fresh);
        self.text_length = text.len();
        let [old, new] = [old_all, new_all].map(|all| all.start + before..all.end - after);
        Ok(Change { old, new, scanned })
    }

    /// Scans until the old chunks hold again, and returns the index of the first that does.
    fn rejoin(&self, scan: &mut Stretch, edit: &Edit) -> usize {
        // A chunk also depends on the byte before it, which tells whether it starts a line.
        let mut index = self.chunks.partition_point(|chunk| chunk.start <= edit.old_end);
        let start_of = |index| {
            self.chunks.get(index).map_or(usize::MAX, |chunk: &Chunk| edit.moved(chunk.start))
        };
        while let Some(offset) = scan.run_to::<K>(start_of(index)) {
            while start_of(index) < offset {
                index += 1;
            }
            if start_of(index) == offset
                && scan.may_stop()
                && self.chunks[index].follows(&scan.engine.snapshot(), edit)
            {
                return index;
            }
        }
        self.chunks.len()
    }

    /// How many tokens at the start and at the end are the same in both, text included.
    fn unchanged(&self, stale: &[Chunk], fresh: &[Chunk], edit: &Edit) -> (usize, usize) {
        let is_empty = edit.start == edit.old_end && edit.start == edit.new_end;
        let before = (tokens(stale).zip(tokens(fresh)))
            .take_while(|(old, new)| old == new && (old.end <= edit.start || is_empty))
            .count();
        let after = (tokens(stale).rev().zip(tokens(fresh).rev()))
            .take(indices(stale).len().min(indices(fresh).len()) - before)
            .take_while(|&(old, new)| {
                old.start >= edit.old_end && edit.moved_token(old, self.tables) == new
            })
            .count();
        (before, after)
    }

    /// Moves the chunks from `first` on by `edit`, and by `added` tokens, which may have wrapped.
    fn move_chunks(&mut self, first: usize, edit: &Edit, added: usize) {
        let chunks = &mut self.chunks[first..];
        if chunks.iter_mut().all(|chunk| chunk.pin_open_modes(edit))
            && let Some(last) = chunks.last_mut()
        {
            last.pin_errors(edit, self.tables);
        }
        let grown = edit.new_end.wrapping_sub(edit.old_end);
        for chunk in chunks {
            chunk.start = chunk.start.wrapping_add(grown);
            chunk.reach = chunk.reach.wrapping_add(grown);
            chunk.first = chunk.first.wrapping_add(added);
        }
    }
}

fn tokens(chunks: &[Chunk]) -> impl DoubleEndedIterator<Item = Raw> {
    chunks.iter().flat_map(|chunk| chunk.tokens_from(0))
}

/// The indices of the tokens in `chunks`, of which there is at least one.
fn indices(chunks: &[Chunk]) -> Range<usize> {
    chunks[0].first..chunks[chunks.len() - 1].end()
}
