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

use super::{numbers, unlikely};
use crate::tables::{Blanks, Classes, Planes, Shapes};
use crate::vector::{Masks, Vector};

/// A window's bytes, sorted into the sets that every cut needs.
pub(super) type Classified = Masks<{ Planes::USUAL }>;

/// Bit `i` of each mask speaks of the place before byte `i`.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// Where one candidate or run of blanks ends and the next starts.
    pub bounds: u64,
    /// The blanks that belong to no candidate.
    pub dropped: u64,
    /// Whether the text at the last bound has no shape, so that a new window would not help.
    pub is_stuck: bool,
}

impl Cut {
    /// How many bytes lie before the last bound.
    #[inline(always)]
    pub fn length(&self) -> usize {
        (self.bounds | 1).ilog2() as usize
    }
}

/// Shapes, and how a lexer has them applied.
#[derive(Clone, Copy)]
pub(crate) struct Cutter<'t> {
    pub shapes: &'t Shapes,
    pub with_hidden: bool,
    pub is_utf8: bool,
}

impl Cutter<'_> {
    #[inline(always)]
    pub(super) fn classify(&self, window: &[u8; 64], vector: impl Vector) -> Classified {
        vector.classify(window, &self.shapes.planes, 0)
    }

    /// Places no bound at or after the first bit of `beyond`.
    #[inline(always)]
    pub(super) fn cut(
        &self,
        window: &[u8; 64],
        masks: Classified,
        beyond: u64,
        vector: impl Vector,
    ) -> Cut {
        let shapes @ Shapes { planes, .. } = self.shapes;
        let Masks { planes: usual, not_ascii } = masks;
        let classes @ Classes { blank, word, quote, second_quote, .. } = planes.separate(usual);

        // From each opening quote up to, but without, its closing one.
        let open = vector.prefix_xor(quote) & all(!planes.classes.quote.is_empty());
        let wrong_closer = (open.wrapping_add(second_quote & open) ^ second_quote) & quote & !open;
        let mut escape = classes.escape;
        if !(shapes.unicode_in_strings && self.is_utf8) {
            unlikely();
            escape |= not_ascii;
        }

        let dropped = blank & !open & all(self.drops_blanks());
        let extends = classes.escape & !blank & all(shapes.escapes_extend_blanks)
            | not_ascii & all(shapes.unicode_extends_blanks);
        let numbers = numbers::cut(window, shapes, &classes, open, vector);
        let shapeless =
            beyond | numbers.shapeless | wrong_closer | escape & open | dropped << 1 & extends;

        let in_word =
            word & word << 1 & !numbers.parted | classes.sigil << 1 & word & !classes.digit;
        let in_operator = classes.operator_head << 1 & classes.operator_tail;
        let inside = in_word | numbers.joined | in_operator | blank & blank << 1 | open << 1;
        let bounds = !inside & !shapeless & shapeless.wrapping_sub(1);
        // One candidate that fills the window would fill the next too.
        Cut { bounds, dropped, is_stuck: (shapeless != 0) | (bounds == 1) }
    }

    /// How many blanks start `text`, if they are few and are dropped, and the byte after them.
    #[inline(always)]
    pub(super) fn pass_blanks(&self, text: &[u8], vector: impl Vector) -> Option<(usize, u8)> {
        let text = text.first_chunk()?;
        let blanks = vector.span(text, &self.shapes.planes.classes.blank);
        let &next = text.get(blanks)?;
        let is_dropped = self.drops_blanks() && !self.shapes.escapes_extend_blanks;
        let is_bound = next.is_ascii() | !self.shapes.unicode_extends_blanks;
        (is_dropped && is_bound).then_some((blanks, next))
    }

    #[inline(always)]
    fn drops_blanks(&self) -> bool {
        match self.shapes.blanks {
            Blanks::Visible => false,
            Blanks::Hidden => !self.with_hidden,
            Blanks::Skipped => true,
        }
    }
}

/// A choice as a mask, which constant shapes fold away and others apply without a branch.
#[inline(always)]
fn all(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}
