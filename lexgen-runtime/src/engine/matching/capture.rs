//! Finds the part of a match that its named group took.
//!
//! The automaton has a start for what comes before, in and after the group. One pass follows every
//! way to divide the match among those three. Ways that come to one state have the same future, so
//! only the preferred one goes on, and the pass is linear in the match.

use core::ops::Range;

use super::{Matcher, Walk};
use crate::engine::context::Stack;
use crate::tables::{DEAD, StateId, tag};

/// One way to divide the text so far. Of two in one state, the greater is preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Division {
    /// 0 before the group, 1 in it and 2 after it.
    part: usize,
    state: StateId,
    /// The start and the end of the group, once they are passed.
    group: [usize; 2],
}

impl Matcher<'_, '_> {
    /// The group's part of the match up to `end`: the last start, then the last end, with which all
    /// three `parts` of the pattern match.
    pub fn capture(&mut self, parts: [StateId; 3], end: usize) -> Range<usize> {
        let automaton = &self.tables.automaton;
        let has_matched = |way: &Division| automaton.header(way.state).tag() != tag::NONE;
        let first = Division { part: 0, state: parts[0], group: [0; 2] };
        let (mut ways, mut at) = (Stack::<_, 8>::new(first, 1), self.start);
        loop {
            let mut index = 0;
            while let Some(mut way) = ways.as_slice().get(index).copied() {
                if way.part < 2 && has_matched(&way) {
                    way.group[way.part] = at;
                    ways.push(Division { part: way.part + 1, state: parts[way.part + 1], ..way });
                }
                index += 1;
            }
            if at == end {
                break;
            }
            self.memo.steps += ways.len as u64;
            ways.as_mut_slice().sort_unstable_by(|one, other| other.cmp(one));
            let mut last = (0, DEAD);
            ways.retain(|way| {
                let is_new = core::mem::replace(&mut last, (way.part, way.state)) != last;
                let next =
                    Walk { state: way.state, at }.step(automaton, self.input).filter(|_| is_new);
                next.map(|next| way.state = next.state).is_some()
            });
            at += self.input.character_length(at).unwrap_or(1);
        }
        let whole = ways.as_slice().iter().filter(|way| way.part == 2 && has_matched(way));
        let [start, end] = whole.map(|way| way.group).max().unwrap_or([end; 2]);
        start..end
    }
}
