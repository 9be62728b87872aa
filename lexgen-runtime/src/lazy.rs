//! State that most short inputs never change, so that a lexer is cheap to make and to drop.

use core::mem::ManuallyDrop;
use core::ops::{Deref, DerefMut};

/// A type with a value to start from, which owns no memory.
pub(crate) trait Initial: Sized + 'static {
    const INITIAL: Self;
    /// `&INITIAL`, which generic code may not write.
    const SHARED: &'static Self;
}

/// Reads as [`Initial::INITIAL`], which is copied when it is first changed.
#[derive(Clone, Debug)]
// A tag of its own is quicker to test than one hidden in `T`.
#[repr(u8)]
pub(crate) enum Lazy<T: Initial> {
    Initial,
    /// Dropped by hand, so that only the test for it is inlined.
    Own(ManuallyDrop<T>),
}

impl<T: Initial> Lazy<T> {
    /// The value, if it has been changed.
    #[inline(always)]
    pub fn own(&mut self) -> Option<&mut T> {
        match self {
            Self::Initial => None,
            Self::Own(value) => Some(value),
        }
    }

    /// Makes it own the initial value, and frees what it had.
    #[cold]
    #[inline(never)]
    fn reset(&mut self) {
        match self {
            Self::Initial => *self = Self::Own(ManuallyDrop::new(T::INITIAL)),
            Self::Own(value) => **value = T::INITIAL,
        }
    }
}

impl<T: Initial> Deref for Lazy<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        match self {
            Self::Initial => T::SHARED,
            Self::Own(value) => value,
        }
    }
}

impl<T: Initial> DerefMut for Lazy<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // As a loop, this shows the compiler that the value is there, and where.
        loop {
            match self {
                Self::Own(value) => return value,
                Self::Initial => self.reset(),
            }
        }
    }
}

impl<T: Initial + PartialEq> PartialEq for Lazy<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Initial> Drop for Lazy<T> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Self::Own(_) = self {
            self.reset();
        }
    }
}
