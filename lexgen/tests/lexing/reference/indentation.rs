//! The off-side rule, measured by looking back from a line's first token.

use super::{Fault, LIMIT, Run};

const BLANKS: [char; 3] = [' ', '\t', '\x0c'];

/// With tab stops every eight columns, and with a tab as one.
pub type Width = [usize; 2];

impl Run<'_> {
    /// Compares the indentation of a token that starts here, if it is the first of a logical line.
    pub fn open_line(&mut self) {
        let Some(since) = self.line_ended.take() else { return };
        let mut between = self.text[since..self.at].to_owned();
        if self.reference.cr_ends_line {
            between = between.replace("\r\n", "\n").replace('\r', "\n");
        }
        let mut lines = Vec::from_iter(between.split('\n'));
        if !std::mem::take(&mut self.is_first_line) {
            // The rest of the line that ended.
            lines.remove(0);
        }
        let Some(line) = lines.pop() else { return };
        if line.trim_start_matches(BLANKS).starts_with(|c: char| c.is_whitespace() && c != '\r') {
            return self.fault_here(Fault::UnusualIndentation);
        }
        let is_continued = |line: &&&str| {
            self.layout.continued && line.trim_start_matches(BLANKS).trim_end_matches('\r') == "\\"
        };
        let carried = lines.iter().rev().take_while(is_continued).map(|line| [measure(line)[0]; 2]);
        let width = carried.filter(|width| width[0] > 0).last().unwrap_or(measure(line));
        if width[0] > self.level()[0] {
            self.indent(width, line);
        } else {
            self.dedent(width);
        }
    }

    fn indent(&mut self, width: Width, line: &str) {
        if width[1] <= self.level()[1] {
            self.fault_here(Fault::MixedTabs);
        }
        if self.levels.len() == LIMIT {
            return self.fault_here(Fault::IndentationTooDeep);
        }
        self.levels.push(width);
        let start = self.at - line.len();
        let is_free = self.tokens.last().is_none_or(|token| token.span.end <= start);
        let covers = is_free && self.unskipped_to <= start && line.trim_matches(BLANKS).is_empty();
        self.mark("INDENT", if covers { start } else { self.at });
    }

    pub fn dedent(&mut self, width: Width) {
        if self.levels.iter().any(|level| level[0] == width[0] && level[1] != width[1]) {
            self.fault_here(Fault::MixedTabs);
        }
        while self.levels.pop_if(|level| level[0] > width[0]).is_some() {
            self.mark("DEDENT", self.at);
        }
        if self.level()[0] != width[0] {
            self.fault_here(Fault::UnmatchedDedent);
        }
    }

    pub fn level(&self) -> Width {
        self.levels.last().copied().unwrap_or_default()
    }
}

fn measure(line: &str) -> Width {
    let blanks = line.chars().take_while(|c| BLANKS.contains(c));
    blanks.fold([0, 0], |[wide, narrow], blank| match blank {
        ' ' => [wide + 1, narrow + 1],
        '\t' => [wide / 8 * 8 + 8, narrow + 1],
        _ => [0, 0],
    })
}
