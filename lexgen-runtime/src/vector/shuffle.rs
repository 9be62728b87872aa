//! Classifying and searching, for any level that has a byte shuffle.

use super::super::portable::Portable;
use super::super::{Masks, Vector};
use crate::tables::{ByteSet, Planes};

/// Entry `H` is the bit that stands for the bytes `0xH_` in a [`ByteSet`]. A byte that is not ASCII
/// fetches an empty column, which lacks any bit that the first table wants, and none of the second's.
pub const ROW_BITS: [[u8; 16]; 2] = [
    [1, 2, 4, 8, 16, 32, 64, 128, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
];

/// Fewer bytes than this are quicker to test one by one than to copy.
const SHORT: usize = 6;

/// Set tests on 32 bytes at once. Holding a value proves that the CPU has the instructions.
pub trait Shuffle: Copy {
    /// How many bytes one instruction takes.
    const WIDTH: usize = 16;

    /// Which of `bytes` have in `set` the bits that `row_bits` wants, and which are not ASCII.
    fn test(self, bytes: &[u8; 32], set: &ByteSet, row_bits: &[u8; 16]) -> (u64, u64);

    /// [`Vector::prefix_xor`], for a level that can do better.
    #[inline(always)]
    fn parities(self, bits: u64) -> u64 {
        Portable.prefix_xor(bits)
    }

    /// [`Vector::padded`], for a level that can do better.
    #[inline(always)]
    fn pad(self, text: &[u8], filler: u8) -> [u8; 64] {
        Portable.padded(text, filler)
    }

    /// Which bytes of `window` are in `set` or, if `with_unicode`, outside ASCII; then the latter.
    #[inline(always)]
    fn test_window(self, window: &[u8; 64], set: &ByteSet, with_unicode: bool) -> (u64, u64) {
        let row_bits = &ROW_BITS[usize::from(with_unicode)];
        let halves = window.as_chunks::<32>().0;
        let (low, high) =
            (self.test(&halves[0], set, row_bits), self.test(&halves[1], set, row_bits));
        (low.0 | high.0 << 32, low.1 | high.1 << 32)
    }
}

impl<S: Shuffle> Vector for S {
    const IS_WIDE: bool = S::WIDTH >= 32;

    #[inline(always)]
    fn classify<const N: usize>(
        self,
        window: &[u8; 64],
        planes: &Planes,
        first: usize,
    ) -> Masks<N> {
        let mut masks =
            Masks { planes: [0; N], not_ascii: self.test_window(window, &planes.sets[0], false).1 };
        for (index, set) in planes.sets[first..][..N].iter().enumerate() {
            (masks.planes[index], _) = self.test_window(window, set, false);
        }
        masks
    }

    #[inline(always)]
    fn prefix_xor(self, bits: u64) -> u64 {
        self.parities(bits)
    }

    #[inline(always)]
    fn padded(self, text: &[u8], filler: u8) -> [u8; 64] {
        self.pad(text, filler)
    }

    #[inline(always)]
    fn span(self, bytes: &[u8; 32], set: &ByteSet) -> usize {
        (self.test(bytes, set, &ROW_BITS[0]).0 as u32).trailing_ones() as usize
    }

    #[inline(always)]
    fn find_quickly(self, text: &[u8], exits: &ByteSet, ascii_only: bool) -> Option<usize> {
        // Two vectors a step: most bodies end within 64 bytes, so this branch is well predicted.
        for (index, step) in text.as_chunks().0.iter().enumerate() {
            let (found, _) = self.test_window(step, exits, ascii_only);
            if found != 0 {
                return Some(index * 64 + found.trailing_zeros() as usize);
            }
        }
        None
    }

    #[inline(always)]
    fn find(self, text: &[u8], exits: &ByteSet, ascii_only: bool) -> usize {
        if let Some(found) = self.find_quickly(text, exits, ascii_only) {
            return found;
        }
        let (_, rest) = text.as_chunks::<64>();
        let at = text.len() - rest.len();
        if rest.len() < SHORT {
            return at + Portable.find(rest, exits, ascii_only);
        }
        let (found, _) = self.test_window(&self.pad(rest, 0), exits, ascii_only);
        at + rest.len().min(found.trailing_zeros() as usize)
    }
}
