//! The x86-64 levels.

#![allow(unsafe_code)]

#[path = "shuffle.rs"]
mod shuffle;

use core::arch::asm;
use core::arch::x86_64::*;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Job;
use crate::tables::ByteSet;
use shuffle::Shuffle;

#[cfg(feature = "std")]
macro_rules! cpu_has {
    ($($feature:tt),*) => { $(std::arch::is_x86_feature_detected!($feature))&&* };
}
#[cfg(not(feature = "std"))]
macro_rules! cpu_has {
    ($($feature:tt),*) => { cfg!(all($(target_feature = $feature),*)) };
}

/// Made only once `available` has found it, so holding one proves that the CPU has its instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Native {
    Avx2(Avx2),
    Ssse3(Ssse3),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ssse3(());

impl Native {
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        let avx2 = cpu_has!("avx2", "bmi1", "bmi2", "lzcnt", "pclmulqdq").then_some(Avx2(()));
        let ssse3 = cpu_has!("ssse3").then_some(Ssse3(()));
        avx2.map(Self::Avx2).into_iter().chain(ssse3.map(Self::Ssse3))
    }

    /// The first that is available. Asking the CPU each time would slow short inputs down.
    #[inline]
    pub fn best() -> Option<Self> {
        static HAS_AVX2: AtomicBool = AtomicBool::new(false);
        #[cold]
        fn detect() -> Option<Native> {
            let best = Native::available().next();
            HAS_AVX2.store(matches!(best, Some(Native::Avx2(_))), Relaxed);
            best
        }
        if HAS_AVX2.load(Relaxed) { Some(Self::Avx2(Avx2(()))) } else { detect() }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Avx2(_) => "avx2",
            Self::Ssse3(_) => "ssse3",
        }
    }

    #[inline]
    pub fn run<J: Job>(self, job: J) -> J::Output {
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
                Self::Avx2(proof) => avx2(proof, job),
                Self::Ssse3(proof) => ssse3(proof, job),
            }
        }
    }
}

/// Hides that `mask` came from a vector. LLVM would otherwise keep it as 32 flags, and across a
/// branch spend hundreds of instructions on them.
#[inline(always)]
fn opaque(mask: i32) -> u64 {
    let mut mask = u64::from(mask as u32);
    // SAFETY: the assembly is empty.
    unsafe { asm!("/* {} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags)) }
    mask
}

impl Shuffle for Avx2 {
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

// These two are inlined only in optimised builds. In others each copy takes kilobytes of stack.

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
    (opaque(members), opaque(_mm256_movemask_epi8(bytes)))
}

#[inline]
#[target_feature(enable = "ssse3")]
fn test_ssse3(bytes: &[u8; 16], set: &ByteSet, row_bits: &[u8; 16]) -> (u64, u64) {
    let bytes = load(bytes);
    let rows = _mm_and_si128(_mm_srli_epi16::<4>(bytes), _mm_set1_epi8(15));
    let wanted = _mm_shuffle_epi8(load(row_bits), rows);
    let found = _mm_and_si128(_mm_shuffle_epi8(load(&set.0), bytes), wanted);
    (opaque(_mm_movemask_epi8(_mm_cmpeq_epi8(found, wanted))), opaque(_mm_movemask_epi8(bytes)))
}

#[inline(always)]
fn load(bytes: &[u8; 16]) -> __m128i {
    // SAFETY: the target has SSE2, and the load reads one whole array.
    unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) }
}
