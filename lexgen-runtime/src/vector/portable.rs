//! The level that needs no vector instructions.

use super::{Bounds, Lists, STRETCH, Vector};
use crate::tables::ByteSet;

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Vector for Portable {
    #[inline(always)]
    fn members(self, bytes: &[u8; 64], set: &ByteSet) -> (u64, u64) {
        let (members, not_ascii) = (|byte| set.contains(byte), |byte: u8| !byte.is_ascii());
        (mask(bytes.map(members)), mask(bytes.map(not_ascii)))
    }

    #[inline(always)]
    fn translate(self, bytes: &[u8; 64], table: &[u8; 256]) -> [u8; 64] {
        bytes.map(|byte| table[usize::from(byte)])
    }

    #[inline(always)]
    fn list(
        self,
        states: &[u16; STRETCH + 1],
        wanted: u32,
        place: u16,
        bounds: Bounds,
        lists: Lists,
    ) -> (usize, usize) {
        let are_first: [_; STRETCH] = core::array::from_fn(|at| bounds.is_first(states[at + 1]));
        let (mut firsts, mut starts, mut ends) = (mask(are_first) as u32 & wanted, 0, 0);
        while firsts != 0 {
            let at = firsts.trailing_zeros() as usize;
            lists.starts[starts % STRETCH] = place + at as u16;
            lists.ends[ends % STRETCH] = place + at as u16;
            lists.lasts[ends % STRETCH] = states[at];
            starts += usize::from(bounds.is_start(states[at + 1]));
            ends += usize::from(!bounds.is_dropped(states[at]));
            firsts &= firsts - 1;
        }
        (starts, ends)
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

/// A bit for each of `flags`. Multiplying moves the low bits of eight bytes into the top one.
#[inline(always)]
fn mask<const N: usize>(flags: [bool; N]) -> u64 {
    let gather = |&eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.map(u8::from).as_chunks().0.iter().rfold(0, |mask, eight| mask << 8 | gather(eight))
}
