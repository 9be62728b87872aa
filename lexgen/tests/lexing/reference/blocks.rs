//! Blocks that open at a token's column.

use super::{Fault, LIMIT, Run, visible_kind};
use crate::rules::{Change, Rule, has};

/// A block of `%layout`.
pub struct Block {
    column: usize,
    /// How many modes and brackets were open around it.
    depth: usize,
}

impl Run<'_> {
    /// Under `%indent`, opens a block at the token that starts here.
    pub fn indent_in_line(&mut self) {
        let width = [self.column(); 2];
        if width[0] <= self.level()[0] {
            return;
        } else if self.levels.len() == LIMIT {
            return self.fault_here(Fault::IndentationTooDeep);
        }
        self.levels.push(width);
        self.counts.blocks += 1;
        self.mark("INDENT", self.at);
    }

    /// Yields what `%layout` puts before a token that starts here. An error has no `rule`.
    pub fn lay_out(&mut self, starts_block: bool, rule: Option<&Rule>) {
        let (depth, column) = (self.modes.depth(), self.column_if_needed(starts_block));
        let left = rule.and_then(|rule| self.depth_left(rule));
        if left.is_none() {
            self.close_blocks(self.blocks.partition_point(|it| it.depth <= depth));
        }
        if starts_block && left.is_none() && self.block_column() < column {
            return self.open_block(column.unwrap());
        } else if starts_block {
            self.mark("INDENT", self.at);
            self.mark("DEDENT", self.at);
        }
        if let Some(left) = left {
            self.close_blocks(self.blocks.partition_point(|it| it.depth < left));
        }
        if column.is_some() && self.is_at_new_line() {
            while self.block_column() > column {
                self.close_blocks(self.blocks.len() - 1);
            }
            if self.block_column() == column {
                self.mark("SEPARATOR", self.at);
            }
        }
    }

    /// Measuring every token of a long line would take quadratic time.
    fn column_if_needed(&self, starts_block: bool) -> Option<usize> {
        (starts_block || self.is_at_new_line()).then(|| self.column())
    }

    /// The depth just inside the outermost bracket or mode that a token of `rule` leaves.
    fn depth_left(&self, rule: &Rule) -> Option<usize> {
        let closes = self.layout.brackets.iter().any(|pair| has(&pair[1..], visible_kind(rule)));
        if closes && rule.nests() && !self.modes.top().brackets.is_empty() {
            return Some(self.modes.depth());
        }
        let (mut height, mut lowest) = (self.modes.stack.len(), self.modes.stack.len());
        for change in &rule.context.changes {
            match change {
                Change::Push(_) => height += 1,
                Change::Pop => height = height.max(2) - 1,
                _ => {}
            }
            lowest = lowest.min(height);
        }
        (lowest < self.modes.stack.len()).then(|| self.modes.depth_of(lowest) + 1)
    }

    /// Closes all but the first `kept`.
    pub fn close_blocks(&mut self, kept: usize) {
        for _ in self.blocks.split_off(kept) {
            self.mark("DEDENT", self.at);
        }
    }

    fn open_block(&mut self, column: usize) {
        if self.blocks.len() == LIMIT {
            return self.fault_here(Fault::IndentationTooDeep);
        }
        self.counts.blocks += 1;
        self.mark("INDENT", self.at);
        self.blocks.push(Block { column, depth: self.modes.depth() });
    }

    /// That of the innermost block, if it was opened in the current bracket or mode.
    fn block_column(&self) -> Option<usize> {
        self.blocks.last().filter(|it| it.depth == self.modes.depth()).map(|it| it.column)
    }

    fn column(&self) -> usize {
        let starts_line = |&at: &usize| at == self.origin || self.follows_line_end(at);
        let start = (0..=self.at).rfind(starts_line).unwrap();
        self.reference.bytes_read.update(|count| count + self.at - start);
        let advance = |column, c| if c == '\t' { column / 8 * 8 + 8 } else { column + 1 };
        self.text[start..self.at].chars().fold(0, advance)
    }
}
