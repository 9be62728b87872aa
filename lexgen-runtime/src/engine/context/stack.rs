//! A stack that allocates only when it is deep, so that saving a lexer's state is cheap.

use alloc::vec::Vec;

#[derive(Clone, Debug)]
pub(crate) struct Stack<T, const N: usize> {
    /// The items, while they fit. Those from `len` on mean nothing.
    pub near: [T; N],
    pub len: usize,
    /// All of the items, while there are more than `N`.
    far: Vec<T>,
}

impl<T: Copy, const N: usize> Stack<T, N> {
    pub const fn new(filler: T) -> Self {
        Self { near: [filler; N], len: 0, far: Vec::new() }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        self.near.get(..self.len).unwrap_or(&self.far)
    }

    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        self.near.get_mut(..self.len).unwrap_or(&mut self.far)
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        match self.near.get_mut(self.len) {
            Some(place) => *place = item,
            None => self.push_far(item),
        }
        self.len += 1;
    }

    #[cold]
    fn push_far(&mut self, item: T) {
        if self.far.is_empty() {
            self.far.extend(self.near);
        }
        self.far.push(item);
    }

    #[inline(always)]
    pub fn last(&self) -> Option<T> {
        self.as_slice().last().copied()
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let last = self.last()?;
        self.truncate(self.len - 1);
        Some(last)
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        if self.len > N {
            self.truncate_far(len);
        }
        self.len = len;
    }

    #[cold]
    fn truncate_far(&mut self, len: usize) {
        self.far.truncate(len);
        if let Some(near) = self.near.get_mut(..len) {
            near.copy_from_slice(&self.far);
            self.far.clear();
        }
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
        self.truncate(kept);
    }

    /// What a copy would allocate.
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.far[..])
    }
}

impl<T: Copy + PartialEq, const N: usize> PartialEq for Stack<T, N> {
    fn eq(&self, other: &Self) -> bool {
        self.as_slice() == other.as_slice()
    }
}
