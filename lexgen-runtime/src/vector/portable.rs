//! The level that needs no vector instructions.

use super::{Masks, Vector};
use crate::tables::{ByteSet, Planes};

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Vector for Portable {
    #[inline(always)]
    fn classify<const N: usize>(
        self,
        window: &[u8; 64],
        planes: &Planes,
        first: usize,
    ) -> Masks<N> {
        let mut masks = [[0; 8]; 8];
        for (group, bytes) in window.as_chunks::<8>().0.iter().enumerate() {
            let bits = u64::from_le_bytes(bytes.map(|byte| planes.bits[usize::from(byte)]));
            for (mask, members) in masks.iter_mut().zip(transpose(bits).to_le_bytes()) {
                mask[group] = members;
            }
        }
        let masks = masks.map(u64::from_le_bytes);
        Masks { planes: core::array::from_fn(|index| masks[first + index]), not_ascii: masks[7] }
    }

    #[inline(always)]
    fn find(self, text: &[u8], exits: &ByteSet, ascii_only: bool) -> usize {
        let leaves = |&byte: &u8| exits.contains(byte) || (ascii_only && !byte.is_ascii());
        let mut at = 0;
        if let Some(sieve) = Sieve::new(exits, ascii_only) {
            while let Some(&bytes) = text[at..].first_chunk() {
                let passed = sieve.passes(u64::from_le_bytes(bytes));
                at += passed;
                if passed < 8 {
                    if leaves(&text[at]) {
                        return at;
                    }
                    at += 1;
                }
            }
        }
        text[at..].iter().position(leaves).map_or(text.len(), |found| at + found)
    }
}

/// Finds, eight bytes at a time, those that may be in a set: the first 16 control characters, and
/// up to three other members. That suits the bodies of strings and comments.
struct Sieve {
    members: [u64; 3],
    /// The top bit of each byte, if bytes outside ASCII count.
    top_bits: u64,
}

const ONES: u64 = u64::MAX / 0xff;

impl Sieve {
    #[inline(always)]
    fn new(set: &ByteSet, ascii_only: bool) -> Option<Self> {
        // Bit 0 of each entry stands for a low control character.
        let mut rest = u128::from_le_bytes(set.0) & !(u128::MAX / 0xff);
        let members = [(); 3].map(|()| {
            let bit = rest.trailing_zeros() % 128;
            rest &= rest.wrapping_sub(1);
            ONES * u64::from((bit % 8) << 4 | (bit / 8))
        });
        (rest == 0).then_some(Self { members, top_bits: ONES * 0x80 * u64::from(ascii_only) })
    }

    /// How many of the eight `bytes` come before the first that may be a member.
    #[inline(always)]
    fn passes(&self, bytes: u64) -> usize {
        // A borrow can mark a later byte wrongly, but never the first.
        let below = |bytes: u64, limit: u64| bytes.wrapping_sub(ONES * limit) & !bytes;
        let marks = self
            .members
            .iter()
            .fold(below(bytes, 16), |marks, member| marks | below(bytes ^ member, 1));
        (marks & (ONES * 0x80) | bytes & self.top_bits).trailing_zeros() as usize / 8
    }
}

/// Turns an 8 × 8 matrix of bits about its diagonal, by swapping ever larger blocks.
#[inline(always)]
fn transpose(mut bits: u64) -> u64 {
    for (distance, blocks) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
    {
        let differ = (bits ^ bits >> distance) & blocks;
        bits ^= differ ^ differ << distance;
    }
    bits
}
