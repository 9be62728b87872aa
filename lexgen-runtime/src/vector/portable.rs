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
        // Byte `i` of each row has the bits of eight bytes for set `i`.
        let add = |row: u64, &byte: &u8| row * 2 + planes.spread[usize::from(byte)];
        let mut rows = [0; 8];
        for (row, bytes) in rows.iter_mut().zip(window.as_chunks::<8>().0) {
            *row = bytes.iter().rfold(0, add);
        }
        transpose(&mut rows);
        Masks { planes: core::array::from_fn(|index| rows[first + index]), not_ascii: rows[7] }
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

/// Finds, eight bytes at a time, those that may be in a set: the control characters, and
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
        // Bits 0 and 1 of each entry stand for control characters.
        let mut rest = u128::from_le_bytes(set.0) & !(u128::MAX / 0xff * 3);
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
            .fold(below(bytes, 32), |marks, member| marks | below(bytes ^ member, 1));
        (marks & (ONES * 0x80) | bytes & self.top_bits).trailing_zeros() as usize / 8
    }
}

/// Turns an 8 × 8 matrix of bytes about its diagonal, by swapping ever smaller blocks.
#[inline(always)]
fn transpose(rows: &mut [u64; 8]) {
    for (size, blocks) in [(4, 0xffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)]
    {
        for pair in 0..4 {
            let upper = pair / size * 2 * size + pair % size;
            let differ = (rows[upper] >> (8 * size) ^ rows[upper + size]) & blocks;
            rows[upper] ^= differ << (8 * size);
            rows[upper + size] ^= differ;
        }
    }
}
