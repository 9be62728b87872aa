//! The functions that the `%value` lines name. Each is given only text that its rule matches.

use std::borrow::Cow;

pub fn number(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("it is too large")
}

pub fn string(text: &str) -> Result<Cow<'_, str>, &'static str> {
    let mut rest = &text[1..text.len() - 1];
    if !rest.contains('\\') {
        return Ok(rest.into());
    }
    // Escapes give UTF-16, in which a character may take two of them.
    let mut units = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        let (unit, length) = unescape(escape);
        units.extend(plain.encode_utf16().chain([unit]));
        rest = &escape[length..];
    }
    let decoded = String::from_utf16(&units).or(Err("it has half of a surrogate pair"))?;
    Ok((decoded + rest).into())
}

/// What the text after a backslash stands for, and how many bytes of it do.
fn unescape(text: &str) -> (u16, usize) {
    let byte = match text.as_bytes()[0] {
        b'u' => return (u16::from_str_radix(&text[1..5], 16).expect("four hex digits"), 5),
        b'b' => b'\x08',
        b'f' => b'\x0c',
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        itself => itself,
    };
    (byte.into(), 1)
}
