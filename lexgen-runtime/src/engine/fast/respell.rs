//! Rewrites a window's copy of words in other scripts, so that they are cut as ASCII ones are.

use super::window::{BYTES, INERT};
use crate::engine::input::decode;
use crate::tables::FastPath;
use crate::vector::{Masks, Vector};

/// Rewrites `copy`, and tells whether it had any letter outside ASCII.
#[inline(always)]
pub(super) fn respell(copy: &mut [u8; BYTES], path: &FastPath, vector: impl Vector) -> bool {
    let Some(letters) = &path.letters else { return false };
    let Masks { planes: [], mut not_ascii } =
        vector.classify(&copy.as_chunks().0[0], &path.shapes.planes, 0);
    let (text, mut has_letters) = (*copy, false);
    while not_ascii != 0 {
        let at = not_ascii.trailing_zeros() as usize;
        let Some((code_point, length)) = decode(&text[at..][..4]) else { break };
        if letters.set.contains(code_point) {
            has_letters = true;
            copy[at..][..2].fill(letters.stand_in);
            copy[at + length - 1] = letters.stand_in;
        } else if letters.inert.contains(code_point) {
            copy[at] = INERT;
        }
        not_ascii &= !0 << length << at;
    }
    has_letters
}
