//! Finds the tokens that span lines and whose closer is also an opener, as with `"""`.
//!
//! A lane that starts inside one takes its closer for an opener, and has text and code the wrong
//! way round from then on. So no such token is followed over a line end. The matcher takes it, and
//! every lane is in step again on the line after its closer.

use std::collections::{HashMap, HashSet, VecDeque};

use lexgen_runtime::tables::tag;

use super::Source;
use super::body::Delimiters;
use crate::automata::{DEAD, StateId};

/// Longer closers are not looked for.
const MAX_CLOSER: usize = 4;

#[derive(Default)]
pub struct Mirrors {
    closers: HashMap<StateId, Option<Vec<u8>>>,
}

impl Mirrors {
    /// Whether `state` is the body of such a token, among the rules of `start`.
    pub fn is_body(&mut self, source: &Source, start: StateId, state: StateId) -> bool {
        self.closer(source, state).is_some_and(|closer| self.reopens(source, start, &closer))
    }

    /// Whether `closer`, read from `start`, opens a token that the same text closes.
    pub fn reopens(&mut self, source: &Source, start: StateId, closer: &[u8]) -> bool {
        let dfa = source.dfa;
        let read = |state, byte| {
            Some(dfa.next(state, byte))
                .filter(|&it| it != DEAD)
                .unwrap_or_else(|| dfa.next(start, byte))
        };
        let state = closer.iter().copied().fold(start, read);
        let mut delimiters =
            source.rules.choice(dfa.states[state].label).filter_map(Delimiters::of);
        delimiters.any(|it| it.closer == closer)
            || self.closer(source, read(state, b'a')).is_some_and(|it| it == closer)
    }

    /// The shortest text that turns `state` into another token, if it loops over lines of text.
    fn closer(&mut self, source: &Source, state: StateId) -> Option<Vec<u8>> {
        let dfa = source.dfa;
        (state != DEAD && dfa.next(state, b'\n') == state && dfa.next(state, b'a') == state)
            .then_some(())?;
        let search = || {
            let (mut seen, mut queue) =
                (HashSet::from([DEAD, state]), VecDeque::from([(state, Vec::new())]));
            while let Some((at, text)) =
                queue.pop_front().filter(|(_, text)| text.len() <= MAX_CLOSER)
            {
                if ![tag::NONE, dfa.states[state].label].contains(&dfa.states[at].label) {
                    return Some(text);
                }
                let marks = (0..128)
                    .filter(u8::is_ascii_punctuation)
                    .map(|byte| (dfa.next(at, byte), byte));
                queue.extend(
                    marks
                        .filter(|it| seen.insert(it.0))
                        .map(|(next, byte)| (next, [&text[..], &[byte]].concat())),
                );
            }
            None
        };
        self.closers.entry(state).or_insert_with(search).clone()
    }
}
