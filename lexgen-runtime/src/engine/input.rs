//! The text that the engine reads.

#[derive(Clone, Copy)]
pub(crate) struct Input<'s> {
    pub bytes: &'s [u8],
}

/// The character at the start of `bytes`, which is not ASCII, and its length.
#[inline]
pub(crate) fn decode(bytes: &[u8]) -> Option<(u32, usize)> {
    let bits = |byte: u8, count: u32| u32::from(byte) & ((1 << count) - 1);
    let (code_point, length, least) = match *bytes {
        [a @ 0xc0..0xe0, b @ 0x80..0xc0, ..] => (bits(a, 5) << 6 | bits(b, 6), 2, 0x80),
        [a @ 0xe0..0xf0, b @ 0x80..0xc0, c @ 0x80..0xc0, ..] => {
            (bits(a, 4) << 12 | bits(b, 6) << 6 | bits(c, 6), 3, 0x800)
        }
        [a @ 0xf0..0xf8, b @ 0x80..0xc0, c @ 0x80..0xc0, d @ 0x80..0xc0, ..] => {
            (bits(a, 3) << 18 | bits(b, 6) << 12 | bits(c, 6) << 6 | bits(d, 6), 4, 0x1_0000)
        }
        _ => return None,
    };
    (code_point >= least && char::from_u32(code_point).is_some()).then_some((code_point, length))
}
