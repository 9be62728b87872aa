//! The AArch64 level.

#![allow(unsafe_code)]

#[path = "shuffle.rs"]
mod shuffle;

use core::arch::aarch64::*;
use core::mem::transmute;

use super::{Bounds, Job, Lists, STRETCH, Vector};
use crate::tables::ByteSet;
use shuffle::{ROW_BITS, list_by_eights};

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

// Not `inline(always)`: in a build that is not optimised, each copy takes kilobytes of stack.
impl Vector for Native {
    #[inline]
    fn members(self, bytes: &[u8; 64], set: &ByteSet) -> (u64, u64) {
        // SAFETY: the target has NEON, and any bytes make a vector.
        unsafe {
            let [set, row_bits]: [uint8x16_t; 2] = transmute([set.0, ROW_BITS]);
            let member = |bytes| {
                let column = vqtbl1q_u8(set, vandq_u8(bytes, vdupq_n_u8(0x8f)));
                vtstq_u8(column, vqtbl1q_u8(row_bits, vshrq_n_u8::<4>(bytes)))
            };
            let quarters: [uint8x16_t; 4] = transmute(*bytes);
            (mask(quarters.map(member)), mask(quarters.map(|it| vtstq_u8(it, vdupq_n_u8(0x80)))))
        }
    }

    #[inline]
    fn translate(self, bytes: &[u8; 64], table: &[u8; 256]) -> [u8; 64] {
        // SAFETY: the target has NEON, and any bytes make a vector or an array.
        unsafe {
            let tables: [uint8x16x4_t; 4] = transmute(*table);
            let look_up = |bytes| {
                let part = |found, (table, first)| {
                    vqtbx4q_u8(found, table, vsubq_u8(bytes, vdupq_n_u8(first)))
                };
                tables.into_iter().zip([0, 64, 128, 192]).fold(bytes, part)
            };
            transmute(transmute::<[u8; 64], [uint8x16_t; 4]>(*bytes).map(look_up))
        }
    }

    #[inline]
    fn list(
        self,
        states: &[u16; STRETCH + 1],
        wanted: u32,
        place: u16,
        bounds: Bounds,
        lists: Lists,
    ) -> (usize, usize) {
        let ([before @ .., _], [_, now @ ..]) = (*states, *states);
        // SAFETY: the target has NEON, and any bytes make a vector or an array.
        unsafe {
            let within = |states: [u16; STRETCH], (first, length)| {
                let test = |it| vcltq_u16(vsubq_u16(it, vdupq_n_u16(first)), vdupq_n_u16(length));
                let [a, b, c, d] = transmute::<[u16; STRETCH], [uint16x8_t; 4]>(states).map(test);
                let narrow = |low, high| vcombine_u8(vmovn_u16(low), vmovn_u16(high));
                [narrow(a, b), narrow(c, d)]
            };
            let ([a, b], [c, d]) = (within(now, bounds.starts), within(now, bounds.firsts));
            let [e, f] = within(before, bounds.dropped);
            let both = mask([a, b, vbicq_u8(c, e), vbicq_u8(d, f)]);
            let masks = [both as u32 & wanted, (both >> 32) as u32 & wanted];
            list_by_eights(states, masks, place, lists, |&values, &picks| {
                let [values, picks]: [uint8x16_t; 2] = transmute([values, picks]);
                transmute(vqtbl1q_u8(values, picks))
            })
        }
    }
}

/// NEON has no move-mask: give each lane its own bit, and add neighbours three times.
#[inline]
fn mask(flags: [uint8x16_t; 4]) -> u64 {
    // SAFETY: the target has NEON.
    unsafe {
        let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
        let [a, b, c, d] = flags.map(|flags| vandq_u8(flags, weights));
        let fours = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
        vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
    }
}
