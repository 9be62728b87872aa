//! The level that needs no vector instructions.

use super::{Masks, Vector};
use crate::tables::{ByteSet, Planes};

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Vector for Portable {
    #[inline(always)]
    fn classify(self, window: &[u8; 64], planes: &Planes) -> Masks {
        let mut masks = [[0; 8]; 8];
        for (group, bytes) in window.as_chunks::<8>().0.iter().enumerate() {
            let bits = u64::from_le_bytes(bytes.map(|byte| planes.bits[usize::from(byte)]));
            for (mask, members) in masks.iter_mut().zip(transpose(bits).to_le_bytes()) {
                mask[group] = members;
            }
        }
        let [planes @ .., _, _, not_ascii] = masks.map(u64::from_le_bytes);
        Masks { planes, not_ascii }
    }

    #[inline(always)]
    fn find(self, text: &[u8], exits: &ByteSet, ascii_only: bool) -> usize {
        let leaves = |&byte: &u8| exits.contains(byte) || (ascii_only && !byte.is_ascii());
        text.iter().position(leaves).unwrap_or(text.len())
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
