//! The shapes of the fast path's candidates, a byte at a time. The engine's `fast/cut.rs` has the
//! same as arithmetic on masks, and the two must agree.

use lexgen_runtime::tables::{Blanks, Classes};

use crate::plan::bytes::{Bytes, has};

/// Owns the contents of the engine's `Shapes`, whose fields these are.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Shapes {
    pub classes: Classes<Bytes>,
    pub digits_in_words: bool,
    pub blanks: Blanks,
    pub escapes_extend_blanks: bool,
    pub unicode_extends_blanks: bool,
    pub unicode_in_strings: bool,
}

/// How far a candidate has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Blank,
    Sigil,
    Word,
    Digits,
    /// After the digit that may begin a prefix, or that no other may follow.
    Zero,
    /// After a prefix. No candidate ends here: it is cut after the digit instead.
    Prefix,
    PrefixedDigits,
    Sign,
    /// After a point. No candidate ends here: it is cut before the point instead.
    Point,
    Fraction,
    /// After a byte that an operator may go on from.
    Operator,
    /// Inside a string opened by this quote. No candidate ends here.
    String(u8),
    Ended,
}

impl Shapes {
    /// The shape of a candidate that starts with `byte`.
    pub(super) fn first(&self, byte: u8) -> Shape {
        let choices = [
            (self.classes.blank, Shape::Blank),
            (self.classes.digit & self.classes.prefix | self.classes.zero, Shape::Zero),
            (self.classes.digit, Shape::Digits),
            (self.classes.word, Shape::Word),
            (self.classes.sigil, Shape::Sigil),
            (self.classes.sign, Shape::Sign),
            (self.classes.operator_head, Shape::Operator),
            (self.classes.quote, Shape::String(byte)),
        ];
        choices
            .into_iter()
            .find(|&(set, _)| has(set, byte))
            .map_or(Shape::Ended, |(_, shape)| shape)
    }

    /// The bytes with which a candidate of this shape goes on.
    pub(super) fn continues(&self, shape: Shape) -> Bytes {
        match shape {
            Shape::Blank => self.classes.blank,
            Shape::Word if self.digits_in_words => self.classes.word,
            Shape::Word | Shape::Sigil => self.classes.word & !self.classes.digit,
            Shape::Digits => self.classes.digit | self.classes.point,
            Shape::Sign | Shape::Point | Shape::Fraction => self.classes.digit,
            Shape::Zero if self.classes.zero != 0 => {
                (self.classes.prefix & !self.classes.digit) | self.classes.point
            }
            Shape::Zero => self.classes.digit | self.classes.prefix,
            Shape::Prefix | Shape::PrefixedDigits => self.classes.prefixed_digit,
            Shape::Operator => self.classes.operator_tail,
            Shape::String(quote) => !self.classes.escape & !self.classes.quote | 1 << quote,
            Shape::Ended => 0,
        }
    }

    /// The bytes that cannot follow a candidate of this shape.
    pub(super) fn absorbs(&self, shape: Shape) -> Bytes {
        match shape {
            Shape::Zero | Shape::Digits => self.classes.digit,
            _ => self.continues(shape),
        }
    }

    /// The shape after a byte with which it goes on.
    pub(super) fn next(&self, shape: Shape, byte: u8) -> Shape {
        match shape {
            Shape::Operator if !has(self.classes.operator_head, byte) => Shape::Ended,
            Shape::Zero | Shape::Digits if has(self.classes.point, byte) => Shape::Point,
            Shape::Sigil => Shape::Word,
            Shape::Point => Shape::Fraction,
            Shape::Sign => self.first(byte),
            Shape::Zero if has(self.classes.digit, byte) => Shape::Digits,
            Shape::Zero => Shape::Prefix,
            Shape::Prefix => Shape::PrefixedDigits,
            Shape::String(quote) if byte == quote => Shape::Ended,
            _ => shape,
        }
    }
}
