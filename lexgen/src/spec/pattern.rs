//! Finds where a pattern ends and where it names fragments.
//!
//! Both depend on classes, escapes and `(?x)` comments, so this follows that much of the `regex`
//! crate's syntax. Judging the rest is left to its parser.

use super::cursor::Cursor;
use super::{Pattern, Spanned};
use crate::diagnostics::Diagnostic;

/// Reads the pattern whose opening slash is next.
pub fn pattern(cursor: &mut Cursor) -> Result<Pattern, Diagnostic> {
    let start = cursor.offset;
    cursor.eat("/");
    let mut walk = Walk {
        multiline: cursor.eat("(?") && verbose_flag(cursor.rest()) == Some((true, ')')),
        cursor: *cursor,
        verbose: false,
        outer_verbose: Vec::new(),
        open_classes: Vec::new(),
        uses: Vec::new(),
        in_classes: Vec::new(),
    };
    walk.cursor.offset = start + 1;
    let closed = walk.run_to_close();
    *cursor = walk.cursor;
    if !closed {
        return Err(walk.unclosed(start));
    }
    let span = cursor.span_from(start);
    let written = cursor.text_of(span);
    let text = written[1..written.len() - 1].to_owned();
    Ok(Pattern { text, span, uses: walk.uses, in_classes: walk.in_classes })
}

/// `text` with a backslash before each slash that has none, so that none ends a pattern.
pub fn escape_slashes(text: &str) -> String {
    let (mut escaped, mut is_protected) = (String::new(), false);
    for c in text.chars() {
        if c == '/' && !is_protected {
            escaped.push('\\');
        }
        escaped.push(c);
        is_protected = c == '\\' && !is_protected;
    }
    escaped
}

/// Given the text after `(?`: whether its flags turn `x` on or off, and the character after them.
fn verbose_flag(text: &str) -> Option<(bool, char)> {
    let (flags, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic() && c != '-')?);
    let (before, _) = flags.split_once('x')?;
    Some((!before.contains('-'), rest.chars().next().filter(|c| matches!(c, ')' | ':'))?))
}

struct Walk<'a> {
    cursor: Cursor<'a>,
    multiline: bool,
    /// Whether the `x` flag is on, so that `#` starts a comment.
    verbose: bool,
    /// What `verbose` goes back to as each open group closes.
    outer_verbose: Vec<bool>,
    /// The offset of each `[` that is still open.
    open_classes: Vec<usize>,
    uses: Vec<Spanned<String>>,
    in_classes: Vec<Spanned<String>>,
}

impl Walk<'_> {
    /// Moves past the closing slash, if there is one.
    fn run_to_close(&mut self) -> bool {
        loop {
            let start = self.cursor.offset;
            let in_class = !self.open_classes.is_empty();
            let Some(c) = self.take_atom() else { return false };
            match c {
                '/' if !in_class => return true,
                '#' if self.verbose => self.skip_comment(in_class),
                '[' => self.open_class(start),
                ']' => drop(self.open_classes.pop()),
                '{' => self.note_fragment(start, in_class),
                '-' if in_class && self.cursor.eat("-") => {}
                _ if in_class => self.skip_range_end(),
                '(' => self.open_group(),
                ')' => self.verbose = self.outer_verbose.pop().unwrap_or(self.verbose),
                _ => {}
            }
        }
    }

    fn take(&mut self) -> Option<char> {
        self.cursor.take_if(|c| self.multiline || c != '\n')
    }

    /// Takes one character or a whole escape, and gives its first character.
    fn take_atom(&mut self) -> Option<char> {
        let first = self.take()?;
        if first == '\\' && "pPxuUb".contains(self.take()?) && self.cursor.eat("{") {
            self.cursor.take_while(|c| !matches!(c, '}' | '/' | ']' | '\n'));
            self.cursor.eat("}");
        }
        Some(first)
    }

    /// A comment hides brackets and braces, but not the closing slash.
    fn skip_comment(&mut self, in_class: bool) {
        while let Some(c) = self.cursor.take_if(|c| c != '\n' && (in_class || c != '/')) {
            if c == '\\' {
                self.cursor.take_in_line();
            }
        }
    }

    /// A `]` that comes first in a class is an ordinary character.
    fn open_class(&mut self, start: usize) {
        self.open_classes.push(start);
        for optional in ["^", "]"] {
            self.cursor.take_while(|c| self.verbose && matches!(c, ' ' | '\t'));
            self.cursor.eat(optional);
        }
    }

    /// The `[` that ends the range in `[A-[]` opens no class.
    fn skip_range_end(&mut self) {
        let rest = self.cursor.rest().strip_prefix('-');
        if rest.is_some_and(|end| !end.starts_with([']', '-'])) {
            self.cursor.eat("-");
            self.take_atom();
        }
    }

    fn open_group(&mut self) {
        let flag = self.cursor.rest().strip_prefix('?').and_then(verbose_flag);
        let inner = flag.map_or(self.verbose, |(on, _)| on);
        // `(?x)` lasts beyond its own parenthesis, and `(?x:…)` does not.
        self.outer_verbose.push(if matches!(flag, Some((_, ')'))) { inner } else { self.verbose });
        self.verbose = inner;
    }

    fn note_fragment(&mut self, start: usize, in_class: bool) {
        if let Some(name) = self.cursor.take_braced_name() {
            let list = if in_class { &mut self.in_classes } else { &mut self.uses };
            list.push(Spanned { value: name.to_owned(), span: self.cursor.span_from(start) });
        }
    }

    fn unclosed(&self, start: usize) -> Diagnostic {
        let one_byte = |offset| {
            let mut after = self.cursor;
            after.offset = offset + 1;
            after.span_from(offset)
        };
        let Some(&bracket) = self.open_classes.last() else {
            return Diagnostic::error("unclosed pattern", one_byte(start), "no `/` closes this")
                .help(if self.multiline {
                    "end it with `/`"
                } else {
                    "end it with `/`, or begin it with `(?x)` to span lines; a slash token is '/'"
                });
        };
        let label = "no `]` closes this, so the pattern never ends";
        Diagnostic::error("unclosed character class", one_byte(bracket), label).help(
            if self.verbose {
                "under `(?x)`, write `\\ `, `\\#` and `\\[` for those characters, even in a class"
            } else {
                "add `]`, or write `\\[` for a bracket, even inside a class"
            },
        )
    }
}
