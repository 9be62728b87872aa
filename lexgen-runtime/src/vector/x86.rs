//! The x86-64 levels.

#![allow(unsafe_code)]

#[path = "shuffle.rs"]
mod shuffle;

use core::arch::asm;
use core::arch::x86_64::*;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::Job;
use crate::tables::ByteSet;
use shuffle::{ROW_BITS, Shuffle};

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
    Ssse3(Ssse3),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(Avx2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ssse3(());

impl Native {
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        let avx2 = cpu_has!("avx2", "bmi1", "bmi2", "lzcnt", "pclmulqdq").then_some(Avx2(()));
        // VBMI2 marks the CPUs that keep their clock speed on wide vectors.
        let avx512 = avx2.filter(|_| cpu_has!("avx512bw", "avx512vbmi2")).map(Avx512);
        let ssse3 = cpu_has!("ssse3").then_some(Ssse3(()));
        [avx512.map(Self::Avx512), avx2.map(Self::Avx2), ssse3.map(Self::Ssse3)]
            .into_iter()
            .flatten()
    }

    /// The first that is available. Asking the CPU each time would slow short inputs down.
    #[inline]
    pub fn best() -> Option<Self> {
        /// The bytes in a vector of the best level, once that is known to be AVX2 or better.
        static WIDTH: AtomicU8 = AtomicU8::new(0);
        #[cold]
        fn detect() -> Option<Native> {
            let best = Native::available().next();
            match best {
                Some(Native::Avx512(_)) => WIDTH.store(64, Relaxed),
                Some(Native::Avx2(_)) => WIDTH.store(32, Relaxed),
                _ => {}
            }
            best
        }
        match WIDTH.load(Relaxed) {
            64 => Some(Self::Avx512(Avx512(Avx2(())))),
            32 => Some(Self::Avx2(Avx2(()))),
            _ => detect(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512(_) => "avx512",
            Self::Avx2(_) => "avx2",
            Self::Ssse3(_) => "ssse3",
        }
    }

    #[inline]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx512bw,bmi1,bmi2,lzcnt")]
        fn avx512<J: Job>(proof: Avx512, job: J) -> J::Output {
            job.run(proof)
        }
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,pclmulqdq")]
        fn avx2<J: Job>(proof: Avx2, job: J) -> J::Output {
            job.run(proof)
        }
        #[target_feature(enable = "ssse3")]
        fn ssse3<J: Job>(proof: Ssse3, job: J) -> J::Output {
            job.run(proof)
        }
        // SAFETY: `available` checked the features that each function enables.
        unsafe {
            match self {
                Self::Avx512(proof) => avx512(proof, job),
                Self::Avx2(proof) => avx2(proof, job),
                Self::Ssse3(proof) => ssse3(proof, job),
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

/// The same for a mask of up to 32 bytes.
#[inline(always)]
fn narrow(mask: i32) -> u64 {
    opaque((mask as u32).into())
}

impl Shuffle for Avx512 {
    const WIDTH: usize = 64;

    #[inline(always)]
    fn test(self, bytes: &[u8; 32], set: &ByteSet, row_bits: &[u8; 16]) -> (u64, u64) {
        self.0.test(bytes, set, row_bits)
    }

    #[inline(always)]
    fn test_window(self, window: &[u8; 64], set: &ByteSet, with_unicode: bool) -> (u64, u64) {
        // SAFETY: `self` proves AVX-512.
        let (members, not_ascii) = unsafe { test_avx512(window, set) };
        (if with_unicode { members | not_ascii } else { members }, not_ascii)
    }

    #[inline(always)]
    fn parities(self, bits: u64) -> u64 {
        // Each closing bit less its opening one. This is quicker than a carry-less multiplication,
        // but older CPUs with AVX2 take hundreds of cycles to deposit bits.
        const OPENING: u64 = u64::MAX / 3;
        // SAFETY: `self` proves BMI2.
        unsafe { _pdep_u64(!OPENING, bits).wrapping_sub(_pdep_u64(OPENING, bits)) }
    }

    #[inline(always)]
    fn pad(self, text: &[u8], filler: u8) -> [u8; 64] {
        // SAFETY: `self` proves AVX-512.
        unsafe { pad_avx512(text, filler) }
    }
}

impl Shuffle for Avx2 {
    const WIDTH: usize = 32;

    #[inline(always)]
    fn test(self, bytes: &[u8; 32], set: &ByteSet, row_bits: &[u8; 16]) -> (u64, u64) {
        // SAFETY: `self` proves AVX2.
        unsafe { test_avx2(bytes, set, row_bits) }
    }

    #[inline(always)]
    fn parities(self, bits: u64) -> u64 {
        // SAFETY: `self` proves carry-less multiplication.
        unsafe {
            let product =
                _mm_clmulepi64_si128::<0>(_mm_cvtsi64_si128(bits as i64), _mm_set1_epi8(-1));
            _mm_cvtsi128_si64(product) as u64
        }
    }
}

impl Shuffle for Ssse3 {
    #[inline(always)]
    fn test(self, bytes: &[u8; 32], set: &ByteSet, row_bits: &[u8; 16]) -> (u64, u64) {
        let halves = bytes.as_chunks().0;
        // SAFETY: `self` proves SSSE3.
        let (low, high) = unsafe {
            (test_ssse3(&halves[0], set, row_bits), test_ssse3(&halves[1], set, row_bits))
        };
        (low.0 | high.0 << 16, low.1 | high.1 << 16)
    }
}

// These are inlined only in optimised builds. In others each copy takes kilobytes of stack.

#[inline]
#[target_feature(enable = "avx512bw")]
fn test_avx512(bytes: &[u8; 64], set: &ByteSet) -> (u64, u64) {
    // SAFETY: the load reads one whole array.
    let bytes = unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) };
    let rows = _mm512_and_si512(_mm512_srli_epi16::<4>(bytes), _mm512_set1_epi8(15));
    let wanted = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(load(&ROW_BITS[0])), rows);
    let columns = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(load(&set.0)), bytes);
    (opaque(_mm512_test_epi8_mask(columns, wanted)), opaque(_mm512_movepi8_mask(bytes)))
}

#[inline]
#[target_feature(enable = "avx512bw,bmi2")]
fn pad_avx512(text: &[u8], filler: u8) -> [u8; 64] {
    let (present, filler) =
        (_bzhi_u64(!0, text.len().min(64) as u32), _mm512_set1_epi8(filler as i8));
    // SAFETY: the load touches only the bytes that its mask names, and any bytes make an array.
    unsafe { core::mem::transmute(_mm512_mask_loadu_epi8(filler, present, text.as_ptr().cast())) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn test_avx2(bytes: &[u8; 32], set: &ByteSet, row_bits: &[u8; 16]) -> (u64, u64) {
    // SAFETY: the load reads one whole array.
    let bytes = unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) };
    let set = _mm256_broadcastsi128_si256(load(&set.0));
    let rows = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), _mm256_set1_epi8(15));
    let wanted = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load(row_bits)), rows);
    let found = _mm256_and_si256(_mm256_shuffle_epi8(set, bytes), wanted);
    let members = _mm256_movemask_epi8(_mm256_cmpeq_epi8(found, wanted));
    (narrow(members), narrow(_mm256_movemask_epi8(bytes)))
}

#[inline]
#[target_feature(enable = "ssse3")]
fn test_ssse3(bytes: &[u8; 16], set: &ByteSet, row_bits: &[u8; 16]) -> (u64, u64) {
    let bytes = load(bytes);
    let rows = _mm_and_si128(_mm_srli_epi16::<4>(bytes), _mm_set1_epi8(15));
    let wanted = _mm_shuffle_epi8(load(row_bits), rows);
    let found = _mm_and_si128(_mm_shuffle_epi8(load(&set.0), bytes), wanted);
    (narrow(_mm_movemask_epi8(_mm_cmpeq_epi8(found, wanted))), narrow(_mm_movemask_epi8(bytes)))
}

#[inline(always)]
fn load(bytes: &[u8; 16]) -> __m128i {
    // SAFETY: the target has SSE2, and the load reads one whole array.
    unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) }
}
