//! Runs the automaton over text.

use core::hint::select_unpredictable;

use super::input::{Input, decode};
use crate::tables::{Automaton, DEAD, StateId, Tag, tag};
use crate::vector::{Find, Level};

/// A run of the automaton that can be paused.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    pub state: StateId,
    /// The offset of the next character.
    pub at: usize,
    /// What the longest match so far yields.
    pub tag: Tag,
    /// Where that match ends.
    pub end: usize,
}

impl Walk {
    #[inline]
    pub fn new(state: StateId, at: usize) -> Self {
        Self { state, at, tag: tag::NONE, end: at }
    }

    /// Goes on until no rule can match more, or the input ends.
    #[inline(always)]
    pub fn run(&mut self, automaton: &Automaton, level: Level, input: Input) {
        let text = input.bytes;
        let mut header = automaton.header(self.state);
        while let Some(&byte) = text.get(self.at) {
            let (column, length) = if byte.is_ascii() {
                (automaton.ascii_columns[usize::from(byte)], 1)
            } else {
                let Some((code_point, length)) = decode(&text[self.at..]) else { break };
                (automaton.unicode_column(code_point), length)
            };
            self.state = automaton.next(self.state, header, column);
            if self.state == DEAD {
                break;
            }
            self.at += length;
            header = automaton.header(self.state);
            if let Some(looping) = automaton.loops.get(header.loop_index())
                && (looping.keeps_unicode || byte.is_ascii())
            {
                let (exits, ascii_only) = (&looping.exits, !looping.keeps_unicode);
                self.at += level.run(Find { text: &text[self.at..], exits, ascii_only });
            }
            let accepts = header.tag() != tag::NONE;
            self.tag = select_unpredictable(accepts, header.tag(), self.tag);
            self.end = select_unpredictable(accepts, self.at, self.end);
        }
    }
}
