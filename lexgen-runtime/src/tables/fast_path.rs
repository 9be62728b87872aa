//! The fast path's layout. `engine/windows.rs` tells how it is used.

use super::{ByteSet, Tag};

/// The automaton's answers for the stretches of text that [`Shapes`] cuts out.
#[derive(Debug)]
pub struct FastPath<'t> {
    /// How text is cut into candidates.
    pub shapes: Shapes,
    /// Finds a candidate's entry in `index`.
    pub hash: Hash,
    /// For each hash value, an index in `words`.
    pub index: &'t [u16],
    /// The candidates whose verdict is not that of their first byte.
    pub words: &'t [Word],
    /// The [`Verdict`] on any other candidate, by its first byte.
    pub by_first_byte: [u32; 256],
    /// The doubts that each byte raises by following a candidate.
    pub doubts: [u16; 256],
}

/// How text is cut into candidates for tokens.
#[derive(Clone, Debug)]
pub struct Shapes {
    /// The sets that a window is classified into.
    pub classes: Classes,
    /// When runs of blanks may be passed over unseen.
    pub blanks: Blanks,
    /// Whether a character that is not ASCII may continue a run of blanks.
    pub unicode_extends_blanks: bool,
    /// Whether a plain string may hold any character that is not ASCII.
    pub unicode_in_strings: bool,
}

/// When runs of blanks may be passed over unseen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blanks {
    /// Never: they are tokens.
    Visible,
    /// Unless hidden tokens are wanted.
    Hidden,
    /// Always.
    Skipped,
}

/// Eight sets of bytes, indexed by the constants here.
#[derive(Clone, Debug)]
pub struct Classes {
    /// For vector instructions.
    pub sets: [ByteSet; 8],
    /// For the portable path: bit `i` tells whether a byte is in set `i`.
    pub bits: [u8; 256],
}

impl Classes {
    /// Bytes whose runs are blank.
    pub const BLANK: usize = 0;
    /// Other bytes that may continue a token of blanks.
    pub const EXTENDS_BLANK: usize = 1;
    /// Bytes whose runs are words.
    pub const WORD: usize = 2;
    /// Among word bytes, the digits: a word that starts with one ends where they do.
    /// Among quotes, tells one of the two from the other.
    pub const DIGIT: usize = 3;
    /// Bytes that an operator may go on from.
    pub const OPERATOR_HEAD: usize = 4;
    /// Bytes that an operator may go on with.
    pub const OPERATOR_TAIL: usize = 5;
    /// Up to two bytes that open and close plain strings.
    pub const QUOTE: usize = 6;
    /// Bytes that a plain string does not hold.
    pub const ESCAPE: usize = 7;

    /// Lays `sets` out for every level.
    pub const fn new(sets: [ByteSet; 8]) -> Self {
        let mut bits = [0; 256];
        let mut each = 0;
        while each < 128 * 8 {
            let (byte, set) = (each / 8, each % 8);
            bits[byte] |= (sets[set].contains(byte as u8) as u8) << set;
            each += 1;
        }
        Self { sets, bits }
    }
}

/// A tag in the high half, and in the low half the doubts under which it does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict(pub u32);

impl Verdict {
    /// The doubt that every byte raises, so that the automaton decides.
    pub const ALWAYS: u16 = 1;
    /// The doubt that is raised when hidden tokens are not wanted.
    pub const HIDDEN: u16 = 2;

    /// Packs a verdict.
    pub const fn new(tag: Tag, doubts: u16) -> Self {
        Self((tag as u32) << 16 | doubts as u32)
    }

    /// The token's tag, if no doubt is raised.
    #[inline]
    pub fn tag(self) -> Tag {
        (self.0 >> 16) as Tag
    }

    /// Whether one of the `raised` doubts applies.
    #[inline]
    pub fn is_doubted(self, raised: u16) -> bool {
        self.0 as u16 & raised != 0
    }
}

/// One entry of the perfect hash table.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    /// The candidate's first eight bytes, with [`Hash::padding`] set.
    pub key: u64,
    /// The verdict on it.
    pub verdict: Verdict,
}

impl Word {
    /// The entry for `text`. Nine bytes stand for every longer candidate with those first eight.
    pub const fn new(text: &[u8], tag: Tag, doubts: u16) -> Self {
        let mut key = EXACT[text.len()];
        let mut at = 0;
        while at < text.len() && at < 8 {
            key |= (text[at] as u64) << (8 * at);
            at += 1;
        }
        Self { key, verdict: Verdict::new(tag, doubts) }
    }
}

/// A multiplicative hash that no two words share.
#[derive(Clone, Copy, Debug)]
pub struct Hash {
    /// Found by trial.
    pub multiplier: u64,
    /// 64 less the number of bits in a hash value.
    pub shift: u32,
    /// Whether keys longer than a byte have bit 5 set throughout, which folds ASCII's cases.
    pub folds_case: bool,
}

impl Hash {
    /// The hash value of `key`.
    #[inline]
    pub const fn of(&self, key: u64) -> usize {
        (key.wrapping_mul(self.multiplier) >> self.shift) as usize
    }

    /// For each length, the bits that turn eight loaded bytes into a candidate's key.
    #[inline]
    pub fn padding(&self) -> &'static [u64; 64] {
        if self.folds_case { &FOLDING } else { &EXACT }
    }

    /// Fills `index` so that each of `words` is found.
    pub const fn place(&self, words: &[Word], index: &mut [u16]) {
        let mut each = 0;
        while each < words.len() {
            index[self.of(words[each].key)] = each as u16;
            each += 1;
        }
    }

    /// The index of `words`. It is mostly zeros, so generated code computes rather than lists it.
    pub const fn index<const N: usize>(&self, words: &[Word]) -> [u16; N] {
        let mut index = [0; N];
        self.place(words, &mut index);
        index
    }
}

static EXACT: [u64; 64] = padding(0);
static FOLDING: [u64; 64] = padding(0x2020_2020_2020_2020);

/// Bytes past the end become 0xff, which UTF-8 lacks. A candidate of over eight bytes gets the top
/// bit of its first byte, which is ASCII.
const fn padding(fold: u64) -> [u64; 64] {
    let mut padding = [0x80 | fold; 64];
    let mut length = 1;
    while length < 8 {
        padding[length] = !0 << (8 * length) | if length > 1 { fold } else { 0 };
        length += 1;
    }
    padding[8] = fold;
    padding
}
