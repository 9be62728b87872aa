//! How the fast path tells what a candidate is.

use super::Tag;

/// Gives the verdict on a candidate.
#[derive(Clone, Copy, Debug)]
pub struct Lookup<'t> {
    /// Finds a key's entry in `index`.
    pub hash: Hash,
    /// For each hash value, an index in `keys`.
    pub index: &'t [u16],
    /// The candidates whose verdict is not that of their first byte. The length is a power of two.
    pub keys: &'t [u64],
    /// The [`Verdict`] on each. At the other verdicts' width, LLVM would choose between addresses
    /// rather than values, and so put one more load on the critical path.
    pub verdicts: &'t [u64],
    /// The rest.
    pub bytes: &'t ByteTables,
    /// Whether any key is listed.
    pub has_keys: bool,
    /// Whether any verdict has a doubt that the lexer's state raises, rather than the next byte.
    pub depends_on_state: bool,
}

/// The tables of a [`Lookup`] that have a fixed size.
#[derive(Debug)]
pub struct ByteTables {
    /// At 64 plus a length, the bits that turn eight loaded bytes into a key.
    pub padding: [u64; 128],
    /// The [`Verdict`] on a candidate that is not listed, by its first byte.
    pub verdicts: [u32; 256],
    /// The doubts that each byte raises by following a candidate, placed as in a verdict.
    pub doubts: [u32; 256],
}

/// A tag in the low half, and in the high half the doubts under which it does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict(pub Tag, pub u16);

impl Verdict {
    /// The doubt that every byte raises, so that the automaton decides, or a skipped match is passed.
    pub const ALWAYS: u16 = 1;
    /// The doubt that is raised when hidden tokens are not wanted.
    pub const HIDDEN: u16 = 2;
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

/// A multiplicative hash that no two keys share.
#[derive(Clone, Copy, Debug)]
pub struct Hash {
    /// Found by trial.
    pub multiplier: u64,
    /// 64 less the number of bits in a hash value.
    pub shift: u32,
}

impl Hash {
    /// The hash value of `key`.
    #[inline]
    pub const fn of(&self, key: u64) -> usize {
        (key.wrapping_mul(self.multiplier) >> self.shift) as usize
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
    pub hash: Hash,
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

impl Listing<'_> {
    /// The length of [`Lookup::keys`]. With a byte's worth, no index needs a check.
    pub const fn key_count(&self) -> usize {
        if self.exceptions.len() > 256 { self.exceptions.len().next_power_of_two() } else { 256 }
    }

    /// Fills a lookup's tables, which start as zeros.
    pub const fn expand(
        &self,
        index: &mut [u16],
        keys: &mut [u64],
        verdicts: &mut [u64],
    ) -> ByteTables {
        // Empty slots point here, and eight NULs have the key zero.
        verdicts[0] = Verdict::UNKNOWN.pack() as u64;
        let mut each = 0;
        while each < self.exceptions.len() {
            let (text, verdict) = self.exceptions[each];
            (keys[each], verdicts[each]) = (Hash::key(text), verdict.pack() as u64);
            index[self.hash.of(keys[each])] = each as u16;
            each += 1;
        }
        let always = Verdict::place(Verdict::ALWAYS);
        let mut bytes =
            ByteTables { padding: [0; 128], verdicts: [always; 256], doubts: [always; 256] };
        each = 0;
        while each < 64 {
            bytes.padding[64 + each] = padding(each, self.folds_case);
            // 0xff pads a window, and starts no character.
            bytes.doubts[0xbf + each] |= Verdict::place(self.unicode_doubts);
            each += 1;
        }
        let (mut usual, mut doubts) = (self.usual, self.doubts);
        while let [(firsts, verdict), rest @ ..] = usual {
            update(&mut bytes.verdicts, firsts, 0, verdict.pack());
            usual = rest;
        }
        while let [(followers, raised), rest @ ..] = doubts {
            update(&mut bytes.doubts, followers, !0, Verdict::place(*raised));
            doubts = rest;
        }
        bytes
    }
}

const fn update(table: &mut [u32; 256], mut bytes: &[u8], keep: u32, set: u32) {
    while let [byte, rest @ ..] = bytes {
        table[*byte as usize] = table[*byte as usize] & keep | set;
        bytes = rest;
    }
}

/// A [`Listing`] expanded at compile time, into one static so that one register reaches it all.
#[derive(Debug)]
pub struct Expanded<const SLOTS: usize, const KEYS: usize> {
    index: [u16; SLOTS],
    keys: [u64; KEYS],
    verdicts: [u64; KEYS],
    bytes: ByteTables,
}

impl<const SLOTS: usize, const KEYS: usize> Expanded<SLOTS, KEYS> {
    /// Expands `listing`.
    pub const fn new(listing: &Listing) -> Self {
        let (mut index, mut keys, mut verdicts) = ([0; SLOTS], [0; KEYS], [0; KEYS]);
        let bytes = listing.expand(&mut index, &mut keys, &mut verdicts);
        Self { index, keys, verdicts, bytes }
    }

    /// The engine's view.
    pub const fn lookup(&self, hash: Hash, has_keys: bool, depends_on_state: bool) -> Lookup<'_> {
        let Self { index, keys, verdicts, bytes } = self;
        Lookup { hash, index, keys, verdicts, bytes, has_keys, depends_on_state }
    }
}
