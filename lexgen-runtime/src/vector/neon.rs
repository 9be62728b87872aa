//! The AArch64 level.

#![allow(unsafe_code)]

#[path = "shuffle.rs"]
mod shuffle;

use core::arch::aarch64::*;

use super::Job;
use crate::tables::ByteSet;
use shuffle::Shuffle;

/// This module is compiled only for targets that always have NEON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Native;

impl Native {
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        core::iter::once(Self)
    }

    #[inline]
    pub fn best() -> Option<Self> {
        Some(Self)
    }

    pub fn name(self) -> &'static str {
        "neon"
    }

    #[inline]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        job.run(self)
    }
}

impl Shuffle for Native {
    // Not `always`: in a build that is not optimised, each copy takes kilobytes of stack.
    #[inline]
    fn test(self, bytes: &[u8; 32], set: &ByteSet, row_bits: &[u8; 16]) -> (u64, u64) {
        // SAFETY: the target has NEON, and each load reads one whole array.
        unsafe {
            let uint8x16x2_t(low, high) = vld1q_u8_x2(bytes.as_ptr());
            let (set, row_bits) = (vld1q_u8(set.0.as_ptr()), vld1q_u8(row_bits.as_ptr()));
            let member = |bytes| {
                let column = vqtbl1q_u8(set, vandq_u8(bytes, vdupq_n_u8(0x8f)));
                let wanted = vqtbl1q_u8(row_bits, vshrq_n_u8::<4>(bytes));
                vceqq_u8(vandq_u8(column, wanted), wanted)
            };
            let not_ascii = |bytes| vtstq_u8(bytes, vdupq_n_u8(0x80));
            // NEON has no move-mask: give each lane its own bit, and add neighbours three times.
            let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let gather = |low, high| {
                let twos = vpaddq_u8(vandq_u8(low, weights), vandq_u8(high, weights));
                let fours = vpaddq_u8(twos, twos);
                u64::from(vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours))))
            };
            (gather(member(low), member(high)), gather(not_ascii(low), not_ascii(high)))
        }
    }
}
