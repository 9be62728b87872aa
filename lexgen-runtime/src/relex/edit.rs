//! An edit to a text, checked, and what it does to offsets.

use core::fmt;
use core::ops::Range;

use crate::Reason;
use crate::engine::Raw;
use crate::tables::Tables;

/// Why [`Relexer::edit`](super::Relexer::edit) refused an edit. The tokens are as they were.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditError {
    /// The range is reversed, or ends past the old text.
    BadRange {
        /// The range that was given.
        range: Range<usize>,
        /// The length of the old text.
        length: usize,
    },
    /// The new text is shorter than the old text outside the range.
    TextTooShort {
        /// The length of the new text.
        length: usize,
        /// How many bytes the edit leaves alone.
        kept: usize,
    },
    /// The edit starts or ends inside a character, at this offset of the new text.
    InsideCharacter(usize),
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadRange { range, length } => {
                write!(f, "the edit's range {range:?} is not within the old text's {length} bytes")
            }
            Self::TextTooShort { length, kept } => {
                write!(f, "the new text has {length} bytes, but the edit leaves {kept} in place")
            }
            Self::InsideCharacter(offset) => {
                write!(f, "the edit cuts a character at byte {offset} of the new text")
            }
        }
    }
}

impl core::error::Error for EditError {}

/// The bytes `start..old_end` have become `start..new_end`.
#[derive(Clone, Copy)]
pub(super) struct Edit {
    pub start: usize,
    pub old_end: usize,
    pub new_end: usize,
}

impl Edit {
    pub fn new(range: Range<usize>, old_length: usize, text: &str) -> Result<Self, EditError> {
        if range.start > range.end || range.end > old_length {
            return Err(EditError::BadRange { range, length: old_length });
        }
        let (length, kept) = (text.len(), old_length - range.len());
        let inserted = length.checked_sub(kept).ok_or(EditError::TextTooShort { length, kept })?;
        let edit = Self { start: range.start, old_end: range.end, new_end: range.start + inserted };
        let cut = [edit.start, edit.new_end].into_iter().find(|&at| !text.is_char_boundary(at));
        cut.map_or(Ok(edit), |offset| Err(EditError::InsideCharacter(offset)))
    }

    /// Where an offset of the old text lies in the new.
    #[inline]
    pub fn moved(&self, offset: usize) -> usize {
        if offset < self.old_end { offset } else { offset - self.old_end + self.new_end }
    }

    /// An old token that lies after the edit, as it is in the new text.
    pub fn moved_token(&self, token: Raw, tables: &Tables) -> Raw {
        let mut moved = Raw { start: self.moved(token.start), end: self.moved(token.end), ..token };
        if let Some((_, Reason::UnclosedMode(_))) = tables.fault(token.tag) {
            let opened = self.moved(token.start - token.detail as usize);
            moved.detail = u32::try_from(moved.start.wrapping_sub(opened)).unwrap_or(u32::MAX);
        }
        moved
    }
}
