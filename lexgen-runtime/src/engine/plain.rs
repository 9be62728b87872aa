//! The middle speed: a match by a rule that has nothing to it but a tag, as comments, numbers and
//! line ends mostly are.
//!
//! It gives up, before it has changed anything that a general step would not, at the first sign of
//! anything more.

use core::marker::PhantomData;

use super::matching::{Run, Walk};
use super::{Engine, Input, Progress, Raw, Untaken};
use crate::Kind;
use crate::tables::{Automaton, ByteSet, DEAD, FastPath, Place, Role, Start, StateId, Tables, Tag, tag};
use crate::vector::{Job, Vector};

const NOT_SPACE: ByteSet = ByteSet::except(b" ");
/// Walks that fail within this many bytes are too short to need the memo.
const SHORT_WALK: usize = 8;

/// One plain match, as a job.
pub(super) struct MatchPlainly<'a, 't, K>(pub &'a mut Engine<'t>, pub &'a Input<'a>, pub PhantomData<K>);

impl<K: Kind> Job for MatchPlainly<'_, '_, K> {
    type Output = Untaken;

    #[inline(always)]
    fn run(self, vector: impl Vector) -> Untaken {
        let Self(engine, input, _) = self;
        let (tables, path) = (engine.tables_of::<K>(), engine.known_path::<K>().or(engine.path));
        let mut plain = Plain { engine, input, tables, path, vector };
        let progress = if tables.has_context() { plain.in_context() } else { plain.without_context() };
        engine.progress = progress.unwrap_or(Progress::NeedsStep); engine.window.untaken()
    }
}

/// An engine, with its tables and its fast path as constants where they are known.
struct Plain<'a, 't, V> {
    engine: &'a mut Engine<'t>,
    input: &'a Input<'a>,
    tables: &'t Tables<'t>,
    path: Option<&'t FastPath<'t>>,
    vector: V,
}

impl<V: Vector> Plain<'_, '_, V> {
    #[inline(always)]
    fn without_context(&mut self) -> Option<Progress> {
        if self.engine.is_stepping {
            return None;
        }
        let (start, path) = (self.engine.window.stop(), self.path?);
        self.engine.offset = start;
        let rest = self.input.rest(start);
        let Some(&first) = rest.first() else {
            return (self.input.is_complete && self.tables.rules.is_empty()).then_some(Progress::Ended);
        };
        if !path.steady[usize::from(first)] {
            return None;
        }
        let (tag, length) = self.walk(path.start, rest)?;
        let (end, after) = (start + length, rest.get(length..)?);
        self.engine.offset = end;
        if self.engine.batch.is_due_after(end) && self.tables.modes[0].starts[0].0 == DEAD {
            self.engine.fill_batch(path.start, after);
        } else {
            self.return_to_window(path, first, after);
        }
        Some(self.engine.offer(Raw::new(tag, start, end)))
    }

    #[inline(always)]
    fn in_context(&mut self) -> Option<Progress> {
        let (tables, input) = (self.tables, self.input);
        let was_stepping = self.engine.is_stepping;
        if !was_stepping {
            self.engine.offset = self.engine.window.stop();
        } else if !self.engine.is_plain() {
            return None;
        } else if let Some(progress) = self.indent() {
            self.engine.try_resume(tables, input);
            return Some(progress);
        }
        let start = self.engine.offset;
        let rest = input.rest(start);
        let &first = rest.first()?;
        if !self.engine.context.nesting.is_shallow() {
            return None;
        }

        let state = match self.path {
            Some(path) if !was_stepping && path.steady[usize::from(first)] => path.start,
            _ => {
                let engine = &mut *self.engine;
                let Start(first_state, rest, hints) =
                    if engine.mode.ignores_lines && engine.context.origin != Some(start) {
                        engine.start(tables, Place::MIDDLE)
                    } else {
                        engine.start(tables, engine.context.place(start, input))
                    };
                let hints = &tables.hints[usize::from(hints)];
                if first_state != DEAD && (!first.is_ascii() || hints.preempted.contains(first)) {
                    let (bytes, tag, number) = hints.sure.as_ref()?;
                    if !bytes.contains(first) || was_stepping || engine.context.fired_at(start) != 0 {
                        return None;
                    }
                    engine.context.fired = Some((start, 1 << number));
                    return Some(self.commit(*tag, &[]));
                }
                rest
            }
        };
        let (tag, length) = self.walk(state, rest)?;
        let (text, after) = rest.split_at_checked(length)?;
        let (role, engine) = (Role::of(tables.roles, tag), &mut *self.engine);
        if was_stepping && role.opens_line() && !engine.context.indentation.is_settled() {
            return None;
        } else if was_stepping || !role.is_quiet || !engine.mode.ignores_lines {
            return Some(self.commit(tag, text));
        }
        engine.context.follow(role);
        engine.context.nesting.nest_quickly(role);
        engine.offset = start + length;
        self.return_to_window(self.path?, first, after);
        Some(self.engine.offer(Raw::new(tag, start, start + length)))
    }

    /// The tag and the length of the match at the start of `rest`, if it is plain.
    #[inline(always)]
    fn walk(&mut self, state: StateId, rest: &[u8]) -> Option<(Tag, usize)> {
        let (automaton, mut last) = (&self.tables.automaton, Walk { state, at: 0 });
        if state <= automaton.last_full && last.dash(automaton, rest, self.input.is_utf8, self.vector) {
            let tag = automaton.header(last.state).tag();
            if tag::is_plain(tag) {
                return Some((tag, last.at));
            }
        }
        self.engine.finish_walk(state, last, self.input)
    }

    /// Lets the window go on after a match that began with `first`, and has the text `after` it.
    #[inline(always)]
    fn return_to_window(&mut self, path: &FastPath, first: u8, after: &[u8]) {
        let (offset, cutter) = (self.engine.offset, self.engine.cutter(path, self.input));
        if !self.engine.window.resume_at(offset) {
            self.engine.window.restart_at(offset, after, first, cutter, self.vector);
        }
    }

    /// Consumes a plain match after which the fast path may not hold.
    #[inline(always)]
    fn commit(&mut self, tag: Tag, text: &[u8]) -> Progress {
        let engine = &mut *self.engine;
        let (start, role) = (engine.offset, Role::of(self.tables.roles, tag));
        engine.context.pass(role);
        engine.context.nesting.nest_quickly(role);
        if let Some(indent) = &self.tables.indent {
            engine.context.indentation.read(text, start, tag == tag::SKIP, indent);
        }
        engine.offset += text.len();
        engine.is_stepping = true;
        engine.window.suspend();
        engine.try_resume(self.tables, self.input);
        engine.offer(Raw::new(tag, start, engine.offset))
    }

    /// Between logical lines, yields an INDENT or a DEDENT, or passes spaces and opens the line.
    #[inline(always)]
    fn indent(&mut self) -> Option<Progress> {
        self.tables.indent?;
        let engine = &mut *self.engine;
        let indentation = &mut engine.context.indentation;
        if indentation.is_measuring() {
            let rest = self.input.rest(engine.offset);
            // Bounded, since a general step may go through the spaces one at a time.
            let spaces = self.vector.find(&rest[..rest.len().min(256)], &NOT_SPACE, true);
            let &byte = rest.get(spaces).filter(|&&byte| engine.mode.after_spaces.contains(byte))?;
            indentation.skip_spaces(spaces);
            engine.offset += spaces;
            if !engine.mode.line_openers.contains(byte) {
                return None;
            }
            indentation.open_line(engine.offset);
            if !indentation.is_due() || indentation.has_error() {
                return Some(Progress::Moved);
            }
        }
        engine.indentation_due()
    }
}

impl Engine<'_> {
    /// What is rare in `Plain::walk`, which got from `state` as far as `last`.
    #[inline(never)]
    fn finish_walk(&mut self, state: StateId, last: Walk, input: &Input) -> Option<(Tag, usize)> {
        let (automaton, start) = (&self.tables.automaton, self.offset);
        let last = self.level.run(Run(Walk { at: start + last.at, ..last }, automaton, input));
        let mut found = (automaton.header(last.state).tag(), last.at - start);
        if found.0 == tag::NONE && found.1 <= SHORT_WALK {
            self.memo.read(start, last.at);
            found = last_match(automaton, state, input.slice(start, last.at));
        }
        // The character that ended the walk must have come in full.
        if tag::is_plain(found.0) && !input.lacks_character(last.at) {
            return Some(found);
        }
        // A general step will make this walk again.
        self.memo.steps += (last.at - start) as u64;
        None
    }

    /// Makes a batch of the tokens that start `rest`.
    #[inline(never)]
    fn fill_batch(&mut self, state: StateId, rest: &[u8]) {
        let (automaton, with_hidden) = (&self.tables.automaton, self.yields_hidden());
        let settled = self.batch.fill(automaton, state, rest, self.offset, with_hidden);
        self.window.start_at(self.offset + settled);
        self.window.may_slide = !self.batch.has_tokens();
    }
}

/// The tag and the end of the last match in `text`.
#[cold]
fn last_match(automaton: &Automaton, state: StateId, text: &[u8]) -> (Tag, usize) {
    let path = Walk { state, at: 0 }.path(automaton, text);
    let ends = path.map(|walk| (automaton.header(walk.state).tag(), walk.at));
    ends.filter(|&(tag, _)| tag != tag::NONE).last().unwrap_or((tag::NONE, 0))
}
