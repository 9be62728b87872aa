//! Chooses how the fast path cuts text into candidates: which bytes are blanks, words, digits,
//! operators and quotes.
//!
//! The choice is read off the automaton's loops. Apart from dropping blanks, it is only a guess at
//! where tokens end: a poor one costs speed, and `verdicts.rs` keeps it from costing more.

use lexgen_runtime::tables::{Blanks, Classes, Tag, tag};

use super::View;
use crate::automata::{DEAD, StateId};
use crate::plan::bytes::{ALL, Bytes, filter, has, members};

const CONTROLS: Bytes = (1 << 32) - 1;
const DIGITS: Bytes = ((1 << 10) - 1) << b'0';
/// Operators longer than this are left to the automaton.
const MAX_OPERATOR: usize = 6;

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

/// How far a candidate has got. This mirrors the engine's `cut.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Blank,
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
    /// The shapes that suit the automaton.
    pub(super) fn choose(view: &View) -> Self {
        let skipped = view.droppable(|tag| tag == tag::SKIP);
        let unseen = view.droppable(|tag| tag == tag::SKIP || tag & tag::HIDDEN != 0);
        let (mut blank, blanks) = match (skipped, unseen) {
            (_, 0) => (0, Blanks::Visible),
            _ if skipped == unseen || has(skipped, b' ') => (skipped, Blanks::Skipped),
            _ => (unseen, Blanks::Hidden),
        };
        let after_blanks = view.closure(blank);
        let extends = |state: &StateId| view.dfa.ascii_where(*state, |target| target != DEAD);
        let extends_blank =
            after_blanks.iter().map(extends).fold(0, |all, bytes| all | bytes) & !blank;
        let unicode_extends_blanks = after_blanks
            .iter()
            .any(|&state| view.dfa.unicode_targets(state).any(|target| target != DEAD));

        let loops = view.loops();
        let (word_firsts, word) = loops
            .iter()
            .map(|&(firsts, set)| (firsts, set & !blank))
            .find(|&(firsts, set)| firsts & set != 0)
            .unwrap_or_default();
        let (word_firsts, word) = if word & !DIGITS == 0 {
            (0, view.keyword_letters() & !blank)
        } else {
            (word_firsts, word)
        };
        let is_number = |&&(firsts, set): &&(Bytes, Bytes)| {
            has(firsts & set & !word_firsts, b'1') && set & blank == 0
        };
        let digit = loops.iter().find(is_number).map_or(0, |&(_, set)| set & !word_firsts);
        let (digits_in_words, word) = (word & digit != 0, word | digit);
        if blank == 0 {
            let is_space = |&&(firsts, set): &&(Bytes, Bytes)| has(firsts & set & !word, b' ');
            blank = loops.iter().find(is_space).map_or(0, |&(_, set)| set & !word);
        }

        let classes = Classes { blank, escape: extends_blank, word, digit, ..Classes::default() };
        let mut shapes = Self {
            classes,
            digits_in_words,
            blanks,
            escapes_extend_blanks: extends_blank != 0,
            unicode_extends_blanks,
            unicode_in_strings: true,
        };
        if digits_in_words {
            shapes.choose_prefix(view);
        }
        shapes.choose_quotes(view);
        shapes.choose_operators(view);
        if shapes.classes.prefix == 0 {
            shapes.choose_point_and_sign(view);
        }
        shapes
    }

    /// Finds a prefix such as `0x`, if the numbers after it are of the same kind as those without.
    fn choose_prefix(&mut self, view: &View) {
        let (dfa, Classes { word, digit, .. }) = (view.dfa, self.classes);
        let after = |second: u8| {
            [second, b'0', b'0'].iter().fold(view.first(b'0'), |state, &byte| dfa.next(state, byte))
        };
        let kind = dfa.states[after(b'0')].label;
        let digits_after =
            |letter: u8| dfa.ascii_where(after(letter), |target| target == after(letter)) & word;
        let letters = filter(word & !digit, |letter| {
            dfa.states[after(letter)].label == kind && !has(digits_after(letter), letter)
        });
        let widest = members(letters).map(digits_after).max_by_key(|digits| digits.count_ones());
        let is_usable = |digits: &Bytes| {
            has(digit, b'0') && tag::is_kind(kind) && digits & digit == digit && *digits != digit
        };
        if let Some(digits) = widest.filter(is_usable) {
            self.classes.prefix =
                1 << b'0' | filter(letters, |letter| digits_after(letter) == digits);
            self.classes.prefixed_digit = digits;
        }
    }

    /// Joins `-` and `.` to numbers in data formats, which are full of them, where the kind stays
    /// the same. Code has too few to repay the work in each window.
    fn choose_point_and_sign(&mut self, view: &View) {
        let Classes { blank, word, digit, quote, operator_head, operator_tail, .. } = self.classes;
        let label = |text: &[u8]| {
            let end = text[1..]
                .iter()
                .fold(view.first(text[0]), |state, &byte| view.dfa.next(state, byte));
            view.dfa.states[end].label
        };
        let kind = label(b"11");
        if !has(digit, b'0') || !has(digit, b'1') || !tag::is_kind(kind) {
            return;
        }
        let free = !(blank | word | quote | operator_head | operator_tail);
        self.classes.sign =
            filter(free & (1 << b'-' | 1 << b'+'), |sign| label(&[sign, b'1', b'1']) == kind);
        if self.classes.sign != 0 || operator_head == 0 {
            self.classes.point = filter(free & 1 << b'.', |_| label(b"1.11") == kind);
        }
        if self.classes.sign | self.classes.point != 0 && label(b"011") != kind {
            self.classes.prefix = 1 << b'0';
        }
    }

    fn choose_quotes(&mut self, view: &View) {
        let dfa = view.dfa;
        // A quote is a byte that opens a wide loop, and ends a token when it comes again.
        let body = |quote: u8| {
            let body = b"xx".iter().fold(view.first(quote), |state, &byte| dfa.next(state, byte));
            let stays = dfa.ascii_where(body, |target| target == body);
            let closes =
                !has(stays, quote) && tag::is_kind(dfa.states[dfa.next(body, quote)].label);
            (body != DEAD && closes && stays.count_ones() > 64).then_some((quote, body, stays))
        };
        let mut quotes: Vec<_> =
            members(!(self.classes.blank | self.classes.word | self.classes.escape))
                .filter_map(body)
                .collect();
        quotes.sort_by_key(|(quote, ..)| {
            b"\"'`".iter().position(|usual| usual == quote).unwrap_or(usize::MAX)
        });
        for &(quote, body, stays) in quotes.iter().take(2) {
            self.classes.quote |= 1 << quote;
            // Requiring the first character to reach the body keeps every later one there.
            let opened = view.first(quote);
            self.classes.escape |= !(stays & dfa.ascii_where(opened, |target| target == body));
            let mut unicode = dfa.unicode_targets(opened).chain(dfa.unicode_targets(body));
            self.unicode_in_strings &= unicode.all(|target| target == body);
        }
        self.classes.second_quote = self.classes.quote & self.classes.quote.wrapping_sub(1);
        self.classes.escape |= view.terms.barred;
        self.classes.escape &= !self.classes.quote;
    }

    /// Joins each pair of bytes that follow each other in a token made of punctuation.
    fn choose_operators(&mut self, view: &View) {
        let dfa = view.dfa;
        let punctuation = !(self.classes.blank | self.classes.word | self.classes.quote | CONTROLS);
        let mut paths: Vec<_> =
            members(punctuation).map(|byte| (view.first(byte), 0, 0, byte)).collect();
        for _ in 1..MAX_OPERATOR {
            let mut longer = Vec::new();
            for (state, heads, tails, last) in paths {
                let goes_on = dfa.ascii_where(state, |target| target != DEAD);
                // What takes most word bytes too is a comment or a character literal.
                if self.classes.word != 0
                    && (goes_on & self.classes.word).count_ones()
                        > self.classes.word.count_ones().max(20) / 2
                {
                    continue;
                }
                for byte in members(goes_on & punctuation) {
                    let (target, heads, tails) =
                        (dfa.next(state, byte), heads | 1 << last, tails | 1 << byte);
                    let is_new = heads & !self.classes.operator_head != 0
                        || tails & !self.classes.operator_tail != 0;
                    let is_body =
                        dfa.ascii_where(target, |next| next == target) & self.classes.word != 0;
                    if tag::is_kind(dfa.states[target].label) && !is_body {
                        self.classes.operator_head |= heads;
                        self.classes.operator_tail |= tails;
                    }
                    if longer.len() < 1000 && (is_new || target != state) {
                        longer.push((target, heads, tails, byte));
                    }
                }
            }
            paths = longer;
        }
        // Any head joins any tail, so CRLF is an operator only where there is no other.
        let crlf = dfa.states[dfa.next(view.first(b'\r'), b'\n')].label;
        let is_free = !(self.classes.blank | self.classes.word | self.classes.quote);
        if self.classes.operator_head == 0
            && has(is_free, b'\r')
            && has(is_free, b'\n')
            && tag::is_kind(crlf)
        {
            (self.classes.operator_head, self.classes.operator_tail) = (1 << b'\r', 1 << b'\n');
        }
    }

    /// The shape of a candidate that starts with `byte`.
    pub(super) fn first(&self, byte: u8) -> Shape {
        let choices = [
            (self.classes.blank, Shape::Blank),
            (self.classes.digit & self.classes.prefix, Shape::Zero),
            (self.classes.digit, Shape::Digits),
            (self.classes.word, Shape::Word),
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
            Shape::Word => self.classes.word & !self.classes.digit,
            Shape::Digits => self.classes.digit | self.classes.point,
            Shape::Sign | Shape::Point | Shape::Fraction => self.classes.digit,
            Shape::Zero if self.classes.prefixed_digit == 0 => self.classes.point,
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

impl View<'_> {
    /// The live states that one or more of `bytes` lead to from the start.
    fn closure(&self, bytes: Bytes) -> Vec<StateId> {
        let mut seen = std::collections::HashSet::from([DEAD]);
        let mut states: Vec<_> = members(bytes)
            .map(|byte| self.first(byte))
            .filter(|&state| seen.insert(state))
            .collect();
        let mut done = 0;
        while let Some(&state) = states.get(done) {
            states.extend(
                members(bytes)
                    .map(|byte| self.dfa.next(state, byte))
                    .filter(|&next| seen.insert(next)),
            );
            done += 1;
        }
        states
    }

    /// Bytes whose runs give nothing but matches that are `unseen`, however they are divided.
    fn droppable(&self, unseen: impl Fn(Tag) -> bool) -> Bytes {
        let is_unseen = |state: StateId| unseen(self.dfa.states[state].label);
        // A comment's opener is left out, or else its body would count as extending blanks.
        let is_narrow =
            |state| self.dfa.ascii_where(state, |target| target != DEAD).count_ones() < 64;
        let bytes = filter(self.terms.steady, |byte| {
            is_unseen(self.first(byte)) && is_narrow(self.first(byte))
        });
        if self.closure(bytes).into_iter().all(is_unseen) { bytes } else { 0 }
    }

    /// What words are made of in a format with no names: letters, unless one is a token alone.
    fn keyword_letters(&self) -> Bytes {
        let letters = filter(ALL, |byte| byte.is_ascii_alphabetic());
        let is_token = |letter| self.dfa.states[self.first(letter)].label != tag::NONE;
        if members(letters).any(is_token) { 0 } else { letters }
    }

    /// Tokens that loop: the bytes that start each and the bytes that it loops on, commonest first.
    fn loops(&self) -> Vec<(Bytes, Bytes)> {
        let dfa = self.dfa;
        let mut loops: Vec<(StateId, Bytes, Bytes)> = Vec::new();
        for byte in members(ALL) {
            // Repeating a byte soon leaves any keyword that it starts.
            let mut states =
                std::iter::successors(Some(self.first(byte)), |&state| Some(dfa.next(state, byte)));
            let Some(state) = states.nth(8).filter(|&state| tag::is_kind(dfa.states[state].label))
            else {
                continue;
            };
            match loops.iter_mut().find(|(known, ..)| *known == state) {
                Some((_, firsts, _)) => *firsts |= 1 << byte,
                None => loops.push((
                    state,
                    1 << byte,
                    dfa.ascii_where(state, |target| target == state) & !self.terms.barred,
                )),
            }
        }
        // Names that differ by their first letter, such as capitalised ones, are one sort of word.
        let mut merged: Vec<(Bytes, Bytes)> = Vec::new();
        for (_, firsts, set) in loops {
            match merged.iter_mut().find(|(_, known)| *known == set) {
                Some((known, _)) => *known |= firsts,
                None => merged.push((firsts, set)),
            }
        }
        merged.retain(|&(firsts, set)| firsts.count_ones() > 1 || set.count_ones() < 32);
        merged.sort_by_key(|(firsts, _)| std::cmp::Reverse((firsts & !CONTROLS).count_ones()));
        merged
    }
}
