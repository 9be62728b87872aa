//! The bytes of a stream that are at hand.

use alloc::vec::Vec;

use super::StreamError;
use crate::engine::Input;
use crate::tables::Encoding;

/// The engine adds up to a block's length to an offset, so offsets stop short of the largest.
const LAST_OFFSET: usize = usize::MAX - (1 << 16);

#[derive(Clone, Default)]
pub(super) struct Backlog {
    /// The text, then room that is kept so as not to be zeroed for each read.
    bytes: Vec<u8>,
    filled: usize,
    /// The offset of the first byte.
    base: usize,
    pub is_complete: bool,
    encoding: Encoding,
}

impl Backlog {
    pub fn new(encoding: Encoding) -> Self {
        Self { encoding, ..Self::default() }
    }

    #[inline]
    pub fn input(&self) -> Input<'_> {
        let Self { base, is_complete, encoding, .. } = *self;
        Input { bytes: &self.bytes[..self.filled], base, is_complete, text: None, encoding }
    }

    /// Forgets the bytes before `offset`, if that frees as many as it moves.
    pub fn release(&mut self, offset: usize) {
        let spent = offset.saturating_sub(self.base);
        if spent >= self.filled - spent {
            self.bytes.copy_within(spent..self.filled, 0);
            self.base += spent;
            self.filled -= spent;
        }
    }

    /// Room for `length` more bytes, which are not text until [`Self::fill`].
    pub fn room(&mut self, length: usize) -> Result<&mut [u8], StreamError> {
        if self.is_complete {
            return Err(StreamError::Finished);
        } else if length > LAST_OFFSET - (self.base + self.filled) {
            return Err(StreamError::TooLong);
        }
        let end = self.filled + length;
        if end > self.bytes.capacity() {
            // Doubling would ask for twice the memory that one huge token needs.
            let growth = (end - self.bytes.len()).max(self.bytes.len() / 8);
            self.bytes.try_reserve_exact(growth).map_err(|_| StreamError::OutOfMemory)?;
        }
        self.bytes.resize(end.max(self.bytes.len()), 0);
        Ok(&mut self.bytes[self.filled..end])
    }

    pub fn fill(&mut self, length: usize) {
        self.filled += length;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_cannot_overflow() {
        let mut backlog = Backlog { base: LAST_OFFSET - 3, ..Backlog::default() };
        assert_eq!(backlog.room(4), Err(StreamError::TooLong));
        assert_eq!(backlog.room(usize::MAX), Err(StreamError::TooLong));
        assert_eq!(backlog.room(3).map(|room| room.len()), Ok(3));
        backlog.fill(3);
        assert_eq!(backlog.room(1), Err(StreamError::TooLong));
    }
}
