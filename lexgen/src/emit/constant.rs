//! Prints the constants that describe a lexer.
//!
//! They can hold a million numbers, which `syn` and `prettyplease` would take minutes over in a
//! build script. No user's text is in them but as an escaped literal.

use std::fmt::{Debug, Display};

use lexgen_runtime::tables::ByteSet;

const WIDTH: usize = 100;
const INDENT: &str = "    ";
const MOST_READABLE_ROWS: usize = 256;

/// One of the ways to write a set.
pub type ByteSetWriter = fn(&ByteSet) -> Constant;

/// A constant expression.
pub enum Constant {
    /// Text that is never broken.
    Atom(String),
    /// Items between an opener and a closer.
    Group { open: String, items: Vec<Constant>, close: &'static str },
}

/// A number, a path or a literal.
pub fn atom(text: impl Display) -> Constant {
    Constant::Atom(text.to_string())
}

/// `open`, the items and `close`.
pub fn group(
    open: impl Into<String>,
    items: impl IntoIterator<Item = Constant>,
    close: &'static str,
) -> Constant {
    Constant::Group { open: open.into(), items: items.into_iter().collect(), close }
}

/// `&[…]`
pub fn slice(items: impl IntoIterator<Item = Constant>) -> Constant {
    group("&[", items, "]")
}

/// `[…]`
pub fn array(items: impl IntoIterator<Item = Constant>) -> Constant {
    group("[", items, "]")
}

/// `Name { field: …, … }`
pub fn record(name: &str, fields: impl IntoIterator<Item = (&'static str, Constant)>) -> Constant {
    let fields = fields.into_iter().map(|(field, value)| value.after(&format!("{field}: ")));
    group(format!("{name} {{ "), fields, " }")
}

/// `Some(…)`
pub fn optional(value: Constant) -> Constant {
    group("Some(", [value], ")")
}

/// A value without text, whose derived `Debug` is also its Rust.
pub fn debug(value: impl Debug) -> Constant {
    atom(format!("{value:?}"))
}

/// A set, as [`byte_set_text`] writes it.
pub fn byte_set(set: &ByteSet) -> Constant {
    atom(byte_set_text(set))
}

/// How to write the sets in a table of `rows` rows.
///
/// rustc limits the steps that a constant may take, and a readable set takes some for each member.
/// So a long table has its sets as bits.
pub fn byte_sets_in(rows: usize) -> ByteSetWriter {
    if rows <= MOST_READABLE_ROWS { byte_set } else { |set| debug(set) }
}

/// Lists the members or the rest, whichever is shorter.
pub fn byte_set_text(set: &ByteSet) -> String {
    let (members, rest): (Vec<u8>, Vec<u8>) = (0..128).partition(|&byte| set.contains(byte));
    let is_shorter = byte_string(&members).len() <= byte_string(&rest).len();
    let (constructor, listed) = if is_shorter { ("of", members) } else { ("except", rest) };
    format!("ByteSet::{constructor}({})", byte_string(&listed))
}

/// `b"…"`
pub fn byte_string(bytes: &[u8]) -> String {
    format!("b\"{}\"", bytes.escape_ascii()).replace("\\'", "'")
}

impl Constant {
    /// The same constant with `prefix` before it.
    pub fn after(mut self, prefix: &str) -> Self {
        let (Self::Atom(text) | Self::Group { open: text, .. }) = &mut self;
        text.insert_str(0, prefix);
        self
    }

    /// Appends it to `out`, whose current line is indented `depth` times.
    pub fn print(&self, depth: usize, out: &mut String) {
        let room = WIDTH.saturating_sub(depth * INDENT.len() + 1);
        match (self, self.on_one_line(room)) {
            (_, Some(line)) => out.push_str(&line),
            (Self::Atom(text), None) => out.push_str(text),
            (Self::Group { open, items, close }, None) => {
                out.push_str(open.trim_end());
                // The atoms in a list fill their lines. Anything else has a line to itself.
                let fills = close.starts_with(']');
                let mut line_start = None;
                for item in items {
                    match (item, line_start) {
                        (Self::Atom(text), Some(start))
                            if fills && out.len() - start + text.len() < WIDTH =>
                        {
                            out.push(' ')
                        }
                        _ => {
                            line_start = Some(out.len());
                            new_line(depth + 1, out);
                        }
                    }
                    item.print(depth + 1, out);
                    line_start = line_start.filter(|_| matches!(item, Self::Atom(_)));
                    // No comma may follow a struct's base.
                    if !matches!(item, Self::Atom(text) if text.starts_with("..")) {
                        out.push(',');
                    }
                }
                new_line(depth, out);
                out.push_str(close.trim_start());
            }
        }
    }

    fn on_one_line(&self, room: usize) -> Option<String> {
        let Self::Group { open, items, close } = self else { return None };
        let mut line = open.clone();
        for (index, item) in items.iter().enumerate() {
            line.push_str(if index == 0 { "" } else { ", " });
            match item {
                Self::Atom(text) => line.push_str(text),
                Self::Group { .. } => {
                    line.push_str(&item.on_one_line(room.checked_sub(line.len())?)?)
                }
            }
            room.checked_sub(line.len())?;
        }
        line.push_str(close);
        (line.len() <= room).then_some(line)
    }
}

fn new_line(depth: usize, out: &mut String) {
    out.push('\n');
    (0..depth).for_each(|_| out.push_str(INDENT));
}
