//! What `%input` makes of bytes.

use crate::rules::Encoding;

/// The text that rules see, and for each offset in it the offset in `bytes`.
pub fn decode(bytes: &[u8], encoding: Encoding) -> (String, Vec<usize>) {
    let mut characters = Vec::new();
    if encoding == Encoding::Bytes {
        characters.extend(bytes.iter().map(|&byte| (char::from(byte), 1)));
    } else {
        for chunk in bytes.utf8_chunks() {
            characters.extend(chunk.valid().chars().map(|c| (c, c.len_utf8())));
            characters.extend(chunk.invalid().iter().map(|_| (char::REPLACEMENT_CHARACTER, 1)));
        }
    }
    let (mut text, mut offsets, mut at) = (String::new(), vec![0], 0);
    for (character, length) in characters {
        text.push(character);
        at += length;
        offsets.resize(text.len() + 1, at);
    }
    (text, offsets)
}
