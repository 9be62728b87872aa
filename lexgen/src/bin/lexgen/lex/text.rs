//! Writes the input's text so that none of it can drive a terminal.

use std::io::{self, Write};

use lexgen::internals::escape::is_invisible;

/// The characters of `bytes`, and each run of them that fails to be one.
pub fn characters(bytes: &[u8]) -> impl Iterator<Item = Result<char, &[u8]>> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let invalid = Some(chunk.invalid()).filter(|bytes| !bytes.is_empty());
        chunk.valid().chars().map(Ok).chain(invalid.map(Err))
    })
}

/// Whether `bytes` stand for themselves between double quotes, in Rust and in JSON.
fn is_plain(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\'))
}

fn write_char(output: &mut impl Write, c: char) -> io::Result<()> {
    output.write_all(c.encode_utf8(&mut [0; 4]).as_bytes())
}

/// Writes a JSON string, with U+FFFD for what is not UTF-8.
pub fn write_json(output: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    output.write_all(b"\"")?;
    if is_plain(bytes) {
        output.write_all(bytes)?;
    } else {
        for c in characters(bytes).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)) {
            match c {
                '"' | '\\' | '\n' | '\r' | '\t' => write!(output, "{}", c.escape_default())?,
                // Every invisible character fits in one UTF-16 unit.
                _ if is_invisible(c) => write!(output, "\\u{:04x}", u32::from(c))?,
                _ => write_char(output, c)?,
            }
        }
    }
    output.write_all(b"\"")
}

/// Writes up to `limit` characters in double quotes with Rust's escapes, then `…` if there are more.
pub fn write_quoted(output: &mut impl Write, bytes: &[u8], limit: usize) -> io::Result<()> {
    output.write_all(b"\"")?;
    if bytes.len() <= limit && is_plain(bytes) {
        output.write_all(bytes)?;
        return output.write_all(b"\"");
    }
    let mut characters = characters(&bytes[..bytes.len().min((limit + 1) * 4)]);
    for c in characters.by_ref().take(limit) {
        match c {
            Ok(c) if c == '"' || c == '\\' || is_invisible(c) => {
                write!(output, "{}", c.escape_default())?;
            }
            Ok(c) => write_char(output, c)?,
            Err(invalid) => write!(output, "{}", invalid.escape_ascii())?,
        }
    }
    output.write_all(if characters.next().is_some() { "\"…" } else { "\"" }.as_bytes())
}
