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

    /// Whether `byte` is a member.
    #[inline]
    pub const fn contains(&self, byte: u8) -> bool {
        (self.0[(byte & 15) as usize] as u32 >> (byte >> 4)) & 1 != 0
    }
}
