//! A stack that allocates only when it is deep, so that saving a lexer's state is cheap.

use alloc::vec::Vec;

#[derive(Clone, Debug)]
pub(crate) struct Stack<T, const N: usize> {
    /// The first items. Those from `len` on mean nothing.
    pub near: [T; N],
    pub len: usize,
    far: Vec<T>,
}

impl<T: Copy, const N: usize> Stack<T, N> {
    pub const fn new(filler: T) -> Self {
        Self { near: [filler; N], len: 0, far: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        match self.near.get_mut(self.len) {
            Some(place) => *place = item,
            None => self.far.push(item),
        }
        self.len += 1;
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        if index < N { self.near[index] } else { self.far[index - N] }
    }

    #[inline(always)]
    pub fn last(&self) -> Option<T> {
        Some(self.get(self.len.checked_sub(1)?))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let last = self.last()?;
        self.truncate(self.len - 1);
        Some(last)
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
        self.far.truncate(len.saturating_sub(N));
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.near.iter_mut().chain(&mut self.far).take(self.len)
    }
}

impl<T: PartialEq, const N: usize> PartialEq for Stack<T, N> {
    fn eq(&self, other: &Self) -> bool {
        self.near[..self.len.min(N)] == other.near[..other.len.min(N)] && self.far == other.far
    }
}
