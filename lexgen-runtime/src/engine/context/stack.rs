//! A stack that allocates only when it is deep, so that saving a lexer's state is cheap.

use alloc::vec::Vec;

#[derive(Debug)]
pub(crate) struct Stack<T, const N: usize> {
    pub len: usize,
    /// The room for the items, unless they have outgrown it.
    near: [T; N],
    /// The room from then on.
    far: Vec<T>,
}

impl<T: Copy, const N: usize> Stack<T, N> {
    /// A stack of `len` copies of `filler`.
    pub const fn new(filler: T, len: usize) -> Self {
        Self { len, near: [filler; N], far: Vec::new() }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        if self.far.is_empty() { &self.near[..self.len] } else { &self.far[..self.len] }
    }

    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        let len = self.len;
        &mut self.room(0).0[..len]
    }

    /// The items, then room for at least `spare` more; and how many there are.
    #[inline(always)]
    pub fn room(&mut self, spare: usize) -> (&mut [T], &mut usize) {
        if self.len + spare > self.far.len().max(N) {
            self.grow(spare);
        }
        (if self.far.is_empty() { &mut self.near } else { &mut self.far }, &mut self.len)
    }

    #[cold]
    fn grow(&mut self, spare: usize) {
        if self.far.is_empty() {
            self.far.extend(self.near);
        }
        self.far.resize(2 * self.len + spare, self.near[0]);
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        let (room, len) = self.room(1);
        room[*len] = item;
        *len += 1;
    }

    #[inline(always)]
    pub fn last(&self) -> Option<T> {
        self.as_slice().last().copied()
    }

    /// Keeps the items that `keep` accepts, as it leaves them.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let (items, mut kept) = (self.as_mut_slice(), 0);
        for index in 0..items.len() {
            if keep(&mut items[index]) {
                items[kept] = items[index];
                kept += 1;
            }
        }
        self.len = kept;
    }

    /// What a copy would allocate.
    pub fn heap_bytes(&self) -> usize {
        if self.len > N { size_of_val(self.as_slice()) } else { 0 }
    }
}

/// A copy has no more room than it needs.
impl<T: Copy, const N: usize> Clone for Stack<T, N> {
    #[inline]
    fn clone(&self) -> Self {
        let near = self.far.first_chunk().unwrap_or(&self.near);
        let far = if self.len > N { self.as_slice().to_vec() } else { Vec::new() };
        Self { len: self.len, near: *near, far }
    }
}

impl<T: Copy + PartialEq, const N: usize> PartialEq for Stack<T, N> {
    fn eq(&self, other: &Self) -> bool {
        self.as_slice() == other.as_slice()
    }
}
