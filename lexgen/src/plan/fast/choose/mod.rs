//! Chooses how the fast path cuts text into candidates: which bytes are blanks, words, digits,
//! operators and quotes.
//!
//! The choice is read off the automaton's loops. Apart from dropping blanks, it is only a guess at
//! where tokens end: a poor one costs speed, and `verdicts.rs` keeps it from costing more.

mod numbers;
mod punctuation;

use lexgen_runtime::tables::{Blanks, Classes, Tag, tag};

use super::{Shapes, View};
use crate::automata::{DEAD, StateId};
use crate::plan::bytes::{ALL, Bytes, filter, has, members};

const CONTROLS: Bytes = (1 << 32) - 1;
const DIGITS: Bytes = ((1 << 10) - 1) << b'0';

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
        // If only digits loop, they are numbers, and there are no names.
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
        shapes.choose_quotes(view);
        shapes.choose_operators(view);
        shapes.choose_numbers(view);
        shapes.choose_sigils(view);
        shapes
    }
}

impl View<'_> {
    /// The state after `text`, which is not empty.
    fn after(&self, text: &[u8]) -> StateId {
        text[1..].iter().fold(self.first(text[0]), |state, &byte| self.dfa.next(state, byte))
    }

    /// What `text` yields, if the match ends with it.
    fn label(&self, text: &[u8]) -> Tag {
        self.dfa.states[self.after(text)].label
    }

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
        let is_token = |letter| self.label(&[letter]) != tag::NONE;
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
