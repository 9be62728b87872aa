//! Chooses quotes, operators and sigils.

use lexgen_runtime::tables::{Classes, tag};

use super::CONTROLS;
use crate::automata::DEAD;
use crate::plan::bytes::{Bytes, filter, has, members};
use crate::plan::fast::{Shapes, View};

/// Operators longer than this are left to the automaton.
const MAX_OPERATOR: usize = 6;

impl Shapes {
    pub(super) fn choose_quotes(&mut self, view: &View) {
        let dfa = view.dfa;
        // A quote is a byte that opens a wide loop, and ends a token when it comes again.
        let body = |quote: u8| {
            let body = view.after(&[quote, b'x', b'x']);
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
    pub(super) fn choose_operators(&mut self, view: &View) {
        let dfa = view.dfa;
        let punctuation = self.unclassed() & !CONTROLS;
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
        let (cr, lf) = (1 << b'\r', 1 << b'\n');
        if self.classes.operator_head == 0
            && self.unclassed() & !view.terms.barred & (cr | lf) == cr | lf
            && tag::is_kind(view.label(b"\r\n"))
        {
            (self.classes.operator_head, self.classes.operator_tail) = (cr, lf);
        }
    }

    /// Finds the bytes that make a token of any word after them, as `$` and `@` often do.
    pub(super) fn choose_sigils(&mut self, view: &View) {
        let Classes { word, point, sign, .. } = self.classes;
        self.classes.sigil = filter(self.unclassed() & !(point | sign), |sigil| {
            let name = view.after(&[sigil, b'z', b'z', b'z']);
            let stays = view.dfa.ascii_where(name, |target| target == name);
            // What takes spaces too is a comment.
            has(word & stays, b'z')
                && !has(stays, b' ')
                && tag::is_kind(view.dfa.states[name].label)
        });
    }

    /// The bytes that are no blank, word byte, quote or part of an operator.
    pub(super) fn unclassed(&self) -> Bytes {
        let Classes { blank, word, quote, operator_head, operator_tail, .. } = self.classes;
        !(blank | word | quote | operator_head | operator_tail)
    }
}
