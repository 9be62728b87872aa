//! A row of a trace as a line of a table, with a line below it for each rival.

use std::io::{self, Write};

use super::{Row, Trace};
use crate::lex::format::{CYAN, DIM, Printer, RED, RESET};
use crate::lex::text::write_quoted;

/// How many characters of a text are shown.
const SHOWN_CHARACTERS: usize = 16;
/// Those, their quotes and a `…`.
const TEXT_WIDTH: usize = SHOWN_CHARACTERS + 3;
/// How many of the innermost modes are named.
const SHOWN_MODES: usize = 6;
/// How many remote rivals are listed.
const SHOWN_REMOTE: usize = 3;

pub fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    texts.map(|text| text.chars().count()).max().unwrap_or(0)
}

impl Trace<'_> {
    pub(super) fn print_row(&self, printer: &mut Printer<impl Write>, row: &Row) -> io::Result<()> {
        let (style, note) = match row.note {
            _ if row.error.is_some() => (RED, "  error".to_owned()),
            Some(note) => (DIM, format!("  {note}")),
            None => (CYAN, String::new()),
        };
        printer.print_position(row.position)?;
        let columns = self.columns(printer.style(style), row.kind, row.text(), row.event.rule)?;
        writeln!(printer.output, "{columns}{}{note}", self.context(row))?;

        let rivals = row.rivals.as_deref().unwrap_or_default();
        let near = rivals.partition_point(|rival| !rival.is_remote);
        let (shown, rest) = rivals.split_at(rivals.len().min(near + SHOWN_REMOTE));
        for rival in shown {
            let (kind, text) = (self.rule_name(rival.rule), row.text_of(rival));
            let columns = self.columns("", kind, text, Some(rival.rule))?;
            writeln!(printer.output, "      beats {columns}{}", rival.why)?;
        }
        if !rest.is_empty() {
            let rest = format!("and {} more that match no text or are in other modes", rest.len());
            writeln!(printer.output, "            {rest}; `--format json` lists all")?;
        } else if row.rivals.is_some() && rivals.is_empty() {
            writeln!(printer.output, "      no other rule matches here")?;
        }
        Ok(())
    }

    fn columns(
        &self,
        style: &str,
        kind: &str,
        text: &[u8],
        rule: Option<usize>,
    ) -> io::Result<String> {
        let mut quoted = Vec::new();
        write_quoted(&mut quoted, text, SHOWN_CHARACTERS)?;
        let (quoted, [kinds, places]) = (String::from_utf8_lossy(&quoted), self.widths);
        let place = rule.map_or("-", |rule| &self.places[rule]);
        let reset = if style.is_empty() { "" } else { RESET };
        Ok(format!("{style}{kind:kinds$}{reset}  {quoted:TEXT_WIDTH$} {place:places$}  "))
    }

    /// The modes, the previous token and the open bracket, as conditions would name them.
    fn context(&self, row: &Row) -> String {
        let modes = self.modes(row.event);
        let (outer, inner) = modes.split_at(modes.len().saturating_sub(SHOWN_MODES));
        let outer =
            if outer.is_empty() { String::new() } else { format!("({} more)>", outer.len()) };
        let [previous, bracket] = self.behind(row.event);
        let inside = bracket.map(|kind| format!(" inside {kind}")).unwrap_or_default();
        format!("{outer}{} after {}{inside}", inner.join(">"), previous.unwrap_or("nothing"))
    }
}
