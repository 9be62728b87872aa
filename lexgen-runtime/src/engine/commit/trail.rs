//! Keeps the trail up during a run of candidates, reading text only when it is asked about.

use core::hint::select_unpredictable;

use crate::engine::Input;
use crate::engine::context::{Alignment, Trail};
use crate::tables::{Case, Tables};

/// How far the end of a line is looked for at a time.
const LINE_SEARCH: usize = 256;

/// No token that counts has been taken since the trail was read.
const NO_END: usize = usize::MAX;

pub(super) struct LazyTrail {
    trail: Trail,
    read_to: usize,
    /// Where the last token that counts ends.
    counted_to: usize,
    /// A token that starts here or later must be shown to the blocks.
    pub watch_from: usize,
}

impl LazyTrail {
    #[inline(always)]
    pub fn new(trail: Trail, offset: usize, alignment: Alignment, tables: &Tables) -> Self {
        let is_watched = tables.has_layout() || alignment != Alignment::Usual;
        let watch_from = if is_watched { 0 } else { usize::MAX };
        Self { trail, read_to: offset, counted_to: NO_END, watch_from }
    }

    /// Notes a match of `case` that ends at `end`.
    #[inline(always)]
    pub fn pass(&mut self, case: &Case, end: usize, tables: &Tables) {
        if tables.tracks_gap() {
            self.counted_to = select_unpredictable(case.effect.counts(), end, self.counted_to);
        }
    }

    /// The trail at `start`, given that all up to `offset` has been taken.
    #[inline(always)]
    pub fn at(&mut self, offset: usize, start: usize, input: &Input, tables: &Tables) -> Trail {
        if !tables.tracks_gap() && !tables.tracks_column() {
            return self.trail;
        }
        let gap_from = (self.counted_to != NO_END).then(|| self.counted_to - self.read_to);
        self.trail = self.trail.after(input.slice(self.read_to, offset), gap_from, tables);
        (self.read_to, self.counted_to) = (offset, NO_END);
        self.trail.after(input.slice(offset, start), None, tables)
    }

    /// After the blocks have seen the token at `start`, watches for the next that they must.
    #[inline(always)]
    pub fn watch_after(&mut self, start: usize, input: &Input, tables: &Tables) {
        self.watch_from = usize::MAX;
        if tables.has_layout() {
            let text = input.slice(start, input.end().min(start + LINE_SEARCH));
            // The last is the first byte of U+2028 and U+2029.
            let line_end = text.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0xe2));
            self.watch_from = start + line_end.unwrap_or(text.len());
        }
    }
}
