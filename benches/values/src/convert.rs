//! The functions that `rules/values/` names after `by`.
//!
//! None can fail: logos would report that as it does unmatched text, after which it is restarted.
//! So a number that does not fit, or a hexadecimal float, gives the largest value.

/// An integer of C or Go.
#[inline]
pub fn integer(text: &str) -> u64 {
    let text = text.trim_end_matches(['u', 'U', 'l', 'L']);
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', b'o' | b'O', ..] => (&text[2..], 8),
        [b'0', b'b' | b'B', ..] => (&text[2..], 2),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    let add = |sum: u64, digit: u8| {
        sum.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
    };
    digits.bytes().filter(|&byte| byte != b'_').try_fold(0, add).unwrap_or(u64::MAX)
}

/// A float of C or Go.
#[inline]
pub fn float(text: &str) -> f64 {
    let text = text.trim_end_matches(['f', 'F', 'l', 'L']);
    text.parse().or_else(|_| text.replace('_', "").parse()).unwrap_or(f64::MAX)
}

/// A string without its quotes. Escapes stay as they are.
#[inline]
pub fn unquote(text: &str) -> &str {
    &text[1..text.len() - 1]
}

/// The same for a string that may have a prefix.
#[inline]
pub fn unquote_prefixed(text: &str) -> &str {
    unquote(text.trim_start_matches(['u', 'U', 'L', '8']))
}

#[test]
fn literals_give_their_values() {
    assert_eq!(["0", "017", "0xFFul", "0b1_1", "1_000"].map(integer), [0, 15, 255, 3, 1000]);
    assert_eq!([".5f", "1_0.", "1e3L", "0x1p2"].map(float), [0.5, 10.0, 1e3, f64::MAX]);
    assert_eq!(unquote_prefixed("u8\"up\""), "up");
}
