//! Takes tokens straight from the lanes' list.
//!
//! Where tokens leave no trace in the context, most candidates need no commit: their last state has
//! their [tag](column::TAG). So no batch is made of them. One that has no tag ends the run, and goes
//! through a batch as usual.

use super::{FAR, Progress, Queue};
use crate::Kind;
use crate::engine::{Input, Raw, Stop};
use crate::tables::{Tag, column, tag};

/// After a shorter run than this, batches grow, since entering the list does not repay its cost.
const WORTHWHILE: usize = 6;

impl Queue<'_> {
    /// The token after the next `skipped`, if the list has all up to it.
    #[inline(always)]
    pub(super) fn direct<K: Kind>(&mut self, mut skipped: usize) -> Option<Raw> {
        let tables = K::TABLES.unwrap_or(self.engine.tables);
        let far = self.far.0.as_ref().filter(|_| tables.has_direct_tokens())?;
        let (mut index, is_next) = (self.cursor, skipped == 0);
        loop {
            let (last, span) = far.lanes.candidate(index);
            let tag = tables.folded.next(last.into(), column::TAG) as Tag;
            if self.is_wanted(tag) {
                let Some(fewer) = skipped.checked_sub(1) else {
                    return Some(Raw::new(tag, tag & !tag::HIDDEN, span));
                };
                skipped = fewer;
            } else if tag == tag::NONE {
                return None;
            } else if is_next {
                self.cursor = index + 1;
            }
            index += 1;
        }
    }

    #[inline(always)]
    fn is_wanted(&self, tag: Tag) -> bool {
        tag & self.wanted < tag::FIRST_LISTED
    }

    /// With no token ready, starts a run if the list has the next one.
    #[inline(always)]
    pub fn enter_list<K: Kind>(&mut self, input: &Input) -> bool {
        if !K::TABLES.unwrap_or(self.engine.tables).has_direct_tokens() {
            return false;
        }
        self.leave_list();
        if !matches!(self.progress, Progress::Level | Progress::Stopped(Stop::Full | Stop::Starved))
        {
            return false;
        }
        self.allocate_if_due(input);
        let lanes = self.far.0.as_mut().map(|far| &mut far.lanes);
        let Some(first) = lanes.and_then(|lanes| self.engine.first_candidate::<K>(input, lanes))
        else {
            return false;
        };
        self.cursor = first;
        if self.direct::<K>(0).is_none() {
            self.cursor = 0;
            return false;
        }
        (self.taken, self.len, self.passed) = (0, 0, 0);
        self.progress = Progress::Direct { first };
        self.engine.work.direct_runs = self.engine.work.direct_runs.wrapping_add(1);
        true
    }

    /// Ends any run, and brings the engine up to its last token.
    #[inline(always)]
    pub(super) fn leave_list(&mut self) {
        if let (Progress::Direct { first }, Some(offset)) = (self.progress, self.direct_offset()) {
            let was_short = self.cursor - first < WORTHWHILE;
            self.limit = if was_short { FAR.min(2 * self.limit) } else { 1 };
            self.go_on_from(offset);
        }
    }

    /// Ends a run whose last token ends at `offset`.
    #[inline]
    pub(super) fn go_on_from(&mut self, offset: usize) {
        self.engine.move_to(offset);
        self.level(0);
    }

    /// During a run, the offset after the last token yielded.
    #[inline]
    pub(super) fn direct_offset(&self) -> Option<usize> {
        let (Progress::Direct { first }, Some(far)) = (self.progress, &self.far.0) else {
            return None;
        };
        let tag = |last: u16| self.engine.tables.folded.next(last.into(), column::TAG) as Tag;
        let mut passed = (first..self.cursor).map(|index| far.lanes.candidate(index));
        let last = passed.rfind(|(last, _)| self.is_wanted(tag(*last)));
        Some(last.map_or(self.engine.state().offset, |(_, span)| span.end))
    }
}
