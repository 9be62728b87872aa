//! Cuts a window of 64 bytes into candidates for tokens, by arithmetic on masks.
//!
//! ```text
//! text      x += f("a b", 0x1F)
//! bounds    111.1111....111...1
//! starts    1.1..111....1.1...1
//! ```
//!
//! The generator's `plan/fast/shapes.rs` states the same shapes one byte at a time, and the two
//! must agree.

use crate::tables::{Blanks, ByteSet, Classes, Planes, Shapes};
use crate::vector::{Masks, Vector};

/// Bit `i` of each mask speaks of the place before byte `i`.
#[derive(Clone, Copy, Default)]
pub(super) struct Cut {
    /// Where candidates start. The last may have no end.
    pub starts: u64,
    /// Where one candidate or run of blanks ends and the next starts.
    pub bounds: u64,
    /// Where candidates end.
    pub ends: u64,
    /// The blanks that belong to no candidate.
    pub dropped: u64,
    /// Whether the text at the last bound has no shape, so that a new window would not help.
    pub stuck: bool,
}

/// The choices that hold from window to window, as masks of all ones or all zeros.
#[derive(Clone, Copy, Default)]
pub(super) struct Cutter {
    drops_blanks: u64,
    has_prefix: u64,
    escapes_extend_blanks: u64,
    unicode_extends_blanks: u64,
    unicode_escapes: u64,
}

impl Cutter {
    #[inline]
    pub fn new(shapes: &Shapes, with_hidden: bool, is_utf8: bool) -> Self {
        let all = |condition: bool| u64::from(condition).wrapping_neg();
        let drops_blanks = match shapes.blanks {
            Blanks::Visible => false,
            Blanks::Hidden => !with_hidden,
            Blanks::Skipped => true,
        };
        Self {
            drops_blanks: all(drops_blanks),
            has_prefix: all(shapes.planes.sets[Planes::USUAL] != ByteSet::default()),
            escapes_extend_blanks: all(shapes.escapes_extend_blanks),
            unicode_extends_blanks: all(shapes.unicode_extends_blanks),
            unicode_escapes: all(!(shapes.unicode_in_strings && is_utf8)),
        }
    }

    /// How many blanks start `text`, if they are few, are dropped, and have `next` after them.
    #[inline(always)]
    pub fn dropped_before(&self, next: u8, text: &[u8], planes: &Planes) -> Option<usize> {
        let text: &[u8; 16] = text.first_chunk()?;
        let blanks = text.iter().position(|&byte| !planes.is_blank(byte))?;
        let is_dropped = self.drops_blanks & !self.escapes_extend_blanks != 0 && next.is_ascii();
        (is_dropped && text[blanks] == next).then_some(blanks)
    }

    /// Places no bound at or after the first bit of `beyond`.
    #[inline(always)]
    pub fn cut(&self, window: &[u8; 64], planes: &Planes, beyond: u64, vector: impl Vector) -> Cut {
        let Masks { planes: usual, not_ascii } = vector.classify(window, planes, 0);
        let classes = Planes::separate(usual);
        let Classes { blank, word, digit, quote, second_quote, .. } = classes;

        // Adding a run's first bit to the run carries to the place after it.
        let number = digit & !(word << 1);
        let mut after_digits = digit.wrapping_add(number) & !digit;
        let letter_after_one_digit = number << 1 & after_digits & word;
        if letter_after_one_digit & self.has_prefix != 0 {
            let [prefix, digit] = vector.classify(window, planes, Planes::USUAL).planes;
            let first_digit = (letter_after_one_digit & prefix & prefix << 1) << 1 & digit;
            after_digits =
                after_digits & !(first_digit >> 1) | digit.wrapping_add(first_digit) & !digit;
        }
        let in_word = word & word << 1 & !after_digits;
        let in_operator = classes.operator_head << 1 & classes.operator_tail;

        // From each opening quote up to, but without, its closing one.
        let open = vector.prefix_xor(quote);
        let wrong_closer = (open.wrapping_add(second_quote & open) ^ second_quote) & quote & !open;
        let escape = (classes.escape | not_ascii & self.unicode_escapes) & open;

        let dropped = blank & !open & self.drops_blanks;
        let extends = classes.escape & !blank & self.escapes_extend_blanks
            | not_ascii & self.unicode_extends_blanks;
        let shapeless = beyond | wrong_closer | escape | dropped << 1 & extends;

        let inside = in_word | in_operator | blank & blank << 1 | open << 1;
        let bounds = !inside & !shapeless & shapeless.wrapping_sub(1);
        Cut {
            bounds,
            starts: bounds & !dropped,
            ends: bounds & !dropped << 1,
            dropped,
            // One candidate that fills the window would fill the next too.
            stuck: (shapeless != 0) | (bounds == 1),
        }
    }
}
