//! State that most short inputs never change, so that a lexer is cheap to make and to drop.

use core::ops::{Deref, DerefMut};

/// A type with a value to start from.
pub(crate) trait Initial: Clone + 'static {
    const INITIAL: &'static Self;
}

/// Reads as [`Initial::INITIAL`], which is copied when it is first changed.
#[derive(Clone, Debug)]
pub(crate) struct Lazy<T>(pub Option<T>);

impl<T: Initial> Deref for Lazy<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.0.as_ref().unwrap_or(T::INITIAL)
    }
}

impl<T: Initial> DerefMut for Lazy<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        #[cold]
        #[inline(never)]
        fn fill<T: Initial>(empty: &mut Option<T>) {
            *empty = Some(T::INITIAL.clone());
        }
        // As a loop, it shows the compiler that the value is there, and where.
        loop {
            match self.0 {
                Some(ref mut value) => return value,
                None => fill(&mut self.0),
            }
        }
    }
}
