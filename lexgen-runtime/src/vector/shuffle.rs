//! Classifying and searching, for any level that has a byte shuffle.

use super::super::portable::Portable;
use super::super::{Masks, Vector};
use crate::tables::{ByteSet, Planes};

/// Entry `H` is the bit that stands for the bytes `0xH_` in a [`ByteSet`]. A byte that is not ASCII
/// must fetch an empty column, so that any bit serves for it.
pub const ROW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 1, 1, 1, 1, 1, 1, 1];

/// Fewer bytes than this are quicker to test one by one than to copy.
const SHORT: usize = 6;

/// Set tests on 32 bytes at once. Holding a value proves that the CPU has the instructions.
pub trait Shuffle: Copy {
    /// Which of `bytes` are in `set`, and which are not ASCII.
    fn test(self, bytes: &[u8; 32], set: &ByteSet) -> (u32, u32);

    /// [`Vector::prefix_xor`], for a level that can do better.
    #[inline(always)]
    fn parities(self, bits: u64) -> u64 {
        Portable.prefix_xor(bits)
    }

    /// Which bytes of `window` are in `exits`, or are not ASCII and in the mask `unicode_exits`.
    #[inline(always)]
    fn leavers(self, window: &[u8; 64], exits: &ByteSet, unicode_exits: u64) -> u64 {
        let (members, not_ascii) = self.test_window(window, exits);
        members | not_ascii & unicode_exits
    }

    /// [`Shuffle::test`] on a whole window.
    #[inline(always)]
    fn test_window(self, window: &[u8; 64], set: &ByteSet) -> (u64, u64) {
        let halves = window.as_chunks::<32>().0;
        let (low, high) = (self.test(&halves[0], set), self.test(&halves[1], set));
        (u64::from(low.0) | u64::from(high.0) << 32, u64::from(low.1) | u64::from(high.1) << 32)
    }
}

impl<S: Shuffle> Vector for S {
    #[inline(always)]
    fn classify<const N: usize>(
        self,
        window: &[u8; 64],
        planes: &Planes,
        first: usize,
    ) -> Masks<N> {
        let mut masks = Masks { planes: [0; N], not_ascii: 0 };
        for (index, set) in planes.sets[first..][..N].iter().enumerate() {
            (masks.planes[index], masks.not_ascii) = self.test_window(window, set);
        }
        masks
    }

    #[inline(always)]
    fn prefix_xor(self, bits: u64) -> u64 {
        self.parities(bits)
    }

    #[inline(always)]
    fn find(self, text: &[u8], exits: &ByteSet, ascii_only: bool) -> usize {
        let unicode_exits = if ascii_only { u64::MAX } else { 0 };
        let mut at = 0;
        // Two vectors a step: most bodies end within 64 bytes, so this branch is well predicted.
        while let Some(step) = text[at..].first_chunk::<64>() {
            let found = self.leavers(step, exits, unicode_exits);
            if found != 0 {
                return at + found.trailing_zeros() as usize;
            }
            at += 64;
        }
        let rest = &text[at..];
        if rest.len() < SHORT {
            return at + Portable.find(rest, exits, ascii_only);
        }
        let mut padded = [0; 64];
        padded[..rest.len()].copy_from_slice(rest);
        at + rest.len().min(self.leavers(&padded, exits, unicode_exits).trailing_zeros() as usize)
    }
}
