//! The general path: one match, with every construct of the Tokens file in play.
//!
//! A step yields at most one token. If another must come before the match that it found, such as a
//! DEDENT, it yields that and leaves the match to be made again.

use core::ops::Range;

use super::context::{Held, Rereading};
use super::matching::{Asked, Match, Matcher, Starved};
use super::{BOM, Engine, Input, Progress, Raw};
use crate::hooks::Hooks;
use crate::reason::{MAX_CAPTURE, Reason};
use crate::tables::{Action, Piece, Place, Role, Rule, Start, Tables, Tag, Test, tag};

/// A match, or the text that stands in for one as an error.
struct Decided<'t> {
    tag: Tag,
    end: usize,
    /// The rule, if it has more to it than a tag.
    rule: Option<&'t Rule<'t>>,
    capture: Option<Range<usize>>,
}

impl Decided<'_> {
    fn error(tag: Tag, end: usize) -> Self {
        Self { tag, end, rule: None, capture: None }
    }
}

impl<'t> Engine<'t> {
    #[inline(always)]
    pub(super) fn step(&mut self, input: &Input, hooks: &mut dyn Hooks) -> Progress {
        self.try_step(input, hooks).unwrap_or_else(|starved| {
            self.starved = Some(starved);
            Progress::Starved
        })
    }

    fn try_step(&mut self, input: &Input, hooks: &mut dyn Hooks) -> Result<Progress, Starved> {
        if let Some(starved) = self.starved.take() {
            self.matcher(input, hooks).resume(starved)?;
        }
        if self.origin.is_none() {
            return self.begin(input).then_some(Progress::Moved).ok_or(Starved::Briefly);
        }
        if let Some(progress) = self.indentation_due(self.tables) {
            return Ok(progress);
        }
        if input.lacks_character(self.offset) {
            return Err(Starved::Briefly);
        }
        let place = self.place(input);
        if place.line > 0 && self.context.nesting.is_waiting() {
            self.context.nesting.start_line();
            self.follow_mode();
        }
        let (decided, asked) = match self.spent_until() {
            Some(end) => (Some(Decided::error(Reason::TooManyRereadings.tag(), end)), 0),
            None => {
                let start = self.start(self.tables, input);
                let mut matcher = self.matcher(input, hooks);
                (decide(&mut matcher, start)?, matcher.asked.capture)
            }
        };
        let Some(decided) = decided else { return Ok(self.finish()) };
        if let Some(progress) = self.yield_before(&decided, place) {
            return Ok(progress);
        }
        if asked > 0 || self.context.rereading.is_some() {
            let context = &mut *self.context;
            Rereading::note(&mut context.rereading, decided.end, asked, context.nesting.capture());
        }
        Ok(self.commit(decided, input, hooks))
    }

    /// The end of the text ahead, if that has been read in vain too often.
    fn spent_until(&mut self) -> Option<usize> {
        let context = self.context.own()?;
        let rereading = context.rereading.as_mut()?;
        rereading.is_spent(context.nesting.capture()).then_some(rereading.until)
    }

    /// Passes any byte order mark, unless too little of a stream has come to tell.
    #[inline]
    fn begin(&mut self, input: &Input) -> bool {
        if !self.tables.keep_bom {
            if input.bytes.starts_with(BOM) {
                self.offset = BOM.len();
            } else if !input.is_complete && BOM.starts_with(input.bytes) {
                return false;
            }
        }
        self.origin = Some(self.offset);
        if self.tables.has_context() {
            self.context.begin(self.tables, self.offset);
        }
        true
    }

    #[inline]
    fn place(&self, input: &Input) -> Place {
        let offset = self.offset;
        let starts_line = input.follows_line_end(offset, self.tables.cr_ends_line);
        let line = if self.origin == Some(offset) { 2 } else { u8::from(starts_line) };
        Place { line, is_end: offset == input.end() }
    }

    /// Where the automaton starts for the next match.
    #[inline(always)]
    pub(super) fn start(&self, tables: &Tables, input: &Input) -> Start {
        let (context, offset) = (&*self.context, self.offset);
        let is_middle =
            self.mode.ignores_lines && self.origin != Some(offset) && offset != input.end();
        let place = if is_middle { Place::MIDDLE } else { self.place(input) };
        let bracket = if tables.situations.brackets == 1 { 0 } else { context.nesting.bracket() };
        self.mode.starts[tables.situations.index(context.previous as u16, bracket, place)]
    }

    #[inline]
    fn matcher<'a>(&'a mut self, input: &'a Input, hooks: &'a dyn Hooks) -> Matcher<'a, 't> {
        let Self { tables, level, context, memo, offset, .. } = self;
        let asked = Asked::default();
        Matcher { tables, level: *level, input, context, hooks, memo, start: *offset, asked }
    }

    /// Yields a token that must come before `decided`: held pieces, or indentation.
    #[inline]
    fn yield_before(&mut self, decided: &Decided, place: Place) -> Option<Progress> {
        if let Some(held) = self.context.held {
            let goes_on = match held.piece {
                Piece::More => decided.rule.is_some() || tag::is_plain(decided.tag),
                Piece::Join => {
                    decided.tag == held.tag
                        && decided.rule.is_some_and(|rule| rule.piece == Some(Piece::Join))
                }
            };
            return if goes_on { None } else { self.release_held() };
        }
        self.tables.indent?;
        if !self.role(decided.tag).opens_line() {
            return None;
        } else if place.is_end {
            self.context.indentation.close_all();
        } else {
            self.context.indentation.open_line(self.offset);
        }
        self.indentation_due(self.tables)
    }

    /// Consumes `decided`, and does all that its rule says.
    #[inline]
    fn commit(&mut self, decided: Decided, input: &Input, hooks: &mut dyn Hooks) -> Progress {
        let Decided { mut tag, end, rule, capture } = decided;
        let offset = core::mem::replace(&mut self.offset, end);
        let start = self.context.held.take().map_or(offset, |held| held.start);
        let mut piece = None;
        let mut changes_mode = false;
        if let Some(rule) = rule {
            let open_modes = self.context.nesting.open_modes();
            if self.context.nesting.has_room_for(rule.actions) {
                piece = rule.piece;
                for &action in rule.actions {
                    if let Action::Call(hook) = action {
                        hooks.call(hook, input.text(offset, end));
                    } else {
                        let capture =
                            capture.as_ref().map(|capture| input.slice(capture.start, capture.end));
                        self.context.nesting.apply(action, capture, start);
                        changes_mode = true;
                    }
                }
            } else {
                tag = Reason::ModesTooDeep.tag();
            }
            match rule.tests.first() {
                Some(&Test::Unfired(number)) if self.context.nesting.open_modes() >= open_modes => {
                    self.context.fired = Some((end, self.context.fired_at(end) | 1 << number));
                }
                _ => {}
            }
            self.follow_mode();
        }

        if piece != Some(Piece::More) {
            let role = self.role(tag);
            if !changes_mode && !self.context.nesting.nest(role) {
                (tag, piece) = (Reason::BracketsTooDeep.tag(), None);
            }
            self.pass(tag);
        }
        if self.tables.indent.is_some() {
            self.context.indentation.read(
                input.slice(offset, end),
                offset,
                tag == tag::SKIP,
                self.tables,
            );
        }
        self.context.held = piece.map(|piece| Held { piece, tag, start });
        let is_unexpected = tag == Reason::UnexpectedCharacter.tag();
        let detail = if is_unexpected { input.code_point(offset) } else { 0 };
        if piece.is_some() { Progress::Moved } else { self.offer(Raw { tag, detail, start, end }) }
    }

    #[inline]
    pub(super) fn role(&self, tag: Tag) -> &'t Role {
        Role::of(self.tables.roles, self.tables.fault(tag).map_or(tag, |(kind, _)| kind))
    }

    fn pass(&mut self, tag: Tag) {
        let role = self.role(tag);
        self.context.pass(role);
    }

    fn release_held(&mut self) -> Option<Progress> {
        let Held { piece, tag, start } = self.context.held.take()?;
        if piece == Piece::More {
            self.pass(tag);
        }
        Some(self.offer(Raw::new(tag, start, self.offset)))
    }

    #[inline(always)]
    pub(super) fn indentation_due(&mut self, tables: &Tables) -> Option<Progress> {
        let token = self.context.indentation.take_due(self.offset, tables.indent.as_ref()?)?;
        Some(self.offer(token))
    }

    /// At the end of the input, with no rule left to fire, yields what is still open.
    fn finish(&mut self) -> Progress {
        if let Some(progress) = self.release_held() {
            return progress;
        }
        if let Some((mode, opened)) = self.context.nesting.abandon() {
            self.follow_mode();
            let token =
                Raw::new(self.tables.modes[usize::from(mode)].unclosed, self.offset, self.offset);
            return self.offer(Raw {
                detail: u32::try_from(self.offset - opened).unwrap_or(u32::MAX),
                ..token
            });
        }
        self.context.indentation.close_all();
        self.indentation_due(self.tables).unwrap_or(Progress::Ended)
    }
}

/// Finds what comes next, and changes nothing. `None` is the end of the input.
#[inline]
fn decide<'t>(matcher: &mut Matcher<'_, 't>, start: Start) -> Result<Option<Decided<'t>>, Starved> {
    let Matcher { tables, input, start: offset, .. } = *matcher;
    let Some(found @ Match { outcome, end }) = matcher.choose(start)? else {
        return Ok(match input.character_length(offset) {
            Ok(0) => None,
            Ok(length) => Some(Decided::error(Reason::UnexpectedCharacter.tag(), offset + length)),
            Err(length) => Some(Decided::error(Reason::InvalidUtf8.tag(), offset + length)),
        });
    };
    let Some(rule) = found.rule(tables) else {
        return Ok(Some(Decided { tag: outcome, end, rule: None, capture: None }));
    };
    let capture = rule.capture.map(|parts| matcher.capture(parts, end));
    if capture.as_ref().is_some_and(|capture| capture.len() > MAX_CAPTURE) {
        return Ok(Some(Decided::error(Reason::CaptureTooLong.tag(), end)));
    }
    let Some(closer) = &rule.closer else {
        return Ok(Some(Decided { tag: rule.tag, end, rule: Some(rule), capture }));
    };
    Ok(Some(match matcher.close(found, capture.clone().unwrap_or(end..end))? {
        None => Decided::error(closer.unclosed, input.end()),
        Some(last) if !input.is_utf8 && str::from_utf8(input.slice(end, last)).is_err() => {
            Decided::error(Reason::InvalidUtf8.tag(), last)
        }
        Some(end) => Decided { tag: rule.tag, end, rule: Some(rule), capture },
    }))
}
