//! Classifying and searching, for any level that has a byte shuffle.

use super::super::portable::Portable;
use super::super::{Masks, Vector};
use crate::tables::{ByteSet, Classes};

/// Entry `H` is the bit that stands for the bytes `0xH_` in a [`ByteSet`].
pub const ROW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

/// Set tests on 32 bytes at once. Holding a value proves that the CPU has the instructions.
pub trait Shuffle: Copy {
    /// Which of `bytes` are outside `set`, and which are not ASCII.
    fn test(self, bytes: &[u8; 32], set: &ByteSet) -> (u32, u32);
}

impl<S: Shuffle> Vector for S {
    #[inline(always)]
    fn classify(self, window: &[u8; 64], classes: &Classes) -> Masks {
        let halves = window.as_chunks::<32>().0;
        let mut masks = Masks { classes: [0; 8], not_ascii: 0 };
        for (mask, set) in masks.classes.iter_mut().zip(&classes.sets) {
            let (low, high) = (self.test(&halves[0], set), self.test(&halves[1], set));
            *mask = !(u64::from(low.0) | u64::from(high.0) << 32);
            masks.not_ascii = u64::from(low.1) | u64::from(high.1) << 32;
        }
        masks
    }

    #[inline(always)]
    fn find(self, text: &[u8], exits: &ByteSet, ascii_only: bool) -> usize {
        let unicode_exits = if ascii_only { u32::MAX } else { 0 };
        let mut at = 0;
        // Two vectors a step: most bodies end within 64 bytes, so this branch is well predicted.
        while let Some(step) = text[at..].first_chunk::<64>() {
            let halves = step.as_chunks::<32>().0;
            let (low, high) = (self.test(&halves[0], exits), self.test(&halves[1], exits));
            let (low, high) = (!low.0 | low.1 & unicode_exits, !high.0 | high.1 & unicode_exits);
            let found = u64::from(low) | u64::from(high) << 32;
            if found != 0 {
                return at + found.trailing_zeros() as usize;
            }
            at += 64;
        }
        at + Portable.find(&text[at..], exits, ascii_only)
    }
}
