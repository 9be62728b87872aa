//! Runs the automaton over text.

use crate::engine::input::{Input, decode};
use crate::tables::{Automaton, CharRange, DEAD, Loop, StateId};
use crate::vector::{Job, Vector};

/// A place in the automaton and in the text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    pub state: StateId,
    /// The offset of the next character.
    pub at: usize,
}

/// Text that is not known to be UTF-8 is checked in stretches of this length.
const CHECKED_STRETCH: usize = 256;

impl Walk {
    /// Goes on to the last live state. Most tokens end there, so matches on the way are not noted.
    #[inline(always)]
    pub fn run(self, automaton: &Automaton, input: &Input, vector: impl Vector) -> Self {
        let (text, mut walk) = (input.bytes, Self { at: self.at - input.base, ..self });
        let mut range = CharRange::default();
        loop {
            let header = automaton.header(walk.state);
            if let Some(looping) = automaton.loops.get(header.loop_index()) {
                walk.at += cross(looping, &text[walk.at..], input.is_utf8(), vector);
            }
            let Some((column, length)) = read(automaton, input, &text[walk.at..], &mut range)
            else {
                break;
            };
            let state = automaton.next(walk.state, header, column);
            if state == DEAD {
                break;
            }
            let has_looped = state == walk.state;
            walk = Self { state, at: walk.at + length };
            if automaton.header(state).is_last() {
                break;
            } else if length > 1 {
                // A word in another script stays in this loop.
                while let Some((_, length)) =
                    decode(&text[walk.at..]).filter(|&(next, _)| has_looped && range.contains(next))
                {
                    walk.at += length;
                }
            } else if state <= automaton.last_plain
                && walk.run_in_ascii(automaton, text, input.is_utf8(), vector)
            {
                break;
            }
        }
        Self { at: walk.at + input.base, ..walk }
    }

    /// Goes on, with `at` counting from the start of `text`, and tells whether the automaton died.
    /// It stops early at all that is rare: a sparse state, a character outside ASCII, or the end of
    /// `text`.
    #[inline(always)]
    fn run_in_ascii(
        &mut self,
        automaton: &Automaton,
        text: &[u8],
        is_utf8: bool,
        vector: impl Vector,
    ) -> bool {
        let Automaton { states, byte_columns, last_plain, last_full, loops, .. } = *automaton;
        if self.state > last_full {
            return false;
        }
        while let Some(&byte) = text.get(self.at) {
            let next = states[self.state as usize + usize::from(byte_columns[usize::from(byte)])];
            // The dead state wraps around.
            if next.wrapping_sub(1) < last_plain {
                *self = Self { state: next, at: self.at + 1 };
                continue;
            } else if next.wrapping_sub(1) >= last_full {
                return next == DEAD;
            }
            *self = Self { state: next, at: self.at + 1 };
            let Loop { exits, keeps_unicode } = &loops[automaton.header(next).loop_index()];
            self.at += vector.find(&text[self.at..], exits, !(keeps_unicode & is_utf8));
        }
        false
    }

    /// Reads a character, unless no rule could go on with it.
    #[inline(always)]
    pub fn step(self, automaton: &Automaton, input: &Input) -> Option<Self> {
        let (column, length) =
            read(automaton, input, input.rest(self.at), &mut CharRange::default())?;
        let state = automaton.next(self.state, automaton.header(self.state), column);
        (state != DEAD).then_some(Self { state, at: self.at + length })
    }

    /// Whether a walk that stopped here could go on when more of the input comes.
    #[inline(always)]
    pub fn is_starved(self, automaton: &Automaton, input: &Input) -> bool {
        input.lacks_character(self.at) && !automaton.header(self.state).is_last()
    }
}

/// The column and the length of the first character of `rest`.
#[inline(always)]
fn read(
    automaton: &Automaton,
    input: &Input,
    rest: &[u8],
    range: &mut CharRange,
) -> Option<(u16, usize)> {
    let &byte = rest.first()?;
    if byte.is_ascii() {
        return Some((automaton.byte_columns[usize::from(byte)], 1));
    }
    let (code_point, length) = input.decode(rest)?;
    Some((automaton.unicode_column(code_point, range), length))
}

/// How many bytes at the start of `rest` are characters that stay in the loop.
#[inline(always)]
fn cross(looping: &Loop, rest: &[u8], is_utf8: bool, vector: impl Vector) -> usize {
    let skips_unicode = looping.keeps_unicode && is_utf8;
    if skips_unicode || rest.first().is_some_and(u8::is_ascii) {
        vector.find(rest, &looping.exits, !skips_unicode)
    } else if looping.keeps_unicode {
        let length = vector.find(&rest[..rest.len().min(CHECKED_STRETCH)], &looping.exits, false);
        str::from_utf8(&rest[..length]).map_or_else(|error| error.valid_up_to(), str::len)
    } else {
        0
    }
}

/// [`Walk::run`] as a job.
pub(crate) struct Run<'a>(pub Walk, pub &'a Automaton<'a>, pub &'a Input<'a>);

impl Job for Run<'_> {
    type Output = Walk;

    #[inline(always)]
    fn run(self, vector: impl Vector) -> Walk {
        self.0.run(self.1, self.2, vector)
    }
}
