//! Plain matches in a lexer that has modes, conditions or brackets.

use super::Plain;
use crate::engine::{Progress, Raw, Speed};
use crate::tables::{ByteSet, DEAD, Hints, Role, Start, Tag, tag};
use crate::vector::Vector;

const NOT_SPACE: ByteSet = ByteSet::except(b" ");
/// Searches are bounded, since general steps may go through the spaces one at a time.
const MAX_SPACES: usize = 256;

impl<V: Vector> Plain<'_, '_, V> {
    #[inline(always)]
    pub(super) fn in_context(&mut self) -> Option<Progress> {
        let (tables, speed) = (self.tables, self.engine.speed);
        if speed == Speed::Window {
            self.engine.offset = self.engine.window.stop();
        } else if speed != Speed::Plain {
            return None;
        } else if let Some(progress) = self.indent() {
            return Some(progress);
        }
        if !self.engine.context.own()?.nesting.is_shallow() {
            return None;
        }
        let rest = self.input.rest(self.engine.offset);
        let &first = rest.first()?;
        let state = match self.path {
            Some(path) if speed == Speed::Window && path.steady[usize::from(first)] => path.start,
            _ => {
                let Start(going_first, state, hints) = self.engine.start(tables, self.input);
                if going_first != DEAD {
                    let hints = &tables.hints[usize::from(hints)];
                    if !first.is_ascii() || hints.preempted.contains(first) {
                        return self.fire(hints, first);
                    }
                }
                state
            }
        };
        let (tag, length) = self.walk(state, rest)?;
        let (text, after) = rest.split_at_checked(length)?;
        self.commit(tag, text, after)
    }

    /// Yields the zero-width token that surely comes before `byte`, if there is one.
    #[inline(always)]
    fn fire(&mut self, hints: &Hints, byte: u8) -> Option<Progress> {
        let &(ref bytes, tag, number) = hints.sure.as_ref()?;
        let (offset, context) = (self.engine.offset, self.engine.context.own()?);
        if !bytes.contains(byte)
            || self.engine.speed != Speed::Window
            || context.fired_at(offset) != 0
        {
            return None;
        }
        context.fired = Some((offset, 1 << number));
        self.commit(tag, &[], &[])
    }

    /// Consumes a match, unless indentation must come first.
    #[inline(always)]
    fn commit(&mut self, tag: Tag, text: &[u8], after: &[u8]) -> Option<Progress> {
        let (tables, engine) = (self.tables, &mut *self.engine);
        let (role, context) = (Role::of(tables.roles, tag), engine.context.own()?);
        let is_between_lines = tables.indent.is_some()
            && engine.speed != Speed::Window
            && !context.indentation.is_settled();
        if is_between_lines && role.opens_line() {
            return None;
        }
        context.follow(role);
        if tables.has_brackets {
            context.nesting.nest_quickly(role);
        }
        let token = Raw::new(tag, engine.offset, engine.offset + text.len());
        engine.offset = token.end;
        match (&tables.indent, self.path, text) {
            (Some(_), ..) if is_between_lines || role.ends_line => {
                context.indentation.end_line();
                context.indentation.read(text, token.start, tag == tag::SKIP, tables);
                engine.speed = Speed::Plain;
                engine.window.suspend();
            }
            (_, Some(path), &[first, ..])
                if engine.speed == Speed::Window && role.is_quiet && engine.mode.ignores_lines =>
            {
                self.return_to_window(path, first, after);
            }
            _ => engine.speed_up(tables, self.input),
        }
        Some(self.engine.offer(token))
    }

    /// Between logical lines, yields an INDENT or a DEDENT, or passes spaces and opens the line.
    #[inline(always)]
    fn indent(&mut self) -> Option<Progress> {
        self.tables.indent?;
        let engine = &mut *self.engine;
        let indentation = &mut engine.context.own()?.indentation;
        if indentation.is_measuring() {
            let rest = self.input.rest(engine.offset);
            let spaces = self.vector.find(&rest[..rest.len().min(MAX_SPACES)], &NOT_SPACE, true);
            let &byte =
                rest.get(spaces).filter(|&&byte| engine.mode.after_spaces.contains(byte))?;
            indentation.skip_spaces(spaces);
            engine.offset += spaces;
            if !engine.mode.line_openers.contains(byte) {
                return None;
            }
            indentation.open_line(engine.offset);
            if indentation.has_error() {
                engine.speed = Speed::Steps;
                return Some(Progress::Moved);
            }
        } else if !indentation.is_due() {
            return None;
        }
        let progress = engine.indentation_due(self.tables).unwrap_or(Progress::Moved);
        engine.speed_up(self.tables, self.input);
        Some(progress)
    }
}
