//! Turns text into the columns of the folded automaton.

use super::Request;
use crate::tables::{ByteSet, CharRange, column};
use crate::vector::Vector;

/// Writes the column of each of the first `length` bytes of `text`.
#[inline(always)]
pub(super) fn translate<const N: usize>(
    request: &Request,
    text: &[u8],
    length: usize,
    columns: &mut [u8; N],
    vector: impl Vector,
) {
    const UNDECODED: ByteSet = ByteSet::of(&[column::CASE]);
    let (mut range, mut decoded_to) = (CharRange::default(), 0);
    // A copy can stay in registers.
    let byte_columns = *request.tables.folded.byte_columns;
    for at in (0..length.min(N)).step_by(64) {
        let bytes = match text[at..].first_chunk() {
            Some(bytes) => *bytes,
            None => vector.padded(&text[at..]),
        };
        let chunk = &mut columns.as_chunks_mut().0[at / 64];
        *chunk = vector.translate(&bytes, &byte_columns);
        if bytes.is_ascii() {
            continue;
        }
        // In valid text, most first bytes tell enough of their character.
        let mut undecoded = match request.input.is_utf8() {
            true => vector.members(chunk, &UNDECODED).0,
            false => vector.members(&bytes, &UNDECODED).1,
        };
        while undecoded != 0 {
            let index = undecoded.trailing_zeros() as usize;
            if at + index >= decoded_to {
                let (column, length) = column_of(request, &text[at + index..], &mut range);
                (chunk[index], decoded_to) = (column, at + index + length);
            }
            undecoded &= undecoded - 1;
        }
    }
}

/// The column of the character at the start of `rest`, which is not ASCII, and its length.
#[inline(always)]
fn column_of(
    Request { tables, input, .. }: &Request,
    rest: &[u8],
    range: &mut CharRange,
) -> (u8, usize) {
    let Some((code_point, length)) = input.decode(rest) else { return (column::FOREIGN, 1) };
    let column = tables.automaton.unicode_column(code_point, range);
    (tables.folded.unicode_columns[usize::from(column)], length)
}
