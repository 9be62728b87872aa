//! Lays out the lines of a Tokens file in columns.

use lexgen::internals::diagnostics::Diagnostic;

/// A longer name does not widen its neighbours' column.
const MAX_COLUMN: usize = 28;

#[derive(Default)]
pub struct Page {
    /// A rule's name and the rest of it, or no name and a whole line.
    rows: Vec<(String, String)>,
}

impl Page {
    pub fn line(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() || self.rows.last().is_some_and(|row| !is_blank(row)) {
            self.rows.push((String::new(), text));
        }
    }

    pub fn lines(&mut self, lines: &[String]) {
        lines.iter().for_each(|line| self.line(line));
    }

    pub fn rule(&mut self, name: impl Into<String>, rest: impl Into<String>) {
        self.rows.push((name.into(), rest.into()));
    }

    pub fn todo(&mut self, marks: &[Diagnostic]) {
        for Diagnostic { message, help, .. } in marks {
            self.line(format!("# TODO: {message}: {}", help.as_deref().unwrap_or_default()));
        }
    }

    pub fn finish(self) -> String {
        let mut text = String::new();
        for block in self.rows.split_inclusive(is_blank) {
            let widths = block.iter().map(|(name, _)| name.len());
            let width = widths.filter(|&width| width <= MAX_COLUMN).max().unwrap_or(0);
            for (name, rest) in block {
                let line = if name.is_empty() { rest } else { &format!("{name:width$} {rest}") };
                text.extend([line.trim_end(), "\n"]);
            }
        }
        text.trim_end().to_owned() + "\n"
    }
}

fn is_blank((name, rest): &(String, String)) -> bool {
    name.is_empty() && rest.is_empty()
}
