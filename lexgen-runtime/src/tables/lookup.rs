//! How the fast path tells what a candidate is.

use super::Tag;

/// Gives the verdict on a candidate.
#[derive(Clone, Copy, Debug)]
pub struct Lookup<'t> {
    /// 64 less the number of bits in a slot's index.
    pub shift: u32,
    /// In each slot, the fingerprint of a candidate whose verdict is not that of its first byte.
    pub fingerprints: &'t [u64],
    /// The [`Verdict`] on each. The first 256 slots hold none of them, but the verdicts on all
    /// other candidates, by their first byte.
    pub verdicts: &'t [u32],
    /// The rest.
    pub bytes: &'t ByteTables,
    /// Which steps of a look-up pay.
    pub tuning: Tuning,
}

/// What the generator foresees of candidates, so that the engine can drop needless steps.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Whether listed candidates are too common to look for only when a first byte is not enough.
    pub has_many_keys: bool,
    /// Whether each `\n` is a candidate that is skipped or doubted, whatever follows it.
    pub doubts_line_ends: bool,
    /// The doubts in any verdict that the lexer's state raises, rather than the next byte.
    pub state_doubts: u16,
}

/// The tables of a [`Lookup`] that have a fixed size.
#[derive(Debug)]
pub struct ByteTables {
    /// At 64 plus a length, the bits that turn eight loaded bytes into a key.
    pub padding: [u64; 128],
    /// By its first byte, what turns a key into a fingerprint. See [`Listing::multipliers`].
    pub multipliers: [u64; 256],
    /// The [`Verdict`] by its first byte, or [`Verdict::UNKNOWN`] if any with that one is listed.
    pub sure_verdicts: [u32; 256],
    /// The doubts that each byte raises by following a candidate, placed as in a verdict.
    pub doubts: [u32; 256],
}

/// A tag in the low half, and in the high half the doubts under which it does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict(pub Tag, pub u16);

impl Verdict {
    /// The doubt that every byte raises: the automaton decides, or a skipped match is passed.
    pub const ALWAYS: u16 = 1;
    /// The doubt that is raised when hidden tokens are not wanted.
    pub const HIDDEN: u16 = 2;
    /// The doubts that previous tokens raise.
    pub const AFTER_ANY: u16 = Self::FIRST_BY_BYTE - Self::after(0);
    /// The first of the doubts that the next byte raises.
    pub const FIRST_BY_BYTE: u16 = 64;
    /// Leaves the candidate to the automaton.
    pub const UNKNOWN: Self = Self(0, Self::ALWAYS);

    /// The doubt that a previous token of `class` raises. The rarer classes share one.
    pub const fn after(class: u16) -> u16 {
        4 << if class < 3 { class } else { 3 }
    }

    /// Its bits.
    pub const fn pack(self) -> u32 {
        self.0 as u32 | Self::place(self.1)
    }

    /// `doubts` where a verdict has them.
    #[inline]
    pub const fn place(doubts: u16) -> u32 {
        (doubts as u32) << 16
    }
}

/// The key of `text`. Nine bytes stand for every longer candidate with those first eight.
pub const fn key(text: &[u8]) -> u64 {
    let mut key = padding(text.len(), false);
    let mut at = 0;
    while at < text.len() && at < 8 {
        key |= (text[at] as u64) << (8 * at);
        at += 1;
    }
    key
}

/// Bytes past a candidate's end become 0xff, which UTF-8 lacks. One of over eight bytes gets the
/// top bit of its first byte, which is ASCII. Setting bit 5 throughout folds ASCII's cases.
const fn padding(length: usize, folds_case: bool) -> u64 {
    let fold = if folds_case && length > 1 { 0x2020_2020_2020_2020 } else { 0 };
    match length {
        0..8 => fold | !0 << (8 * length),
        8 => fold,
        _ => fold | 0x80,
    }
}

/// A [`Lookup`] in the short form that generated code lists.
#[derive(Clone, Copy, Debug)]
pub struct Listing<'t> {
    /// As in [`Lookup`].
    pub shift: u32,
    /// First bytes, and a multiplier under which their keys fall in slots of their own.
    ///
    /// Its low byte is 1, so that a fingerprint keeps the first byte and no two keys share one.
    pub multipliers: &'t [(&'t [u8], u64)],
    /// Whether keys longer than a byte ignore ASCII's case.
    pub folds_case: bool,
    /// First bytes, and the verdict on candidates that start with one of them.
    pub usual: &'t [(&'t [u8], Verdict)],
    /// The text of each key, and its verdict.
    pub exceptions: &'t [(&'t [u8], Verdict)],
    /// Bytes, and the doubts that they raise by following a candidate.
    pub doubts: &'t [(&'t [u8], u16)],
    /// The doubts that any character outside ASCII raises.
    pub unicode_doubts: u16,
}

/// Runs `$body` on each byte of a list of bytes and values. A `const fn` can take no closure.
macro_rules! for_each_byte {
    ($list:expr, |$byte:ident, $value:ident| $body:expr) => {
        let mut list = $list;
        while let &[(mut bytes, $value), ref rest @ ..] = list {
            while let [byte, others @ ..] = bytes {
                let $byte = *byte as usize;
                $body;
                bytes = others;
            }
            list = rest;
        }
    };
}

impl Listing<'_> {
    /// Fills a lookup's slots, which start as zeros.
    pub const fn expand(&self, fingerprints: &mut [u64], verdicts: &mut [u32]) -> ByteTables {
        let mut bytes = self.byte_tables();
        verdicts.split_at_mut(256).0.copy_from_slice(&bytes.sure_verdicts);
        for_each_byte!(self.usual, |byte, verdict| {
            verdicts[byte] = verdict.pack();
            if bytes.multipliers[byte] == 1 {
                bytes.sure_verdicts[byte] = verdict.pack();
            }
        });
        let mut exceptions = self.exceptions;
        while let [(text, verdict), rest @ ..] = exceptions {
            let fingerprint = key(text).wrapping_mul(bytes.multipliers[text[0] as usize]);
            let slot = (fingerprint >> self.shift) as usize;
            (fingerprints[slot], verdicts[slot]) = (fingerprint, verdict.pack());
            exceptions = rest;
        }
        bytes
    }

    const fn byte_tables(&self) -> ByteTables {
        let always = [Verdict::UNKNOWN.pack(); 256];
        let mut bytes = ByteTables {
            padding: [0; 128],
            multipliers: [1; 256],
            sure_verdicts: always,
            doubts: always,
        };
        let mut each = 0;
        while each < 64 {
            bytes.padding[64 + each] = padding(each, self.folds_case);
            // 0xff pads a window, and starts no character.
            bytes.doubts[0xbf + each] |= Verdict::place(self.unicode_doubts);
            each += 1;
        }
        for_each_byte!(self.multipliers, |byte, multiplier| bytes.multipliers[byte] = multiplier);
        for_each_byte!(self.doubts, |byte, doubts| bytes.doubts[byte] |= Verdict::place(doubts));
        bytes
    }
}

/// A [`Listing`] expanded at compile time, into one static so that one register reaches it all.
#[derive(Debug)]
pub struct Expanded<const SLOTS: usize> {
    fingerprints: [u64; SLOTS],
    verdicts: [u32; SLOTS],
    bytes: ByteTables,
}

impl<const SLOTS: usize> Expanded<SLOTS> {
    /// Expands `listing`.
    pub const fn new(listing: &Listing) -> Self {
        let (mut fingerprints, mut verdicts) = ([0; SLOTS], [0; SLOTS]);
        let bytes = listing.expand(&mut fingerprints, &mut verdicts);
        Self { fingerprints, verdicts, bytes }
    }

    /// The engine's view.
    pub const fn lookup(&self, tuning: Tuning) -> Lookup<'_> {
        let Self { fingerprints, verdicts, bytes } = self;
        Lookup { shift: 64 - SLOTS.ilog2(), fingerprints, verdicts, bytes, tuning }
    }
}
