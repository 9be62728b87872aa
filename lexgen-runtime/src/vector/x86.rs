//! The x86-64 levels.

#![allow(unsafe_code)]

#[path = "shuffle.rs"]
mod shuffle;

use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::transmute;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{Bounds, Job, Lists, STRETCH, Vector};
use crate::tables::ByteSet;
use shuffle::{ROW_BITS, list_by_eights};

#[cfg(feature = "std")]
macro_rules! cpu_has {
    ($($feature:tt),*) => { $(std::arch::is_x86_feature_detected!($feature))&&* };
}
#[cfg(not(feature = "std"))]
macro_rules! cpu_has {
    ($($feature:tt),*) => { cfg!(all($(target_feature = $feature),*)) };
}

/// Made only once `available` has found it, so holding one proves that the CPU has the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Native {
    Avx512(Avx512),
    Avx2(Avx2),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

impl Native {
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        let avx2 = cpu_has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
        let avx512 = avx2 && cpu_has!("avx512bw", "avx512vbmi", "avx512vbmi2");
        let levels = [(avx512, Self::Avx512(Avx512(()))), (avx2, Self::Avx2(Avx2(())))];
        levels.into_iter().filter_map(|(is_there, level)| is_there.then_some(level))
    }

    /// The first that is available. Asking the CPU each time would slow short inputs down.
    #[inline]
    pub fn best() -> Option<Self> {
        /// The bytes in a vector of the best level, once one is found.
        static WIDTH: AtomicU8 = AtomicU8::new(0);
        #[cold]
        fn detect() -> Option<Native> {
            let best = Native::available().next();
            match best {
                Some(Native::Avx512(_)) => WIDTH.store(64, Relaxed),
                Some(Native::Avx2(_)) => WIDTH.store(32, Relaxed),
                None => {}
            }
            best
        }
        match WIDTH.load(Relaxed) {
            64 => Some(Self::Avx512(Avx512(()))),
            32 => Some(Self::Avx2(Avx2(()))),
            _ => detect(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512(_) => "avx512",
            Self::Avx2(_) => "avx2",
        }
    }

    #[inline]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,lzcnt,popcnt")]
        fn avx512<J: Job>(proof: Avx512, job: J) -> J::Output {
            job.run(proof)
        }
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn avx2<J: Job>(proof: Avx2, job: J) -> J::Output {
            job.run(proof)
        }
        // SAFETY: `available` checked the features that each function enables.
        unsafe {
            match self {
                Self::Avx512(proof) => avx512(proof, job),
                Self::Avx2(proof) => avx2(proof, job),
            }
        }
    }
}

/// Hides that `mask` came from a vector. LLVM would otherwise keep it as 32 flags, and across a
/// branch spend hundreds of instructions on them.
#[inline(always)]
fn opaque(mut mask: u64) -> u64 {
    // SAFETY: the assembly is empty.
    unsafe { asm!("/* {} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags)) }
    mask
}

#[inline(always)]
fn prefetch(text: &[u8], length: usize) {
    for at in (0..length).step_by(64) {
        // SAFETY: SSE is there, and a prefetch of any address is harmless.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(text.as_ptr().wrapping_add(at).cast()) }
    }
}

impl Vector for Avx512 {
    #[inline(always)]
    fn prefetch(self, text: &[u8], length: usize) {
        prefetch(text, length);
    }

    #[inline(always)]
    fn members(self, bytes: &[u8; 64], set: &ByteSet) -> (u64, u64) {
        // SAFETY: `self` proves AVX-512.
        unsafe { avx512::members(bytes, set) }
    }

    #[inline(always)]
    fn translate(self, bytes: &[u8; 64], table: &[u8; 256]) -> [u8; 64] {
        // SAFETY: `self` proves AVX-512.
        unsafe { avx512::translate(bytes, table) }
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
        // SAFETY: `self` proves AVX-512.
        unsafe { avx512::list(states, wanted, place, bounds, lists) }
    }

    #[inline(always)]
    fn padded(self, text: &[u8]) -> [u8; 64] {
        // SAFETY: `self` proves AVX-512.
        unsafe { avx512::padded(text) }
    }
}

impl Vector for Avx2 {
    #[inline(always)]
    fn prefetch(self, text: &[u8], length: usize) {
        prefetch(text, length);
    }

    #[inline(always)]
    fn members(self, bytes: &[u8; 64], set: &ByteSet) -> (u64, u64) {
        // SAFETY: `self` proves AVX2.
        unsafe { avx2::members(bytes, set) }
    }

    #[inline(always)]
    fn translate(self, bytes: &[u8; 64], table: &[u8; 256]) -> [u8; 64] {
        // SAFETY: `self` proves AVX2.
        unsafe { avx2::translate(bytes, table) }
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
        // SAFETY: `self` proves AVX2.
        unsafe { avx2::list(states, wanted, place, bounds, lists) }
    }
}

/// Declares casts between vectors and arrays of integers, which differ only in their type.
macro_rules! casts {
    ($($name:ident: $from:ty => $to:ty,)*) => {$(
        #[inline(always)]
        fn $name(value: $from) -> $to {
            // SAFETY: the two have one size, and any bits make a value of either.
            unsafe { transmute(value) }
        }
    )*};
}

mod avx512 {
    use super::*;

    casts! {
        from_bytes: [u8; 64] => __m512i,
        to_bytes: __m512i => [u8; 64],
        from_words: [u16; 32] => __m512i,
        to_words: __m512i => [u16; 32],
        quarter: [u8; 16] => __m128i,
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub fn members(bytes: &[u8; 64], set: &ByteSet) -> (u64, u64) {
        let bytes = from_bytes(*bytes);
        let rows = _mm512_and_si512(_mm512_srli_epi16::<4>(bytes), _mm512_set1_epi8(15));
        let wanted = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(quarter(ROW_BITS)), rows);
        let columns = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(quarter(set.0)), bytes);
        (opaque(_mm512_test_epi8_mask(columns, wanted)), opaque(_mm512_movepi8_mask(bytes)))
    }

    #[inline]
    #[target_feature(enable = "avx512bw,avx512vbmi")]
    pub fn translate(bytes: &[u8; 64], table: &[u8; 256]) -> [u8; 64] {
        let (bytes, parts) = (from_bytes(*bytes), table.as_chunks().0);
        let low = _mm512_permutex2var_epi8(from_bytes(parts[0]), bytes, from_bytes(parts[1]));
        let high = _mm512_permutex2var_epi8(from_bytes(parts[2]), bytes, from_bytes(parts[3]));
        to_bytes(_mm512_mask_blend_epi8(_mm512_movepi8_mask(bytes), low, high))
    }

    #[inline]
    #[target_feature(enable = "avx512bw,avx512vbmi2,popcnt")]
    pub fn list(
        states: &[u16; STRETCH + 1],
        wanted: u32,
        place: u16,
        bounds: Bounds,
        lists: Lists,
    ) -> (usize, usize) {
        const PLACES: [u16; 32] = [
            0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
            24, 25, 26, 27, 28, 29, 30, 31,
        ];
        let ([before @ .., _], [_, now @ ..]) = (states, states);
        let (before, now) = (from_words(*before), from_words(*now));
        let splat = |word: u16| _mm512_set1_epi16(word as i16);
        let within = |mask, states, (first, length)| {
            _mm512_mask_cmplt_epu16_mask(
                mask,
                _mm512_sub_epi16(states, splat(first)),
                splat(length),
            )
        };
        let starts = within(wanted, now, bounds.starts);
        let ends = within(wanted, now, bounds.firsts) & !within(!0, before, bounds.dropped);
        let places = _mm512_add_epi16(from_words(PLACES), splat(place));
        // Zeroing the rest would make some CPUs wait for the register's last value.
        *lists.starts = to_words(_mm512_mask_compress_epi16(places, starts, places));
        *lists.ends = to_words(_mm512_mask_compress_epi16(places, ends, places));
        *lists.lasts = to_words(_mm512_mask_compress_epi16(before, ends, before));
        (starts.count_ones() as usize, ends.count_ones() as usize)
    }

    #[inline]
    #[target_feature(enable = "avx512bw,bmi2")]
    pub fn padded(text: &[u8]) -> [u8; 64] {
        let present = _bzhi_u64(!0, text.len().min(64) as u32);
        // SAFETY: the load touches only the bytes that its mask names.
        to_bytes(unsafe { _mm512_maskz_loadu_epi8(present, text.as_ptr().cast()) })
    }
}

mod avx2 {
    use super::*;

    casts! {
        from_bytes: [u8; 64] => [__m256i; 2],
        to_bytes: [__m256i; 2] => [u8; 64],
        from_words: [u16; 32] => [__m256i; 2],
        half: [u8; 16] => __m128i,
        from_eight: [u16; 8] => __m128i,
        to_eight: __m128i => [u16; 8],
    }

    /// The top bit of each byte.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn mask(bytes: __m256i) -> u64 {
        opaque((_mm256_movemask_epi8(bytes) as u32).into())
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn look_up(table: [u8; 16], indexes: __m256i) -> __m256i {
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(half(table)), indexes)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn members(bytes: &[u8; 64], set: &ByteSet) -> (u64, u64) {
        let members = |bytes| {
            let rows = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), _mm256_set1_epi8(15));
            let wanted = look_up(ROW_BITS, rows);
            mask(_mm256_cmpeq_epi8(_mm256_and_si256(look_up(set.0, bytes), wanted), wanted))
        };
        let [low, high] = from_bytes(*bytes);
        (members(low) | members(high) << 32, mask(low) | mask(high) << 32)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn translate(bytes: &[u8; 64], table: &[u8; 256]) -> [u8; 64] {
        // A shuffle gives zero for a negative index. So each row of 16, XORed with the one before,
        // is taken by the bytes from its own on, and the earlier rows cancel out.
        let in_half = |rows: &[[u8; 16]], mut bytes| {
            let (mut found, mut before) = (_mm256_setzero_si256(), 0);
            for &row in rows {
                let row = u128::from_ne_bytes(row);
                found = _mm256_xor_si256(found, look_up((row ^ before).to_ne_bytes(), bytes));
                (before, bytes) = (row, _mm256_subs_epi8(bytes, _mm256_set1_epi8(16)));
            }
            found
        };
        let ((ascii, others), [low, high]) = (table.as_chunks().0.split_at(8), from_bytes(*bytes));
        let found = [in_half(ascii, low), in_half(ascii, high)];
        if mask(_mm256_or_si256(low, high)) == 0 {
            return to_bytes(found);
        }
        let with_others = |found, bytes| {
            _mm256_or_si256(found, in_half(others, _mm256_xor_si256(bytes, _mm256_set1_epi8(-128))))
        };
        to_bytes([with_others(found[0], low), with_others(found[1], high)])
    }

    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    pub fn list(
        states: &[u16; STRETCH + 1],
        wanted: u32,
        place: u16,
        bounds: Bounds,
        lists: Lists,
    ) -> (usize, usize) {
        let ([before @ .., _], [_, now @ ..]) = (states, states);
        let splat = |word: u16| _mm256_set1_epi16(word as i16);
        // Comparisons are signed, so both sides are moved by half the range.
        let within = |states: &[u16; STRETCH], (first, length): (u16, u16)| {
            let test = |it| {
                _mm256_cmpgt_epi16(
                    splat(length ^ 0x8000),
                    _mm256_sub_epi16(it, splat(first ^ 0x8000)),
                )
            };
            let [low, high] = from_words(*states);
            mask(_mm256_permute4x64_epi64::<0xd8>(_mm256_packs_epi16(test(low), test(high)))) as u32
        };
        let ends = within(now, bounds.firsts) & !within(before, bounds.dropped);
        let masks = [within(now, bounds.starts) & wanted, ends & wanted];
        list_by_eights(states, masks, place, lists, |&values, &picks| {
            to_eight(_mm_shuffle_epi8(from_eight(values), from_eight(picks)))
        })
    }
}
