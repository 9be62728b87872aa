//! Prints the constants that describe a lexer.
//!
//! They can hold a million numbers, which `syn` and `prettyplease` would take minutes over in a
//! build script. No user's text is in them but as an escaped literal.

use std::any::type_name;
use std::borrow::Cow;
use std::fmt::{Debug, Display};

use lexgen_runtime::tables::{ByteSet, Row};

const WIDTH: usize = 100;
const INDENT: &str = "    ";
const MOST_READABLE_ROWS: usize = 256;

/// One of the ways to write a set.
pub type ByteSetWriter = fn(&ByteSet) -> Constant;

/// A constant expression.
pub enum Constant {
    /// Text that is never broken.
    Atom(String),
    /// Items between an opener and a closer. If it is numbered, each line says where it starts.
    Group { open: String, items: Vec<Constant>, close: &'static str, is_numbered: bool },
}

/// A `const` or a `static`, with the sentence that says what it is.
pub struct Item(&'static str, Constant);

impl Item {
    /// `declaration` is all that goes before the `=`.
    pub fn new(comment: &'static str, declaration: impl Display, value: Constant) -> Self {
        Self(comment, value.after(&format!("{declaration} = ")))
    }

    /// A `static` is compiled once, where a `const` is copied into each unit that uses it.
    pub fn numbers<T: Display>(comment: &'static str, name: &str, numbers: &[T]) -> Self {
        let declaration = format!("static {name}: [{}; {}]", type_name::<T>(), numbers.len());
        Self::new(comment, declaration, array(numbers.iter().map(atom)))
    }

    /// Appends it to `out`, inside a module.
    pub fn print(&self, out: &mut String) {
        out.push_str(&format!("\n{INDENT}// {}\n{INDENT}", self.0));
        self.1.print(1, out);
        out.push_str(";\n");
    }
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
    Constant::Group {
        open: open.into(),
        items: items.into_iter().collect(),
        close,
        is_numbered: false,
    }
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

/// A state, with its label written as `label`.
pub fn row(Row(like, _, changes): Row, label: impl Display) -> Constant {
    group(format!("Row({like}, {label}, &["), changes.iter().map(debug), "])")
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

    /// The same list, for entries that others refer to by their index.
    pub fn numbered(mut self) -> Self {
        if let Self::Group { is_numbered, .. } = &mut self {
            *is_numbered = true;
        }
        self
    }

    /// Appends it to `out`, whose current line is indented `depth` times.
    fn print(&self, depth: usize, out: &mut String) {
        let line = self.on_one_line(room(out));
        let (Self::Group { open, items, close, is_numbered }, None) = (self, &line) else {
            return out.push_str(&line.unwrap_or_default());
        };
        // A table is a block. An entry in one runs on from its opener, and is closed where it ends.
        let is_block = depth == 1;
        let fills = !is_block || close.starts_with(']');
        out.push_str(open.trim_end());
        let mut line_end = if is_block { 0 } else { out.len() + room(out) };
        for (index, item) in items.iter().enumerate() {
            let is_last = index + 1 == items.len();
            let left = line_end.saturating_sub(out.len() + if is_last { close.len() } else { 0 });
            if let Some(line) = item.on_one_line(left).filter(|line| line.len() < left) {
                out.push_str(if index > 0 || open.ends_with(' ') { " " } else { "" });
                out.push_str(&line);
            } else {
                new_line(depth + 1, out);
                if *is_numbered {
                    out.push_str(&format!("/* {index} */ "));
                }
                // An item that takes several lines ends past this.
                line_end = if fills { out.len() + room(out) } else { 0 };
                item.print(depth + 1, out);
            }
            out.push_str(if is_block || !is_last { "," } else { "" });
        }
        if is_block {
            new_line(depth, out);
        }
        out.push_str(if is_block { close.trim_start() } else { close });
    }

    /// Its text, unless that is longer than `room` and can be broken.
    fn on_one_line(&self, room: usize) -> Option<Cow<'_, str>> {
        let (mut line, items, close) = match self {
            Self::Atom(text) => return Some(text.into()),
            Self::Group { open, items, close, .. } => (open.clone(), items, close),
        };
        for (index, item) in items.iter().enumerate() {
            line.push_str(if index == 0 { "" } else { ", " });
            line.push_str(&item.on_one_line(room.checked_sub(line.len())?)?);
        }
        line.push_str(close);
        (line.len() <= room).then_some(line.into())
    }
}

/// How much fits on the last line of `out`, before a comma.
fn room(out: &str) -> usize {
    let start = out.rfind('\n').unwrap_or(0);
    WIDTH.saturating_sub(out.len() - start)
}

fn new_line(depth: usize, out: &mut String) {
    out.push('\n');
    (0..depth).for_each(|_| out.push_str(INDENT));
}
