//! The middle speed: a match by a rule that has nothing to it but a tag, as comments, numbers and
//! line ends mostly are.
//!
//! It gives up, before it has changed anything that a general step would not, at the first sign of
//! anything more. `HAS_CONTEXT` is false for a lexer with one mode and one situation.

use super::matching::Walk;
use super::{Engine, Input, Progress, Raw};
use crate::tables::{Automaton, ByteSet, DEAD, Place, Role, Start, StateId, Tag, tag};
use crate::vector::{Job, Vector};

const NOT_SPACE: ByteSet = ByteSet::except(b" ");
/// Walks that fail within this many bytes are too short to need the memo.
const SHORT_WALK: usize = 8;

/// [`Engine::match_plainly`] as a job. It returns the window's masks.
pub(super) struct MatchPlainly<'a, 't, const HAS_CONTEXT: bool> {
    pub engine: &'a mut Engine<'t>,
    pub input: &'a Input<'a>,
}

impl<const HAS_CONTEXT: bool> Job for MatchPlainly<'_, '_, HAS_CONTEXT> {
    type Output = (u64, u64);

    #[inline(always)]
    fn run(self, vector: impl Vector) -> (u64, u64) {
        let Self { engine, input } = self;
        let progress = engine.match_plainly::<HAS_CONTEXT>(input, vector);
        engine.progress = progress.unwrap_or(Progress::NeedsStep);
        (engine.window.starts, engine.window.ends)
    }
}

impl Engine<'_> {
    #[inline(always)]
    fn match_plainly<const HAS_CONTEXT: bool>(
        &mut self,
        input: &Input,
        vector: impl Vector,
    ) -> Option<Progress> {
        let was_stepping = self.is_stepping;
        if !was_stepping {
            self.offset = self.window.stop();
        } else if !HAS_CONTEXT || self.starved.is_some() || !self.context.is_plain() {
            return None;
        } else if let Some(progress) = self.indent_plainly(input, vector) {
            self.try_resume(input);
            return Some(progress);
        }
        let start = self.offset;
        let rest = input.rest(start);
        let Some(&byte) = rest.first() else {
            return (!HAS_CONTEXT && input.is_complete && self.tables.rules.is_empty())
                .then_some(Progress::Ended);
        };
        if self.memo.is_careful(start) || HAS_CONTEXT && !self.context.nesting.is_shallow() {
            return None;
        }

        let state = match self.path {
            Some(path) if !was_stepping && path.steady[usize::from(byte)] => path.start,
            _ if !HAS_CONTEXT => return None,
            _ => {
                let Start(first, rest, hints) =
                    if self.mode.ignores_lines && self.context.origin != Some(start) {
                        self.start(Place::MIDDLE)
                    } else {
                        self.start(self.context.place(start, input))
                    };
                let hints = &self.tables.hints[usize::from(hints)];
                if first != DEAD && (!byte.is_ascii() || hints.preempted.contains(byte)) {
                    let (bytes, tag, number) = hints.sure.as_ref()?;
                    if !bytes.contains(byte) || was_stepping || self.context.fired_at(start) != 0 {
                        return None;
                    }
                    self.context.fired = Some((start, 1 << number));
                    return Some(self.commit_plainly(*tag, &[], input));
                }
                rest
            }
        };
        let automaton = &self.tables.automaton;
        let last = Walk { state, at: 0 }.run_in(automaton, rest, input.is_utf8, vector);
        // The character that ended the walk must have come in full.
        if last.at + 4 > rest.len() && !input.is_complete {
            return self.give_up(last);
        }
        let (mut tag, mut length) = (automaton.header(last.state).tag(), last.at);
        if tag == tag::NONE && length <= SHORT_WALK {
            self.memo.read(start, start + length);
            (tag, length) = last_match(automaton, state, &rest[..length]);
        }
        if !tag::is_kind(tag) && tag != tag::SKIP {
            return self.give_up(last);
        }

        if HAS_CONTEXT {
            let role = Role::of(self.tables.roles, tag);
            if was_stepping && role.opens_line() && !self.context.indentation.is_settled() {
                return self.give_up(last);
            } else if was_stepping || !role.is_quiet || !self.mode.ignores_lines {
                return Some(self.commit_plainly(tag, &rest[..length], input));
            }
            self.context.follow(role);
            self.context.nesting.nest_quickly(role);
        }
        self.offset = start + length;
        if !HAS_CONTEXT
            && self.batch.is_due_after(start, self.offset)
            && self.mode.starts[0].0 == DEAD
        {
            let settled =
                self.batch.fill(automaton, state, &rest[length..], self.offset, self.unwanted == 0);
            self.window.start_at(self.offset + settled);
        } else if !self.window.resume_at(self.offset) {
            self.window.restart_at(self.offset, &rest[length..], byte, &self.path?.shapes.planes);
        }
        Some(self.offer(Raw::new(tag, start, start + length)))
    }

    /// Counts a walk that a general step will make again.
    #[inline(always)]
    fn give_up(&mut self, last: Walk) -> Option<Progress> {
        self.memo.steps += last.at as u64;
        None
    }

    /// Consumes a plain match after which the fast path may not hold.
    #[inline(always)]
    fn commit_plainly(&mut self, tag: Tag, text: &[u8], input: &Input) -> Progress {
        let (start, role) = (self.offset, Role::of(self.tables.roles, tag));
        self.context.pass(role);
        self.context.nesting.nest_quickly(role);
        if let Some(indent) = &self.tables.indent {
            self.context.indentation.read(text, start, tag == tag::SKIP, indent);
        }
        self.offset += text.len();
        self.is_stepping = true;
        self.window.suspend();
        self.try_resume(input);
        self.offer(Raw::new(tag, start, self.offset))
    }

    /// Between logical lines, yields an INDENT or a DEDENT, or passes spaces and opens the line.
    #[inline(always)]
    fn indent_plainly(&mut self, input: &Input, vector: impl Vector) -> Option<Progress> {
        let indentation = &mut self.context.indentation;
        if indentation.is_measuring() {
            let rest = input.rest(self.offset);
            // Bounded, since a general step may go through the spaces one at a time.
            let spaces = vector.find(&rest[..rest.len().min(256)], &NOT_SPACE, true);
            let &byte = rest.get(spaces).filter(|&&byte| self.mode.after_spaces.contains(byte))?;
            indentation.skip_spaces(spaces);
            self.offset += spaces;
            if !self.mode.line_openers.contains(byte) {
                return None;
            }
            indentation.open_line(self.offset);
            if !indentation.is_due() || indentation.has_error() {
                return Some(Progress::Moved);
            }
        }
        self.indentation_due()
    }
}

/// The tag and the end of the last match in `text`.
#[cold]
fn last_match(automaton: &Automaton, state: StateId, text: &[u8]) -> (Tag, usize) {
    let path = Walk { state, at: 0 }.path(automaton, text);
    let ends = path.map(|walk| (automaton.header(walk.state).tag(), walk.at));
    ends.filter(|&(tag, _)| tag != tag::NONE).last().unwrap_or((tag::NONE, 0))
}
