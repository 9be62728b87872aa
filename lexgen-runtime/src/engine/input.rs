//! The text that the engine reads.

use alloc::borrow::Cow;
use alloc::string::String;

use crate::Text;
use crate::tables::Encoding;

/// The byte order mark.
pub(crate) const BOM: &[u8] = "\u{feff}".as_bytes();

/// All of the input, or the part of a stream that is at hand. Offsets count from the true start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Input<'s> {
    pub bytes: &'s [u8],
    /// The offset of the first byte.
    pub base: usize,
    /// Whether no more will come.
    pub is_complete: bool,
    /// The same bytes, if they are known to be UTF-8.
    pub text: Option<&'s str>,
    pub encoding: Encoding,
}

impl<'s> Input<'s> {
    #[inline]
    pub fn of_bytes(bytes: &'s [u8], encoding: Encoding) -> Self {
        Self { bytes, base: 0, is_complete: true, text: None, encoding }
    }

    #[inline]
    pub fn of_text(text: &'s str, encoding: Encoding) -> Self {
        let bytes = Self::of_bytes(text.as_bytes(), encoding);
        Self { text: Some(text).filter(|_| encoding != Encoding::Bytes), ..bytes }
    }

    #[inline(always)]
    pub fn is_utf8(&self) -> bool {
        self.text.is_some()
    }

    #[inline]
    pub fn end(&self) -> usize {
        self.base + self.bytes.len()
    }

    /// The bytes from `offset` on.
    #[inline]
    pub fn rest(&self, offset: usize) -> &'s [u8] {
        &self.bytes[offset - self.base..]
    }

    #[inline]
    pub fn slice(&self, start: usize, end: usize) -> &'s [u8] {
        &self.bytes[start - self.base..end - self.base]
    }

    /// The text from `start` to `end`, if that is UTF-8.
    #[inline(always)]
    pub fn text(&self, start: usize, end: usize) -> Option<&'s str> {
        self.text.map_or_else(|| self.slice(start, end).as_text(), |text| text.get(start..end))
    }

    /// The same, with U+FFFD for what is not.
    pub fn lossy_text(&self, start: usize, end: usize) -> Cow<'s, str> {
        self.text(start, end)
            .map_or_else(|| String::from_utf8_lossy(self.slice(start, end)), Cow::from)
    }

    /// Whether no token may hold the bytes from `start` to `end`.
    pub fn is_invalid(&self, start: usize, end: usize) -> bool {
        self.encoding == Encoding::Utf8 && self.text(start, end).is_none()
    }

    /// Whether a line starts at `offset`. None does inside a CRLF.
    #[inline]
    pub fn follows_line_end(&self, offset: usize, cr_ends_line: bool) -> bool {
        let at = offset.wrapping_sub(self.base);
        match self.bytes.get(at.wrapping_sub(1)) {
            Some(b'\n') => true,
            Some(b'\r') => cr_ends_line && self.bytes.get(at) != Some(&b'\n'),
            _ => false,
        }
    }

    /// Whether the character at `offset` has yet to arrive, or to arrive in full.
    #[inline]
    pub fn lacks_character(&self, offset: usize) -> bool {
        !self.is_complete && self.is_cut(self.rest(offset))
    }

    fn is_cut(&self, rest: &[u8]) -> bool {
        let is_cut =
            |error: core::str::Utf8Error| error.valid_up_to() == 0 && error.error_len().is_none();
        let may_be_cut = rest.len() < 4 && self.encoding != Encoding::Bytes;
        rest.is_empty() || may_be_cut && str::from_utf8(rest).is_err_and(is_cut)
    }

    /// The character that starts `rest`, which runs to the end of the input and does not start with
    /// ASCII, and its length.
    #[inline(always)]
    pub fn decode(&self, rest: &[u8]) -> Option<(u32, usize)> {
        if self.encoding == Encoding::Bytes {
            return Some(((*rest.first()?).into(), 1));
        }
        let is_replaced =
            || self.encoding == Encoding::Lossy && (self.is_complete || !self.is_cut(rest));
        decode(rest).or_else(|| is_replaced().then_some((char::REPLACEMENT_CHARACTER.into(), 1)))
    }

    /// The code point at `offset`, where there is a character.
    #[inline(always)]
    pub fn code_point(&self, offset: usize) -> u32 {
        let rest = self.rest(offset);
        let decoded = if rest[0].is_ascii() { None } else { self.decode(rest) };
        decoded.map_or(rest[0].into(), |(code_point, _)| code_point)
    }

    /// The length of the character at `offset`, or else of the bytes that fail to be one.
    pub fn character_length(&self, offset: usize) -> Result<usize, usize> {
        let rest = self.rest(offset);
        let Some(chunk) = rest[..rest.len().min(4)].utf8_chunks().next() else { return Ok(0) };
        let decoded = if rest[0].is_ascii() { Some((0, 1)) } else { self.decode(rest) };
        decoded.map(|(_, length)| length).ok_or(chunk.invalid().len())
    }
}

/// The character at the start of `bytes`, which is not ASCII, and its length.
#[inline(always)]
pub(crate) fn decode(bytes: &[u8]) -> Option<(u32, usize)> {
    let bits = |byte: u8, count: u32| u32::from(byte) & ((1 << count) - 1);
    let (code_point, length, is_valid) = match *bytes {
        [a @ 0xc2..0xe0, b @ 0x80..0xc0, ..] => return Some((bits(a, 5) << 6 | bits(b, 6), 2)),
        [a @ 0xe0..0xf0, b @ 0x80..0xc0, c @ 0x80..0xc0, ..] => {
            let code_point = bits(a, 4) << 12 | bits(b, 6) << 6 | bits(c, 6);
            (code_point, 3, matches!(code_point, 0x800..0xd800 | 0xe000..))
        }
        [a @ 0xf0..0xf8, b @ 0x80..0xc0, c @ 0x80..0xc0, d @ 0x80..0xc0, ..] => {
            let code_point = bits(a, 3) << 18 | bits(b, 6) << 12 | bits(c, 6) << 6 | bits(d, 6);
            (code_point, 4, matches!(code_point, 0x1_0000..=0x10_ffff))
        }
        _ => return None,
    };
    is_valid.then_some((code_point, length))
}
