//! All of a file's tokens at once.

use alloc::vec::Vec;
use core::borrow::BorrowMut;
use core::fmt;
use core::ops::ControlFlow::{Break, Continue};

use crate::engine::Raw;
use crate::tables::{Tables, Tag};
use crate::vector::{Job, Vector};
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
pub struct TokenBuffer<K> {
    /// From `len` on, they are room for the next fill.
    entries: Vec<Entry>,
    len: usize,
    /// The tokens that no entry can hold, each with its index, in order.
    outsized: Vec<(usize, Token<K>)>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    start: u32,
    length: u16,
    /// Never an error's: that of its kind stands in.
    tag: Tag,
}

impl Entry {
    #[inline(always)]
    fn new(Raw { tag, start, end, .. }: Raw) -> Self {
        Self { start: start as u32, length: (end - start) as u16, tag }
    }
}

const _: () = assert!(size_of::<Entry>() == 8);

/// The length that sends a reader to the side list.
const OUTSIZED: u16 = u16::MAX;

impl<K: Kind> TokenBuffer<K> {
    /// A buffer with no tokens.
    pub const fn new() -> Self {
        Self { entries: Vec::new(), len: 0, outsized: Vec::new() }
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
        lexer.engine.level.run(Fill(self, lexer));
        Ok(())
    }

    /// The entry for `token`, which goes on the side list too if that cannot hold it.
    #[inline]
    fn entry(&mut self, index: usize, token: Token<K>, tables: &Tables) -> Entry {
        let entry = Entry::new(token.raw());
        if !token.is_error() && token.span().len() < OUTSIZED.into() {
            return entry;
        }
        self.outsized.push((index, token));
        Entry { length: OUTSIZED, tag: tables.kind(entry.tag), ..entry }
    }

    /// How many tokens it holds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds no token.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The kind of the token at `index`, if there is one.
    #[inline]
    pub fn kind(&self, index: usize) -> Option<K> {
        self.entries[..self.len].get(index).map(|entry| K::from_tag(entry.tag))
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
        self.token(index, self.entries[..self.len][index])
    }

    #[inline(always)]
    fn token(&self, index: usize, Entry { start, length, tag }: Entry) -> Token<K> {
        if length == OUTSIZED {
            return self.outsized[self.outsized.partition_point(|&(at, _)| at < index)].1;
        }
        Token::plain(Raw::new(tag, start as usize, start as usize + usize::from(length)))
    }

    /// The tokens, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Token<K>> + ExactSizeIterator + Clone {
        self.entries[..self.len].iter().enumerate().map(|(index, &entry)| self.token(index, entry))
    }

    /// Removes the tokens, and keeps the memory.
    pub fn clear(&mut self) {
        self.len = 0;
        self.outsized.clear();
    }

    /// Frees the memory that the tokens do not need.
    pub fn shrink_to_fit(&mut self) {
        self.entries.truncate(self.len);
        self.entries.shrink_to_fit();
        self.outsized.shrink_to_fit();
    }

    /// How many bytes it has allocated.
    pub fn allocated_bytes(&self) -> usize {
        self.entries.capacity() * size_of::<Entry>()
            + self.outsized.capacity() * size_of::<(usize, Token<K>)>()
    }
}

/// Filling as a job, since taking tokens gains from the level's other instructions too.
struct Fill<'a, 's, K, S>(&'a mut TokenBuffer<K>, &'a mut Lexer<'s, K, S>);

impl<K: Kind + Dispatch<S>, S> Job for Fill<'_, '_, K, S> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Vector) {
        let Self(buffer, lexer) = self;
        let mut len = 0;
        loop {
            len = take_into(&mut buffer.entries, len, lexer);
            if len == buffer.entries.len() {
                // Filling a slice is quicker than pushing.
                buffer.entries.resize(len + len.clamp(8, 1024), Entry::default());
                continue;
            }
            match lexer.advance() {
                Break(Some(token)) => {
                    buffer.entries[len] = buffer.entry(len, token, lexer.engine.tables)
                }
                Break(None) => break,
                Continue(()) => continue,
            }
            len += 1;
        }
        buffer.len = len;
    }
}

/// Fills `entries` from `len` on for as long as tokens come quickly, which only short and sound
/// ones do. Returns the new length.
#[inline(always)]
fn take_into<K: Kind, S>(
    entries: &mut [Entry],
    mut len: usize,
    lexer: &mut Lexer<'_, K, S>,
) -> usize {
    while let Some(entry) = entries.get_mut(len) {
        let Some(token) = lexer.engine.take::<K>(&lexer.input) else { break };
        *entry = Entry::new(token.raw());
        len += 1;
    }
    len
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
