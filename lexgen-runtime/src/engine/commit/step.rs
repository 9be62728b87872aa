//! Commits one match from the matcher, with every construct of the Tokens file in play.
//!
//! A step yields at most one token. If another must come before the match that it found, such as a
//! DEDENT, it yields that and leaves the match to be made again.

use crate::engine::context::{Alignment, Arrival, Context, Held, Rereading};
use crate::engine::matching::{Asked, Decided, Matcher, Starved};
use crate::engine::{Engine, Input, Raw, State};
use crate::hooks::Hooks;
use crate::reason::Reason;
use crate::scan::Scanned;
use crate::tables::{Action, Bracket, Piece, Place, Rule, Scope, Tag, Test, tag};

/// What came of a step.
pub(crate) enum Stepped {
    Token(Raw),
    /// There is no token yet, but more to do.
    Moved,
    Ended,
}

impl<'t> Engine<'t> {
    #[inline(never)]
    pub(in crate::engine) fn step(
        &mut self,
        input: &Input,
        hooks: Option<&mut dyn Hooks>,
    ) -> Result<Stepped, Starved> {
        self.watched_step(input, hooks, |_, _| {})
    }

    /// A step that shows `watch` its match, if it commits one, while the state is still that before.
    #[inline(always)]
    pub(in crate::engine) fn watched_step(
        &mut self,
        input: &Input,
        mut hooks: Option<&mut dyn Hooks>,
        watch: impl FnOnce(&Self, &Decided),
    ) -> Result<Stepped, Starved> {
        let tables = self.tables;
        self.work.matcher_turns = self.work.matcher_turns.wrapping_add(1);
        if let Some(starved) = self.starved.take() {
            self.matcher(input, hooks.as_deref()).resume(starved)?;
        }
        if let Some(stepped) = self.indentation_due() {
            return Ok(stepped);
        } else if input.lacks_character(self.state.offset) {
            return Err(Starved::Briefly);
        }
        let place = self.state.place(input, tables);
        if place.line > 0 && self.state.context.nesting.is_waiting() {
            self.state.context.nesting.start_line(tables);
        }
        let (decided, asked) = match self.spent_until() {
            Some(end) => (Some(Decided::plain(Reason::TooManyRereadings.tag(), end)), 0),
            None => {
                let start = self.state.start(place, tables);
                let mut matcher = self.matcher(input, hooks.as_deref());
                (matcher.decide(start)?, matcher.asked.capture)
            }
        };
        let Some(mut decided) = decided else { return Ok(self.finish(input)) };
        if let Some(hook) = decided.rule.and_then(|rule| rule.scan) {
            self.scan(hook, &mut decided, input, hooks.as_mut().ok_or(Starved::Hook)?)?;
        }
        if tables.is_context_free() {
            watch(self, &decided);
            let start = core::mem::replace(&mut self.state.offset, decided.end);
            return Ok(self.offer_match(decided.tag, start, input));
        } else if let Some(stepped) = self.yield_before(&decided, place, input) {
            return Ok(stepped);
        } else if hooks.is_none() && decided.rule.is_some_and(Rule::has_call) {
            return Err(Starved::Hook);
        }
        watch(self, &decided);
        let context = &mut *self.state.context;
        Rereading::note(&mut context.rereading, decided.end, asked, context.nesting.capture());
        Ok(self.commit(decided, input, hooks))
    }

    #[inline]
    fn matcher<'a>(
        &'a mut self,
        input: &'a Input,
        hooks: Option<&'a dyn Hooks>,
    ) -> Matcher<'a, 't> {
        let Self { tables, level, state: State { offset, context, .. }, memo, .. } = self;
        let asked = Asked::default();
        Matcher { tables, level: *level, input, context, hooks, memo, start: *offset, asked }
    }

    /// Changes `decided` as its `scan` hook says. The hook runs once, however often the match is made.
    fn scan(
        &mut self,
        hook: u16,
        decided: &mut Decided,
        input: &Input,
        hooks: &mut &mut dyn Hooks,
    ) -> Result<(), Starved> {
        // Nothing tells how far the hook looks.
        if !input.is_complete {
            return Err(Starved::UntilComplete);
        }
        let found =
            Scanned { tag: decided.tag, start: self.state.offset, end: decided.end, message: "" };
        let scanned = &mut self.state.context.scanned;
        let (_, Scanned { tag, start, end, .. }) =
            *scanned.get_or_insert_with(|| (decided.found, hooks.scan(hook, input, found)));
        if tag == Reason::BadOffset.tag() {
            *decided = Decided::plain(tag, end);
        } else if input.is_invalid(start, end) {
            *decided = Decided::plain(Reason::InvalidUtf8.tag(), end);
        } else {
            (decided.tag, decided.end) = (tag, end);
        }
        Ok(())
    }

    /// The end of the text ahead, if that has been read in vain too often.
    fn spent_until(&mut self) -> Option<usize> {
        let context = self.state.context.own()?;
        let rereading = context.rereading.as_mut()?;
        rereading.is_spent(context.nesting.capture()).then_some(rereading.until)
    }

    /// Yields a token that must come before `decided`: held pieces, or indentation.
    #[inline]
    fn yield_before(&mut self, decided: &Decided, place: Place, input: &Input) -> Option<Stepped> {
        if let Some(held) = self.state.context.held {
            let goes_on = match held.piece {
                Piece::More => decided.rule.is_some() || tag::is_plain(decided.tag),
                Piece::Join if !tag::is_kind(held.tag) => decided.is_unmatched,
                Piece::Join => {
                    self.tables.yielded(decided.tag) == self.tables.yielded(held.tag)
                        && decided.rule.is_some_and(|rule| rule.piece == Some(Piece::Join))
                }
            };
            return if goes_on { None } else { self.release_held(input) };
        }
        let (tables, offset) = (self.tables, self.state.offset);
        let role = tables.indent.map(|_| tables.role(decided.tag))?;
        let Context { indentation, nesting, trail, .. } = &mut *self.state.context;
        match (role.opens_line(), place.is_end) {
            (true, true) => indentation.close_all(offset, tables),
            (true, false) => indentation.open_line(offset),
            (false, _) => {}
        }
        if tables.tracks_column() && role.previous.is_some() && !indentation.is_due() {
            let actions = decided.rule.map_or(&[][..], |rule| rule.actions);
            let left = if actions.iter().any(|action| !matches!(action, Action::Call(_))) {
                nesting.depth_left_by(actions)
            } else {
                let closes = role.bracket == Some(Bracket::Close);
                (closes && nesting.scope().has(Scope::IN_BRACKET)).then(|| nesting.depth())
            };
            let (depth, leaves) = (left.unwrap_or(nesting.depth()), left.is_some());
            let (trail, ends_line) = (*trail, role.ends_line);
            indentation.align(Arrival { offset, trail, depth, leaves, ends_line }, tables);
        }
        self.indentation_due()
    }

    /// Consumes `decided`, and does all that its rule says.
    #[inline]
    fn commit(
        &mut self,
        decided: Decided,
        input: &Input,
        mut hooks: Option<&mut dyn Hooks>,
    ) -> Stepped {
        let Decided { mut tag, end, rule, capture, is_unmatched, .. } = decided;
        let (tables, context) = (self.tables, &mut *self.state.context);
        let offset = core::mem::replace(&mut self.state.offset, end);
        let held = context.held.take();
        let start = held.map_or(offset, |held| held.start);
        let (mut piece, mut changes_mode, mut opens_block) = (None, false, false);
        let earlier_waits = context.nesting.waits();
        if let Some((_, scanned)) = context.scanned.take() {
            context.message = scanned.message;
        } else if is_unmatched && tables.joins_unmatched {
            (tag, piece) = (held.map_or(tag, |held| held.tag), Some(Piece::Join));
        } else if tables.stops_at_opener
            && matches!(tables.fault(tag), Some((_, Reason::Unclosed(_))))
        {
            context.unclosed += 1;
        }
        if let Some(rule) = rule {
            let open_modes = context.nesting.open_modes();
            if context.nesting.has_room_for(rule.actions) {
                (piece, opens_block) = (rule.piece, rule.opens_block);
                let capture = capture.map(|capture| input.slice(capture.start, capture.end));
                for &action in rule.actions {
                    if let (Action::Call(hook), Some(hooks)) = (action, &mut hooks) {
                        hooks.call(hook, input, offset..end);
                    } else {
                        context.nesting.change(action, capture, start, tables);
                        changes_mode = true;
                    }
                }
            } else {
                tag = Reason::ModesTooDeep.tag();
            }
            match rule.tests.first() {
                Some(&Test::Unfired(number)) if context.nesting.open_modes() >= open_modes => {
                    context.fire(number, offset);
                }
                _ => {}
            }
        }

        context.trail = context.trail.after(input.slice(offset, end), None, tables);
        if piece != Some(Piece::More) {
            if !changes_mode && !context.nesting.nest(tables.role(tag)) {
                (tag, piece, opens_block) = (Reason::BracketsTooDeep.tag(), None, false);
            }
            context.pass(tables.role(tag));
            if context.nesting.is_waiting() && tag::is_visible(tag) && piece.is_none() {
                context.nesting.follow(tables.kind(tag), earlier_waits, tables);
            }
        }
        if opens_block {
            context.indentation.alignment = Alignment::Opening;
        } else if context.indentation.alignment == Alignment::Done {
            // The token that this piece begins may turn out not to count.
            context.indentation.alignment = Alignment::Usual;
        }
        let unskipped_to = if tag == tag::SKIP { 0 } else { end };
        context.indentation.read(input, offset..end, unskipped_to, tables);
        context.held = piece.map(|piece| Held { piece, tag, start });
        if piece.is_some() { Stepped::Moved } else { self.offer_match(tag, start, input) }
    }

    fn release_held(&mut self, input: &Input) -> Option<Stepped> {
        let Held { piece, tag, start } = self.state.context.own()?.held.take()?;
        if piece == Piece::More {
            self.state.context.pass(self.tables.role(tag));
        }
        Some(self.offer_match(tag, start, input))
    }

    #[inline(always)]
    fn indentation_due(&mut self) -> Option<Stepped> {
        let indentation = &mut self.state.context.own()?.indentation;
        indentation.take_due(self.state.offset, self.tables).map(Stepped::Token)
    }

    /// At the end of the input, with no rule left to fire, yields what is still open.
    fn finish(&mut self, input: &Input) -> Stepped {
        if let Some(stepped) = self.release_held(input) {
            return stepped;
        }
        let (offset, Some(context)) = (self.state.offset, self.state.context.own()) else {
            return Stepped::Ended;
        };
        if context.nesting.open_modes() > 0 {
            let Some((tag, opened)) = context.nesting.abandon(self.tables) else {
                return Stepped::Moved;
            };
            let distance = u32::try_from(offset - opened).unwrap_or(u32::MAX);
            return self.offer(tag, offset, distance);
        }
        context.indentation.close_all(offset, self.tables);
        self.indentation_due().unwrap_or(Stepped::Ended)
    }

    /// As `offer`, with the first character as the detail if that is to blame.
    #[inline]
    fn offer_match(&self, tag: Tag, start: usize, input: &Input) -> Stepped {
        let is_unexpected = tag == Reason::UnexpectedCharacter.tag();
        self.offer(tag, start, if is_unexpected { input.code_point(start) } else { 0 })
    }

    /// Yields the token from `start` up to here, unless it is skipped or an unwanted hidden one.
    #[inline]
    fn offer(&self, tag: Tag, start: usize, detail: u32) -> Stepped {
        if tag == tag::SKIP || !(tag::is_visible(tag) || self.with_hidden) {
            return Stepped::Moved;
        }
        let (tag, kind) = self.tables.yielded(tag);
        Stepped::Token(Raw { detail, ..Raw::new(tag, kind, start..self.state.offset) })
    }
}
