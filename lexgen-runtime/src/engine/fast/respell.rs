//! Rewrites a window's copy of words in other scripts, so that they are cut as ASCII ones are.

use super::window::{BYTES, INERT};
use crate::engine::input::decode;
use crate::tables::{Automaton, CharRange, FastPath};
use crate::vector::{Masks, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Respeller<'t>(pub &'t FastPath<'t>, pub &'t Automaton<'t>);

impl Respeller<'_> {
    /// Rewrites `copy`, and tells whether it had any such letter.
    #[inline(always)]
    pub fn respell(self, copy: &mut [u8; BYTES], vector: impl Vector) -> bool {
        let Self(FastPath { letters: Some(letters), shapes, .. }, automaton) = self else {
            return false;
        };
        let Masks { planes: [], mut not_ascii } =
            vector.classify(&copy.as_chunks().0[0], &shapes.planes, 0);
        let (text, mut has_letters) = (*copy, false);
        while not_ascii != 0 {
            let at = not_ascii.trailing_zeros() as usize;
            let Some((code_point, length)) = decode(&text[at..][..4]) else { break };
            if letters.set.contains(code_point) {
                has_letters = true;
                copy[at..][..2].fill(letters.stand_in);
                copy[at + length - 1] = letters.stand_in;
            } else if letters
                .inert
                .contains(&automaton.unicode_column(code_point, &mut CharRange::default()))
            {
                copy[at] = INERT;
            }
            not_ascii &= !0 << length << at;
        }
        has_letters
    }
}
