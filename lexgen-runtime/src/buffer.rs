//! All of a file's tokens at once.

use alloc::vec::Vec;
use core::borrow::BorrowMut;
use core::fmt;
use core::ops::Range;

use crate::engine::Raw;
use crate::tables::{Tag, tag};
use crate::{Dispatch, Kind, Lexer, Token};

/// The tokens of a source, in 8 bytes each. Errors and tokens of 64 KiB or more take extra room.
///
/// ```
/// use calc::token::{TokenBuffer, TokenKind, lex};
///
/// let mut tokens = TokenBuffer::new();
/// for source in ["x*i+1", "(y)/2"] {
///     tokens.fill(lex(source))?;
///     assert_eq!(tokens.len(), 5);
///     assert_eq!(tokens.kind(4), Some(TokenKind::Number));
///     assert_eq!(tokens.at(4).span(), 4..5);
/// }
/// # Ok::<(), lexgen_runtime::SourceTooLong>(())
/// ```
#[derive(Clone)]
pub struct TokenBuffer<K: Kind> {
    entries: Vec<Entry>,
    /// The tokens that no entry can hold, each with its index, in order.
    outsized: Vec<(usize, Token<K>)>,
}

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    length: u16,
    tag: Tag,
}

const _: () = assert!(size_of::<Entry>() == 8);

/// The length that sends a reader to the side list.
const OUTSIZED: u16 = u16::MAX;

impl<K: Kind> TokenBuffer<K> {
    /// A buffer with no tokens.
    pub const fn new() -> Self {
        Self { entries: Vec::new(), outsized: Vec::new() }
    }

    /// Replaces the tokens with those that `lexer` has left, reusing the memory. Pass `&mut lexer`
    /// to keep it, and so its hooks' state.
    ///
    /// # Errors
    ///
    /// If the source is 4 GiB or longer. The buffer is then empty.
    pub fn fill<'s, S>(
        &mut self,
        mut lexer: impl BorrowMut<Lexer<'s, K, S>>,
    ) -> Result<(), SourceTooLong>
    where
        K: Dispatch<S>,
    {
        let lexer: &mut Lexer<'s, K, S> = lexer.borrow_mut();
        self.clear();
        let length = lexer.input.end();
        u32::try_from(length).map_err(|_| SourceTooLong { length })?;
        for token in lexer {
            let (tag, Range { start, end }) = (token.tag, token.span());
            let fits = tag::is_kind(tag) && end - start < OUTSIZED.into();
            let entry = Entry { start: start as u32, length: (end - start) as u16, tag };
            let entry = if fits { entry } else { self.set_aside(token) };
            self.entries.push(entry);
        }
        Ok(())
    }

    /// The entry that stands for the next token, which no entry can hold.
    #[cold]
    fn set_aside(&mut self, token: Token<K>) -> Entry {
        self.outsized.push((self.len(), token));
        Entry { start: 0, length: OUTSIZED, tag: 0 }
    }

    /// How many tokens it holds.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it holds no token.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The kind of the token at `index`, if there is one.
    #[inline]
    pub fn kind(&self, index: usize) -> Option<K> {
        self.get(index).map(|token| token.kind)
    }

    /// The token at `index`, if there is one.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Token<K>> {
        (index < self.len()).then(|| self.at(index))
    }

    /// The token at `index`.
    ///
    /// # Panics
    ///
    /// If there is none.
    #[inline]
    #[track_caller]
    pub fn at(&self, index: usize) -> Token<K> {
        self.token(index, self.entries[index])
    }

    #[inline(always)]
    fn token(&self, index: usize, Entry { start, length, tag }: Entry) -> Token<K> {
        if length == OUTSIZED {
            return self.outsized[self.outsized.partition_point(|&(at, _)| at < index)].1;
        }
        let span = start as usize..start as usize + usize::from(length);
        Token::new(Raw::new(tag, tag & !tag::HIDDEN, span))
    }

    /// The tokens, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Token<K>> + ExactSizeIterator + Clone {
        self.entries.iter().enumerate().map(|(index, &entry)| self.token(index, entry))
    }

    /// Removes the tokens, and keeps the memory.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.outsized.clear();
    }

    /// Frees the memory that the tokens do not need.
    pub fn shrink_to_fit(&mut self) {
        self.entries.shrink_to_fit();
        self.outsized.shrink_to_fit();
    }

    /// How many bytes it has allocated.
    pub fn allocated_bytes(&self) -> usize {
        self.entries.capacity() * size_of::<Entry>()
            + self.outsized.capacity() * size_of::<(usize, Token<K>)>()
    }
}

impl<K: Kind> Default for TokenBuffer<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Kind + fmt::Debug> fmt::Debug for TokenBuffer<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// A source has offsets that a [`TokenBuffer`] cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceTooLong {
    length: usize,
}

impl fmt::Display for SourceTooLong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (length, limit) = (self.length, u32::MAX);
        write!(f, "the source has {length} bytes, but a token buffer reaches only {limit}")
    }
}

impl core::error::Error for SourceTooLong {}
