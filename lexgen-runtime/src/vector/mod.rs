//! What the engine asks of vector instructions, at each CPU level: chiefly to classify a window
//! and to find the end of a loop. All of the crate's `unsafe` is below this module.

#[cfg(all(
    feature = "simd",
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
#[path = "neon.rs"]
mod native;
#[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
#[path = "x86.rs"]
mod native;
#[cfg(not(all(
    feature = "simd",
    any(
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
        all(target_arch = "x86_64", target_feature = "sse2"),
    )
)))]
#[path = "none.rs"]
mod native;
mod portable;

use crate::tables::{ByteSet, Planes};
use native::Native;
use portable::Portable;

/// A set of vector instructions that this CPU has. Every level gives the same tokens.
///
/// ```
/// use lexgen_runtime::Level;
///
/// assert_eq!(Level::available().next(), Some(Level::best()));
/// assert_eq!(Level::available().last(), Some(Level::PORTABLE));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(Option<Native>);

impl Level {
    /// Plain integer code, for any CPU.
    pub const PORTABLE: Self = Self(None);

    /// The fastest level here, which lexers use unless told otherwise.
    #[inline]
    pub fn best() -> Self {
        Self(Native::best())
    }

    /// Every level here, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Native::available().map(Some).chain([None]).map(Self)
    }

    /// The level's usual name, in lower case.
    pub fn name(self) -> &'static str {
        self.0.map_or("portable", Native::name)
    }

    /// Runs `job`, compiled for this level.
    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Some(native) => native.run(job),
            None => run_portable(job),
        }
    }
}

#[inline(never)]
fn run_portable<J: Job>(job: J) -> J::Output {
    job.run(Portable)
}

/// Work that is compiled once for each level. `run` must be `#[inline(always)]`, or it is compiled
/// without the level's instructions.
pub(crate) trait Job {
    type Output;
    fn run(self, vector: impl Vector) -> Self::Output;
}

/// A level's instructions. Holding a value proves that the CPU has them.
pub(crate) trait Vector: Copy {
    /// Whether classifying a window is so cheap that it pays to do it before it is surely needed.
    const IS_WIDE: bool = false;

    /// Which bytes of `window` are in each of `N` sets, from the `first` on.
    fn classify<const N: usize>(self, window: &[u8; 64], planes: &Planes, first: usize)
    -> Masks<N>;

    /// The offset in `text` of the first byte in `exits` or, if `ascii_only`, outside ASCII;
    /// or else the length of `text`.
    fn find(self, text: &[u8], exits: &ByteSet, ascii_only: bool) -> usize;

    /// As `find`, unless that needs care at the end of `text`.
    #[inline(always)]
    fn find_quickly(self, text: &[u8], exits: &ByteSet, ascii_only: bool) -> Option<usize> {
        Some(self.find(text, exits, ascii_only))
    }

    /// The first 64 bytes of `text`, and `filler` for any that it lacks.
    #[inline(always)]
    fn padded(self, text: &[u8], filler: u8) -> [u8; 64] {
        let (mut padded, length) = ([filler; 64], text.len().min(64));
        padded[..length].copy_from_slice(&text[..length]);
        padded
    }

    /// How many of `bytes` are in `set` before one that is not.
    #[inline(always)]
    fn span(self, bytes: &[u8; 32], set: &ByteSet) -> usize {
        bytes.iter().take_while(|&&byte| set.contains(byte)).count()
    }

    /// Bit `i` of the result is the parity of bits `0..=i`.
    #[inline(always)]
    fn prefix_xor(self, mut bits: u64) -> u64 {
        for distance in [1, 2, 4, 8, 16, 32] {
            bits ^= bits << distance;
        }
        bits
    }
}

/// Bit `i` of each mask speaks of byte `i` of a window.
#[derive(Clone, Copy)]
pub(crate) struct Masks<const N: usize> {
    pub planes: [u64; N],
    pub not_ascii: u64,
}

impl<const N: usize> Masks<N> {
    pub const NONE: Self = Self { planes: [0; N], not_ascii: 0 };
}
