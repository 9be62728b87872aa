//! Sets of bytes, laid out for vector shuffles.

/// A set of ASCII bytes. Byte `0xHL` is bit `H` of entry `L`, so two shuffles test a whole vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByteSet(pub [u8; 16]);

impl ByteSet {
    /// The set of `bytes`, which must be ASCII.
    pub const fn of(mut bytes: &[u8]) -> Self {
        let mut set = Self([0; 16]);
        while let [byte, rest @ ..] = bytes {
            set = set.with(*byte);
            bytes = rest;
        }
        set
    }

    /// The set of all ASCII bytes but `bytes`.
    pub const fn except(bytes: &[u8]) -> Self {
        Self((!u128::from_le_bytes(Self::of(bytes).0)).to_le_bytes())
    }

    /// The same set with `byte` too, if it is ASCII.
    pub const fn with(mut self, byte: u8) -> Self {
        self.0[(byte & 15) as usize] |= 1_u8.unbounded_shl(byte as u32 >> 4);
        self
    }

    /// The members of either set.
    pub const fn union(self, other: Self) -> Self {
        Self((u128::from_le_bytes(self.0) | u128::from_le_bytes(other.0)).to_le_bytes())
    }

    /// Whether each byte is a member, with `unicode` for those outside ASCII.
    pub const fn table(&self, unicode: bool) -> [bool; 256] {
        let mut table = [unicode; 256];
        let mut byte = 0;
        while byte < 128 {
            table[byte] = self.contains(byte as u8);
            byte += 1;
        }
        table
    }

    /// Whether it has no member.
    #[inline(always)]
    pub const fn is_empty(&self) -> bool {
        u128::from_le_bytes(self.0) == 0
    }

    /// Whether `byte` is a member.
    #[inline]
    pub const fn contains(&self, byte: u8) -> bool {
        (self.0[(byte & 15) as usize] as u32 >> (byte >> 4)) & 1 != 0
    }
}
