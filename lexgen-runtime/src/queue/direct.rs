//! Takes tokens straight from the lanes' list.
//!
//! Where tokens leave no trace in the context, most candidates need no commit: their last state has
//! their [tag](crate::tables::column::TAG). So no batch is made of them. One that has no tag ends the run, and goes
//! through a batch as usual.

use super::{FAR, Progress, Queue, rarely};
use crate::Kind;
use crate::engine::{Input, Raw, Stop};
use crate::tables::{Tables, Tag, tag};

/// After a shorter run than this, batches grow, since entering the list does not repay its cost.
const WORTHWHILE: usize = 6;

impl Queue<'_> {
    /// The next token, if it comes straight from the list.
    #[inline(always)]
    pub(super) fn listed<K: Kind>(&self) -> Option<Raw> {
        let tag = self.listed_tag::<K>()?;
        let (_, span) = self.far.0.as_ref()?.lanes.candidate(self.cursor);
        Some(Raw::new(tag, tag & !tag::HIDDEN, span))
    }

    /// Its tag.
    #[inline(always)]
    pub(super) fn listed_tag<K: Kind>(&self) -> Option<Tag> {
        let has_direct_tokens = K::TABLES.is_none_or(Tables::has_direct_tokens);
        Some(self.next_tag).filter(|&tag| has_direct_tokens && tag != tag::NONE)
    }

    /// The token after the next `skipped`, if the list has all up to it.
    #[inline(always)]
    pub(super) fn listed_nth<K: Kind>(&self, skipped: usize) -> Option<Raw> {
        let (mut index, mut tag) = (self.cursor, self.listed_tag::<K>()?);
        for _ in 0..skipped {
            (index, tag) = Some(self.wanted_from::<K>(index + 1)).filter(|it| it.1 != tag::NONE)?;
        }
        let (_, span) = self.far.0.as_ref()?.lanes.candidate(index);
        Some(Raw::new(tag, tag & !tag::HIDDEN, span))
    }

    /// Makes the first wanted token from the candidate at `index` on the next.
    #[inline(always)]
    pub(super) fn move_cursor<K: Kind>(&mut self, index: usize) {
        (self.cursor, self.next_tag) = self.wanted_from::<K>(index);
    }

    /// The index and the tag of the first candidate from `index` on that is wanted or has no tag.
    #[inline(always)]
    fn wanted_from<K: Kind>(&self, mut index: usize) -> (usize, Tag) {
        let folded = &K::TABLES.unwrap_or(self.engine.tables).folded;
        let Some(far) = &self.far.0 else { return (index, tag::NONE) };
        loop {
            let tag = folded.tag(far.lanes.candidate(index).0);
            if tag < tag::FIRST_LISTED {
                return (index, tag);
            }
            rarely();
            if tag == tag::NONE || self.is_wanted(tag) {
                return (index, tag);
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
        self.move_cursor::<K>(first);
        if self.next_tag == tag::NONE {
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
        self.level();
    }

    /// During a run, the offset after the last token yielded.
    #[inline]
    pub(super) fn direct_offset(&self) -> Option<usize> {
        let (Progress::Direct { first }, Some(far)) = (self.progress, &self.far.0) else {
            return None;
        };
        let mut passed = (first..self.cursor).map(|index| far.lanes.candidate(index));
        let last = passed.rfind(|(last, _)| self.is_wanted(self.engine.tables.folded.tag(*last)));
        Some(last.map_or(self.engine.state().offset, |(_, span)| span.end))
    }
}
