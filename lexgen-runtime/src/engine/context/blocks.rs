//! Blocks that open at a token's column: `open-block` and `%layout`.

use super::indentation::{Indentation, Level};
use super::margin::Width;
use super::trail::Trail;
use crate::tables::{Gap, Tables};

/// A token that counts, as blocks see it.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub offset: usize,
    pub trail: Trail,
    /// How many modes and brackets are open around it. If it leaves several, the outermost is
    /// the last that counts.
    pub depth: usize,
    /// Whether it leaves the innermost of them.
    pub leaves: bool,
    pub ends_line: bool,
}

/// What blocks have still to do with the next token that counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Alignment {
    /// Under `%layout`, compare it if it starts a line.
    Usual,
    /// Open a block at it.
    Opening,
    /// Nothing: the tokens that go before it have been made.
    Done,
}

impl Indentation {
    /// Whether a block is still open in a mode or bracket that has been left.
    #[inline(always)]
    pub fn has_block_deeper_than(&self, depth: usize) -> bool {
        self.innermost().is_some_and(|level| level.depth > depth)
    }

    /// Opens and closes blocks before `token`, unless that has been done.
    #[inline]
    pub fn align(&mut self, token: Arrival, tables: &Tables) {
        let Arrival { offset, trail: Trail { gap, column }, depth, leaves, ends_line } = token;
        let alignment = core::mem::replace(&mut self.alignment, Alignment::Done);
        let (is_opening, width) = (alignment == Alignment::Opening, Width::spaces(column));
        if !tables.has_layout() {
            if is_opening && !ends_line && column > self.level().wide_tabs {
                self.open(Level { width, depth: 0 }, offset);
            }
            return;
        } else if alignment == Alignment::Done {
            return;
        }
        // Blocks that skipped text has left close first, and the token is then shown again.
        if is_opening && !leaves && self.has_block_deeper_than(depth) {
            self.alignment = alignment;
            return self.close_while(|level| level.depth > depth);
        }
        // Those around a bracket or a pushed mode wait until it is left.
        let own = |level: Level| (level.depth == depth).then_some(level.width.wide_tabs);
        if is_opening && !leaves && self.innermost().and_then(own).is_none_or(|own| column > own) {
            return self.open(Level { width, depth }, offset);
        } else if is_opening {
            self.open_empty(offset);
        }
        let starts_line = gap == Gap::Line;
        self.close_while(|level| {
            level.depth > depth
                || own(level).is_some_and(|own| leaves || starts_line && own > column)
        });
        if starts_line && self.innermost().and_then(own) == Some(column) {
            self.separate();
        }
    }
}
