//! Cuts a window of 64 bytes into candidates for tokens, with no branch.
//!
//! ```text
//! text      x += f("a b", 0x1F)
//! bounds    1111.1111....1111..1
//! starts    1.1..111....1.11..1
//! ```
//!
//! The generator's `plan/shapes.rs` states the same shapes one byte at a time, and works out the
//! automaton's answer for every candidate that they allow. The two must agree.

use crate::tables::{Classes, Shapes};
use crate::vector::Masks;

/// Bit `i` of each mask speaks of the place before byte `i`.
pub(super) struct Cut {
    /// Where one candidate or run of blanks ends and the next starts.
    pub bounds: u64,
    /// Where candidates start. The last may have no end.
    pub starts: u64,
    /// Where candidates end.
    pub ends: u64,
    /// Whether the text at the last bound has no shape, so that a new window would not help.
    pub stuck: bool,
}

/// The choices that hold for a whole batch, as masks of all ones or all zeros.
pub(super) struct Cutter {
    drops_blanks: u64,
    unicode_extends_blanks: u64,
    unicode_escapes: u64,
}

impl Cutter {
    #[inline(always)]
    pub fn new(shapes: &Shapes, drops_blanks: bool) -> Self {
        let all = |condition: bool| u64::from(condition).wrapping_neg();
        Self {
            drops_blanks: all(drops_blanks),
            unicode_extends_blanks: all(shapes.unicode_extends_blanks),
            unicode_escapes: all(!shapes.unicode_in_strings),
        }
    }

    #[inline(always)]
    pub fn cut(&self, Masks { classes, not_ascii }: Masks) -> Cut {
        let (blank, word) = (classes[Classes::BLANK], classes[Classes::WORD]);
        let (digit, quote) = (classes[Classes::DIGIT] & word, classes[Classes::QUOTE]);

        // Adding a run's first bit to the run carries to the place after it.
        let after_digits = digit.wrapping_add(digit & !(word << 1)) & !digit;
        let in_word = word & word << 1 & !after_digits;
        let in_operator = classes[Classes::OPERATOR_HEAD] << 1 & classes[Classes::OPERATOR_TAIL];

        // From each opening quote up to, but without, its closing one.
        let open = prefix_xor(quote);
        let second_quote = quote & classes[Classes::DIGIT];
        let wrong_closer = (open.wrapping_add(second_quote & open) ^ second_quote) & quote & !open;
        let escape = (classes[Classes::ESCAPE] | not_ascii & self.unicode_escapes) & open;

        let dropped = blank & !open & self.drops_blanks;
        let extends = classes[Classes::EXTENDS_BLANK] | not_ascii & self.unicode_extends_blanks;
        let shapeless = wrong_closer | escape | dropped << 1 & extends;

        let inside = in_word | in_operator | blank & blank << 1 | open << 1;
        let bounds = !inside & !shapeless & shapeless.wrapping_sub(1);
        Cut {
            bounds,
            starts: bounds & !dropped,
            ends: bounds & !dropped << 1,
            stuck: shapeless != 0,
        }
    }
}

/// Bit `i` of the result is the parity of bits `0..=i`.
#[inline(always)]
fn prefix_xor(mut bits: u64) -> u64 {
    for distance in [1, 2, 4, 8, 16, 32] {
        bits ^= bits << distance;
    }
    bits
}
