//! Commits a run of candidates. With context, this is the loop that most tokens go through.
//!
//! A *usual* candidate is one whose first case holds wherever it is in its line, and has only an
//! [`Effect`]. It costs one branch. The rest take the same steps, with more in between.
//!
//! [`Effect`]: crate::tables::Effect

use core::mem::ManuallyDrop;
use core::ops::Range;

use super::trail::LazyTrail;
use crate::Kind;
use crate::engine::context::{Alignment, Arrival, Context, Held, Indentation, Window};
use crate::engine::scan::{List, Request};
use crate::engine::{Input, Raw, Ready, State};
use crate::lazy::Initial;
use crate::tables::{Case, Extra, Piece, Place, Previous, Tables, column, tag};

/// The part of the context that most tokens change, and where they go, held in registers.
struct Run<'a> {
    tables: &'a Tables<'a>,
    with_hidden: bool,
    scopes: Window<'a>,
    previous: Previous,
    trail: LazyTrail,
    batch: &'a mut [Ready],
    count: usize,
}

impl Run<'_> {
    #[inline(always)]
    fn has_room(&self) -> bool {
        self.count < self.batch.len() && (!self.tables.has_scopes() || self.scopes.has_room())
    }

    /// What cases ask about a candidate, but for its place. With constant tables, all that none asks
    /// drops out.
    #[inline(always)]
    fn facts(&self, next_byte: u8) -> [u32; 3] {
        let Self { tables, scopes, previous, .. } = self;
        let previous = if tables.folded.uses.previous { previous.0 as u32 } else { 0 };
        let next = tables.folded.next_bits.get(usize::from(next_byte)).map_or(!0, |&bits| bits);
        [if tables.has_scopes() { scopes.scope().0 as u32 } else { 0 }, previous, next.into()]
    }

    /// The bit of the place of a candidate at `start`, as far as cases ask.
    #[inline(always)]
    fn place(&mut self, offset: usize, start: usize, input: &Input) -> u8 {
        let (tables, mut place) = (self.tables, Place::MIDDLE);
        if tables.folded.uses.line_starts {
            place.line = input.follows_line_end(start, tables.cr_ends_line).into();
        }
        if tables.folded.uses.gaps {
            place.gap = self.trail.at(offset, start, input, tables).gap;
        }
        place.bit()
    }

    /// Whether blocks must see a match of `case` at `start`, should it count.
    #[inline(always)]
    fn is_watched(&self, case: &Case, start: usize) -> bool {
        let leaves = self.tables.has_layout() && case.effect.rise < 0;
        self.tables.tracks_column() && (start >= self.trail.watch_from || leaves)
    }

    /// Applies `case`, and adds its token to the batch if that is wanted.
    #[inline(always)]
    fn take(&mut self, case: &Case, Range { start, end }: Range<usize>, detail: u32) {
        let slot = &mut self.batch[self.count];
        slot.token = Raw { tag: case.tag, kind: case.kind, detail, start, end };
        self.previous = case.effect.previous(self.previous);
        self.trail.pass(case, end, self.tables);
        if self.tables.has_scopes() {
            self.scopes.apply(&case.effect, self.tables.folded.uses.pushes.then_some(start));
        }
        if self.tables.modes.len() > 1 {
            slot.scope = self.scopes.scope();
        }
        self.count += usize::from(case.yields[usize::from(self.with_hidden)]);
    }

    /// Removes the last token if the match of `case` at `start` joins it, and tells its start and
    /// detail.
    #[inline(always)]
    fn take_back_piece(&mut self, case: &Case, start: usize) -> Option<(usize, u32)> {
        let both_join = self.previous.0 as u32 & case.unless_previous & Previous::JOINING != 0;
        let last =
            (self.tables.folded.uses.previous && both_join).then(|| self.batch[self.count - 1]);
        let piece = last?.token;
        (piece.tag == case.tag && piece.end == start).then(|| {
            self.count -= 1;
            (piece.start, piece.detail)
        })
    }

    /// Adds the tokens that indentation has due before the match at `start`, as far as they fit.
    #[inline(always)]
    fn take_due(&mut self, indentation: &mut Indentation, start: usize) {
        self.previous = self.previous.without_joining();
        while let Some(slot) = self.batch.get_mut(self.count) {
            let Some(token) = indentation.take_due(start, self.tables) else { break };
            (*slot, self.count) = (Ready { token, scope: self.scopes.scope() }, self.count + 1);
        }
    }
}

impl State {
    /// Adds tokens to the `count` in `batch`, and returns the new count and whether it stopped at a
    /// candidate that is no answer.
    #[inline(never)]
    pub(in crate::engine) fn commit<K: Kind, const N: usize>(
        &mut self,
        list: &mut List<N>,
        request: &Request,
        batch: &mut [Ready],
        count: usize,
    ) -> (usize, bool) {
        let (tables, input) = (K::TABLES.unwrap_or(request.tables), request.input);
        let (folded, has_lines) = (&tables.folded, tables.has_logical_lines());
        let (mut index, len, mut offset) = (list.next, list.len.min(N), self.offset);
        let first_case = |index: usize| folded.next(list.lasts[index].into(), column::CASE);
        let text = input.bytes.get(list.base.wrapping_sub(input.base)..).unwrap_or_default();
        let next_byte = |index: usize| text.get(usize::from(list.ends[index])).copied();

        let mut unused = ManuallyDrop::new(Context::INITIAL);
        let context = if tables.is_context_free() { &mut *unused } else { &mut *self.context };
        let Context { nesting, indentation, fired, previous, trail, held, .. } = context;
        let (with_hidden, scopes) = (request.with_hidden, nesting.window());
        let lazy = LazyTrail::new(*trail, offset, indentation.alignment, tables);
        let mut run =
            Run { tables, with_hidden, scopes, previous: *previous, trail: lazy, batch, count };
        // Between logical lines: where the text that indentation has not read starts, and where
        // the last match in it that is not skipped ends.
        let mut unread = (has_lines && indentation.is_between_lines()).then_some((offset, 0));

        // Errors come in runs, and none is usual.
        let mut follows_error = false;

        let is_stuck = loop {
            if unread.is_none() && !follows_error {
                let first = index;
                while index < len {
                    let (case, span) = (&folded.cases[first_case(index)], list.span(index));
                    let next = if folded.next_bits.is_empty() { Some(0) } else { next_byte(index) };
                    if !next.is_some_and(|next| case.is_usual(run.facts(next)))
                        || run.is_watched(case, span.start)
                        || !run.has_room()
                    {
                        break;
                    }
                    run.take(case, span, case.no_detail);
                    index += 1;
                }
                offset = if index > first { list.span(index - 1).end } else { offset };
            }
            if index >= len || !run.has_room() {
                break false;
            }

            let (mut number, Range { start, mut end }) = (first_case(index), list.span(index));
            let mut facts = run.facts(next_byte(index).unwrap_or(u8::MAX));
            facts[1] &= !Previous::JOINING;
            let asks_place = folded.uses.line_starts || folded.uses.gaps;
            // A candidate that is no answer may have no span.
            let known_start = if (offset..=end).contains(&start) { start } else { offset };
            let place = if asks_place { run.place(offset, known_start, input) } else { 0 };
            while !folded.cases[number].holds(facts, place) {
                number += 1;
            }
            let (case, mut detail, mut zero_width) = (&folded.cases[number], 0, None);
            follows_error = case.extra == Extra::Unexpected;
            if follows_error {
                detail = input.code_point(start);
            } else if !matches!(case.extra, Extra::None | Extra::OpensBlock) {
                let may_fire = folded.uses.zero_width && fired.is_none_or(|(at, _)| at != start);
                let (Extra::ZeroWidth(rule), true) = (case.extra, may_fire) else { break true };
                (end, zero_width) = (start, Some(rule));
            }
            match &mut unread {
                None if has_lines && case.ends_line => unread = Some((start, end)),
                Some((from, unskipped_to)) if case.effect.counts() && !case.ends_line => {
                    indentation.open_line_after(input, *from..start, *unskipped_to, tables);
                    unread = None;
                    if indentation.is_due() {
                        run.take_due(indentation, start);
                        offset = start;
                        continue;
                    }
                }
                Some((_, unskipped_to)) if case.tag != tag::SKIP => *unskipped_to = end,
                _ => {}
            }
            if run.is_watched(case, start) && case.effect.counts() {
                let (trail, depth) =
                    (run.trail.at(offset, start, input, tables), run.scopes.depth());
                let (leaves, ends_line) = (case.effect.rise < 0, case.ends_line);
                indentation
                    .align(Arrival { offset: start, trail, depth, leaves, ends_line }, tables);
                if indentation.is_due() {
                    run.take_due(indentation, start);
                    (offset, run.trail.watch_from) = (start, 0);
                    continue;
                }
                indentation.alignment = Alignment::Usual;
                // A parser's pop can leave a block between its token and the ones made before it.
                if !indentation.has_block_deeper_than(depth) {
                    run.trail.watch_after(start, input, tables);
                }
            } else if tables.has_layout() && case.effect.rise < 0 {
                // The blocks that this match leaves close before the next token that counts.
                run.trail.watch_from = 0;
            }
            if tables.opens_blocks && case.extra == Extra::OpensBlock {
                (indentation.alignment, run.trail.watch_from) = (Alignment::Opening, 0);
            }
            let (start, detail) = run.take_back_piece(case, start).unwrap_or((start, detail));
            run.take(case, start..end, detail);
            offset = end;
            match zero_width {
                Some(rule) => *fired = Some((start, 1 << rule)),
                None => index += 1,
            }
        };

        *trail = run.trail.at(offset, offset, input, tables);
        let Run { scopes, previous: last, batch, mut count, .. } = run;
        scopes.close();
        (list.next, self.offset, *previous) = (index, offset, last.without_joining());
        if let Some((from, unskipped_to)) = unread {
            indentation.end_line();
            indentation.read(input, from..offset, unskipped_to, tables);
        }
        // The matcher must tell whether the last token goes on.
        let is_joining = folded.uses.previous && last != *previous;
        if is_joining {
            count -= 1;
            let Raw { tag, start, .. } = batch[count].token;
            *held = Some(Held { piece: Piece::Join, tag, start });
        }
        (count, is_stuck | is_joining)
    }
}
