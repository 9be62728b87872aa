//! A row of a trace as one JSON object: that of plain `lex`, with more fields.

use std::io::{self, Write};

use super::{Row, Trace};
use crate::lex::format::Printer;
use crate::lex::text::write_json;

impl Trace<'_> {
    pub(super) fn print_json(
        &self,
        printer: &mut Printer<impl Write>,
        row: &Row,
    ) -> io::Result<()> {
        printer.open_json(row.kind.as_bytes(), row.span.clone(), row.text(), row.position)?;
        printer.annotate_json(row.note, row.error)?;
        let output = &mut printer.output;
        let rule = row.event.rule.map(|rule| self.places[rule].as_str());
        let [previous, bracket] = self.behind(row.event);
        for (key, value) in [("rule", rule), ("previous", previous), ("bracket", bracket)] {
            write!(output, r#","{key}":"#)?;
            match value {
                Some(value) => write_json(output, value.as_bytes())?,
                None => output.write_all(b"null")?,
            }
        }
        write_list(output, "modes", &self.modes(row.event), |output, mode| {
            write_json(output, mode.as_bytes())
        })?;
        if let Some(rivals) = &row.rivals {
            write_list(output, "rivals", rivals, |output, rival| {
                let fields = [
                    (r#"{"kind":"#, self.rule_name(rival.rule).as_bytes()),
                    (r#","rule":"#, self.places[rival.rule].as_bytes()),
                    (r#","text":"#, row.text_of(rival)),
                    (r#","lost":"#, rival.loss.name().as_bytes()),
                    (r#","why":"#, rival.why.as_bytes()),
                ];
                for (key, value) in fields {
                    output.write_all(key.as_bytes())?;
                    write_json(output, value)?;
                }
                output.write_all(b"}")
            })?;
        }
        output.write_all(b"}\n")
    }
}

fn write_list<W: Write, T>(
    output: &mut W,
    key: &str,
    items: &[T],
    write_item: impl Fn(&mut W, &T) -> io::Result<()>,
) -> io::Result<()> {
    write!(output, r#","{key}":["#)?;
    for (index, item) in items.iter().enumerate() {
        output.write_all(if index == 0 { b"" } else { b"," })?;
        write_item(output, item)?;
    }
    output.write_all(b"]")
}
