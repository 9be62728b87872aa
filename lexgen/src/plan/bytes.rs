//! Sets of ASCII bytes, as the planner works with them.

use lexgen_runtime::tables::ByteSet;

/// Bit `b` stands for byte `b`.
pub type Bytes = u128;

/// Every ASCII byte.
pub const ALL: Bytes = Bytes::MAX;

/// Whether `byte` is in `set`.
pub fn has(set: Bytes, byte: u8) -> bool {
    byte.is_ascii() && set >> byte & 1 != 0
}

/// The members of `set`, ascending.
pub fn members(mut set: Bytes) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let byte = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(byte)
    })
}

/// The members of `set` that pass `test`.
pub fn filter(set: Bytes, test: impl Fn(u8) -> bool) -> Bytes {
    members(set).filter(|&byte| test(byte)).fold(0, |set, byte| set | 1 << byte)
}

/// `set` in the engine's layout.
pub fn byte_set(set: Bytes) -> ByteSet {
    ByteSet::of(&members(set).collect::<Vec<_>>())
}
