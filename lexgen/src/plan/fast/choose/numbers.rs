//! Chooses what a number may have besides its digits.

use lexgen_runtime::tables::{Classes, Tag, tag};

use super::CONTROLS;
use crate::plan::bytes::{filter, has, members};
use crate::plan::fast::{Shapes, View};

impl Shapes {
    pub(super) fn choose_numbers(&mut self, view: &View) {
        let kind = view.label(b"11");
        if !has(self.classes.digit, b'0') || !has(self.classes.digit, b'1') || !tag::is_kind(kind) {
            return;
        }
        let prefixed_kind = if self.digits_in_words { self.choose_prefix(view) } else { None };
        if prefixed_kind.is_none() {
            self.choose_point_and_sign(view, kind);
        }
        // One verdict must serve the long candidates that start with a zero. If `011` and `019`
        // would spoil it, they are left out.
        let usual = prefixed_kind.or((self.classes.point | self.classes.sign != 0).then_some(kind));
        let spoils = |usual| [b"011", b"019"].iter().any(|text| view.label(*text) != usual);
        if usual.is_some_and(spoils) {
            self.classes.zero = 1 << b'0';
        }
    }

    /// Finds a prefix such as `0x`, and returns the kind of the numbers that have it.
    fn choose_prefix(&mut self, view: &View) -> Option<Tag> {
        let Classes { word, digit, .. } = self.classes;
        let loop_after = |letter: u8| {
            let state = view.after(&[b'0', letter, b'0', b'0']);
            (
                view.dfa.ascii_where(state, |target| target == state) & word,
                view.dfa.states[state].label,
            )
        };
        let letters = filter(word & !digit, |letter| {
            let (digits, kind) = loop_after(letter);
            tag::is_kind(kind) && !has(digits, letter) && digits & digit == digit && digits != digit
        });
        let widest =
            members(letters).map(loop_after).max_by_key(|(digits, _)| digits.count_ones())?;
        self.classes.prefix = 1 << b'0' | filter(letters, |letter| loop_after(letter) == widest);
        self.classes.prefixed_digit = widest.0;
        Some(widest.1)
    }

    /// Joins `-` and `.` to numbers in data formats, which are full of them, where the kind stays
    /// the same. Code has too few to repay the work in each window.
    fn choose_point_and_sign(&mut self, view: &View, kind: Tag) {
        let (signs, point) = (1 << b'-' | 1 << b'+', 1 << b'.');
        self.classes.sign =
            filter(self.unclassed() & signs, |sign| view.label(&[sign, b'1', b'1']) == kind);
        if (self.classes.sign != 0 || self.classes.operator_head & !CONTROLS == 0)
            && view.label(b"1.11") == kind
        {
            self.classes.point = self.unclassed() & point;
        }
    }
}
