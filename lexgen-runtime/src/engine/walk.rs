//! Runs the automaton over text.

use super::input::{Input, decode};
use crate::tables::{Automaton, DEAD, StateId};
use crate::vector::Vector;

/// A place in the automaton and in the text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    pub state: StateId,
    /// The offset of the next character.
    pub at: usize,
}

impl Walk {
    /// Goes on to the last live state. Most tokens end there, so matches on the way are not noted.
    #[inline(always)]
    pub fn run(&mut self, automaton: &Automaton, input: Input, vector: impl Vector) {
        loop {
            if automaton.is_plain(self.state) {
                loop {
                    let Some(&byte) = input.bytes.get(self.at) else { return };
                    let column = automaton.byte_columns[usize::from(byte)];
                    let next = automaton.states[self.state as usize + usize::from(column)];
                    if next == DEAD {
                        return;
                    } else if !automaton.is_plain(next) {
                        break;
                    }
                    *self = Self { state: next, at: self.at + 1 };
                }
            }
            if !self.step(automaton, input) {
                return;
            }
            self.cross_loop(automaton, input, vector);
        }
    }

    /// Reads one character, unless no rule could go on with it.
    #[inline(always)]
    pub fn step(&mut self, automaton: &Automaton, input: Input) -> bool {
        let Some(&byte) = input.bytes.get(self.at) else { return false };
        let (column, length) = if byte.is_ascii() {
            (automaton.byte_columns[usize::from(byte)], 1)
        } else {
            let Some((code_point, length)) = decode(&input.bytes[self.at..]) else { return false };
            (automaton.unicode_column(code_point), length)
        };
        let next = automaton.next(self.state, automaton.header(self.state), column);
        if next != DEAD {
            *self = Self { state: next, at: self.at + length };
        }
        next != DEAD
    }

    /// Passes the characters on which the state loops, if they are many.
    #[inline(always)]
    pub fn cross_loop(&mut self, automaton: &Automaton, input: Input, vector: impl Vector) {
        let Some(looping) = automaton.loops.get(automaton.header(self.state).loop_index()) else {
            return;
        };
        let rest = &input.bytes[self.at..];
        if looping.keeps_unicode || rest.first().is_some_and(u8::is_ascii) {
            self.at += vector.find(rest, &looping.exits, !looping.keeps_unicode);
        }
    }
}
