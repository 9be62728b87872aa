//! Finds where numbers differ from runs of word bytes. Their rarer parts are classified only in
//! windows that may have them.

use crate::tables::{Classes, Planes, Shapes};
use crate::vector::Vector;

/// Bit `i` of each mask speaks of the place before byte `i`.
pub(super) struct Numbers {
    /// Where a number and a word part.
    pub parted: u64,
    /// Where a number goes on from a sign, or over a point.
    pub joined: u64,
    /// Where a digit follows a zero that it may not.
    pub shapeless: u64,
}

/// `in_string` has the bytes that do not count.
#[inline(always)]
pub(super) fn cut(
    window: &[u8; 64],
    shapes: &Shapes,
    classes: &Classes<u64>,
    in_string: u64,
    vector: impl Vector,
) -> Numbers {
    let (&Classes { word, digit, zero, .. }, planes) = (classes, &shapes.planes);
    let first_digit = digit & !((if shapes.digits_in_words { word } else { digit }) << 1);
    let after_digits = after_runs(first_digit, digit);
    let parted = after_digits | if shapes.digits_in_words { 0 } else { first_digit };
    let mut numbers = Numbers { parted, joined: 0, shapeless: 0 };

    let mut fraction = 0;
    let letter_after_one_digit = first_digit << 1 & after_digits & word;
    if !planes.classes.prefixed_digit.is_empty() && letter_after_one_digit != 0 {
        let [prefix, prefixed_digit] = vector.classify(window, planes, Planes::USUAL).planes;
        let first = (letter_after_one_digit & prefix & prefix << 1) << 1 & prefixed_digit;
        numbers.parted = parted & !(first >> 1) | after_runs(first, prefixed_digit);
    } else if !planes.classes.point.union(planes.classes.sign).is_empty() && digit & !in_string != 0
    {
        let [point, sign] = vector.classify(window, planes, Planes::USUAL).planes;
        let between = after_digits & point & digit >> 1;
        // Of `1.2.3`, only the first point counts.
        let point = between & !after_runs(between << 1, digit);
        fraction = point << 1;
        numbers.joined = point | fraction | sign << 1 & first_digit;
    }
    numbers.shapeless = (first_digit & zero & !(in_string | fraction)) << 1 & digit;
    numbers
}

/// The place after each run of `bytes` that starts at one of `firsts`. Adding carries to it.
#[inline(always)]
fn after_runs(firsts: u64, bytes: u64) -> u64 {
    bytes.wrapping_add(firsts) & !bytes
}
