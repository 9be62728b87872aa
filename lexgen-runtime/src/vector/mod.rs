//! What the engine asks of vector instructions, at each CPU level: to turn bytes into columns,
//! to list where matches start and end, and to find the end of a loop. All of the crate's `unsafe`
//! is below this module.

mod bounds;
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

use crate::tables::ByteSet;
pub(crate) use bounds::{Bounds, Lists, STRETCH};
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
    /// Which of `bytes` are in `set`, and which are not ASCII. Bit `i` speaks of byte `i`.
    fn members(self, bytes: &[u8; 64], set: &ByteSet) -> (u64, u64);

    /// The entry of `table` for each of `bytes`.
    fn translate(self, bytes: &[u8; 64], table: &[u8; 256]) -> [u8; 64];

    /// Writes out the starts and the ends of matches in a stretch, and returns how many of each.
    ///
    /// `states` has the state before the stretch and that after each of its bytes. Only the bytes
    /// in the mask `wanted` count, and the first is at `place`.
    fn list(
        self,
        states: &[u16; STRETCH + 1],
        wanted: u32,
        place: u16,
        bounds: Bounds,
        lists: Lists,
    ) -> (usize, usize);

    /// Hints that the first `length` bytes of `text` will soon be read.
    #[inline(always)]
    fn prefetch(self, _text: &[u8], _length: usize) {}

    /// The first 64 bytes of `text`, and zeros for any that it lacks.
    #[inline(always)]
    fn padded(self, text: &[u8]) -> [u8; 64] {
        let (mut padded, length) = ([0; 64], text.len().min(64));
        padded[..length].copy_from_slice(&text[..length]);
        padded
    }

    /// The offset in `text` of the first byte in `exits` or, if `ascii_only`, outside ASCII;
    /// or else the length of `text`.
    #[inline(always)]
    fn find(self, text: &[u8], exits: &ByteSet, ascii_only: bool) -> usize {
        let unicode = u64::from(ascii_only).wrapping_neg();
        let (chunks, rest) = text.as_chunks();
        for (index, chunk) in chunks.iter().enumerate() {
            let (members, not_ascii) = self.members(chunk, exits);
            let found = members | not_ascii & unicode;
            if found != 0 {
                return index * 64 + found.trailing_zeros() as usize;
            }
        }
        let (members, not_ascii) = self.members(&self.padded(rest), exits);
        let found = (members | not_ascii & unicode).trailing_zeros() as usize;
        text.len() - rest.len() + rest.len().min(found)
    }
}
