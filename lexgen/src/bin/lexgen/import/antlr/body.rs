//! Reads what stands between the colon and the semicolon of a lexer rule.

use lexgen::internals::diagnostics::Diagnostic;
use lexgen::internals::limits;

use super::characters::{self, Set};
use super::cursor::Cursor;
use super::expression::{Expression, Times};
use super::syntax::{Alternative, Command};
use super::words::{Sort, Word};

/// A group takes up to four levels of a pattern: itself, a repeat, a choice and a sequence.
const GROUP_DEPTH: usize = limits::PATTERN_DEPTH / 4;
/// How many characters of code a message quotes.
const QUOTED_CODE: usize = 70;

pub struct Body<'c, 't> {
    cursor: &'c mut Cursor<'t>,
    any_case: bool,
    /// How many atoms, ranges and repeats have been read.
    elements: usize,
    codes: usize,
    pub marks: Vec<Diagnostic>,
}

impl<'c, 't> Body<'c, 't> {
    pub fn new(cursor: &'c mut Cursor<'t>, any_case: bool) -> Self {
        Self { cursor, any_case, elements: 0, codes: 0, marks: Vec::new() }
    }

    /// Whether ANTLR takes the body, which starts with `first`, as a name for that literal.
    pub fn is_lone_literal(&self, first: Word, alternatives: &[Alternative]) -> bool {
        let [Alternative { commands, .. }] = alternatives else { return false };
        let has_little_else = matches!((self.codes, commands.len()), (0, 0..=2) | (1, 0));
        first.sort == Sort::Quoted && self.elements == 1 && has_little_else
    }

    pub fn alternatives(&mut self, depth: usize) -> Result<Vec<Alternative>, Diagnostic> {
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || self.cursor.eat("|") {
            let (mut parts, mut commands) = (Vec::new(), Vec::new());
            while !matches!(self.cursor.peek().text, "|" | ")" | ";" | "->") {
                parts.push(self.element(depth)?);
            }
            while depth == 0 && self.cursor.eat(if commands.is_empty() { "->" } else { "," }) {
                commands.push(self.command()?);
            }
            let commands = commands.into_iter().flatten().collect();
            alternatives.push(Alternative { expression: Expression::sequence(parts), commands });
        }
        Ok(alternatives)
    }

    fn command(&mut self) -> Result<Option<Command>, Diagnostic> {
        let name = self.cursor.name()?;
        let mut argument = None;
        if self.cursor.eat("(") {
            argument = Some(self.cursor.name()?.text.to_owned());
            self.cursor.expect(")")?;
        }
        Ok(Some(match (name.text, argument) {
            ("skip", None) => Command::Skip,
            ("more", None) => Command::More,
            ("popMode", None) => Command::Pop,
            ("type", Some(kind)) => Command::Type(kind),
            ("channel", Some(channel)) => Command::Channel(channel),
            ("pushMode", Some(mode)) => Command::Push(mode),
            ("mode", Some(mode)) => Command::Switch(mode),
            _ => {
                self.mark(
                    format!("unknown command `{}`", name.text),
                    name,
                    "write it as an action",
                );
                return Ok(None);
            }
        }))
    }

    fn element(&mut self, depth: usize) -> Result<Expression, Diagnostic> {
        if self.cursor.peek().sort == Sort::Code {
            self.code();
            return self.skip_options().map(|()| Expression::EMPTY);
        }
        let atom = self.atom(depth)?;
        self.skip_options()?;
        let marks = [("?", Times::Optional), ("*", Times::Any), ("+", Times::Some)];
        let Some((_, times)) = marks.into_iter().find(|(mark, _)| self.cursor.eat(mark)) else {
            return Ok(atom);
        };
        self.elements += 1;
        Ok(atom.repeat(times, self.cursor.eat("?")))
    }

    fn skip_options(&mut self) -> Result<(), Diagnostic> {
        if self.cursor.eat("<") { self.cursor.take_until(">").map(drop) } else { Ok(()) }
    }

    fn code(&mut self) {
        let code = self.cursor.take();
        self.codes += 1;
        let mut quoted = code.text.split_whitespace().collect::<Vec<_>>().join(" ");
        if let Some((cut, _)) = quoted.char_indices().nth(QUOTED_CODE) {
            quoted.replace_range(cut.., "…");
        }
        if self.cursor.eat("?") {
            let help = "give the rule a condition, or `if hook`; either makes it win ties";
            self.mark(format!("the predicate `{quoted}?` is left out"), code, help);
        } else if !is_blank(code) {
            let help = "give the rule `-> call hook`, or `-> scan hook` if it changes the token";
            self.mark(format!("the action `{quoted}` is left out"), code, help);
        }
    }

    fn atom(&mut self, depth: usize) -> Result<Expression, Diagnostic> {
        let word = self.cursor.take();
        let error = |message: &str| Diagnostic::error(message, word.span, "");
        if depth > GROUP_DEPTH {
            return Err(error(&format!("groups are nested more than {GROUP_DEPTH} deep")));
        }
        self.elements += 1;
        Ok(match (word.sort, word.text) {
            (Sort::Quoted, _) if self.cursor.eat("..") => self.range(word)?,
            (Sort::Quoted, text) => {
                if text.starts_with("'\\u{") && codes(word)?.len() > 1 {
                    let message = "ANTLR may read only the first character of this literal";
                    self.mark(message.to_owned(), word, "keep it if the whole literal is meant");
                }
                literal(word, self.any_case)?
            }
            (Sort::Set, _) => {
                let mut unknown = Vec::new();
                let set = characters::set(word.text, self.any_case, &mut unknown);
                for name in unknown {
                    let message = format!("patterns lack ANTLR's property `{name}`");
                    self.mark(message, word, "add its ranges of characters to the class");
                }
                Expression::set(set.map_err(|cause| error(&cause))?)
            }
            // A label, which only code can use.
            (Sort::Name, _) if self.cursor.eat("=") || self.cursor.eat("+=") => {
                self.atom(depth + 1)?
            }
            (Sort::Name, "EOF") => Expression::Eof,
            (Sort::Name, name) => Expression::Call(name.to_owned()),
            (_, ".") => Expression::Set(Set::all()),
            (_, "~") => {
                let set = as_set(&self.atom(depth + 1)?.into_branches());
                let set = set.ok_or_else(|| error("`~` takes only characters, ranges and sets"))?;
                Expression::set(set.negated())
            }
            (_, "(") => {
                let alternatives = self.alternatives(depth + 1)?;
                self.cursor.expect(")")?;
                let branches: Vec<_> = alternatives.into_iter().map(|it| it.expression).collect();
                as_set(&branches).map_or_else(|| Expression::choice(branches), Expression::set)
            }
            _ => return Err(error("expected a literal, a set, a name, a group or `;`")),
        })
    }

    fn range(&mut self, first: Word) -> Result<Expression, Diagnostic> {
        let last = self.cursor.take_sort(Sort::Quoted, "a literal")?;
        self.elements += 1;
        match (&codes(first)?[..], &codes(last)?[..]) {
            (&[from], &[to]) if from <= to => {
                Ok(Expression::set(Set::range(from, to, self.any_case)))
            }
            _ => {
                let message = "a range runs from one character to a higher one";
                Err(Diagnostic::error(message, first.span, ""))
            }
        }
    }

    fn mark(&mut self, message: String, place: Word, help: &str) {
        self.marks.push(Diagnostic::warning(message, place.span, "").help(help));
    }
}

pub fn literal(quoted: Word, any_case: bool) -> Result<Expression, Diagnostic> {
    let letter = |code| Expression::set(Set::range(code, code, any_case));
    Ok(Expression::sequence(codes(quoted)?.into_iter().map(letter)))
}

/// Whether the braces hold nothing but white space and comments.
pub fn is_blank(code: Word) -> bool {
    let mut rest = code.text[1..].trim_start();
    while let Some(closer) = [("//", "\n"), ("/*", "*/")].iter().find(|it| rest.starts_with(it.0)) {
        rest = rest[2..].split_once(closer.1).map_or("", |(_, after)| after.trim_start());
    }
    rest == "}"
}

fn codes(quoted: Word) -> Result<Vec<u32>, Diagnostic> {
    characters::literal(quoted.text).map_err(|cause| Diagnostic::error(cause, quoted.span, ""))
}

fn as_set(branches: &[Expression]) -> Option<Set> {
    let sets = branches.iter().filter(|&it| *it != Expression::NEVER).map(|branch| match branch {
        Expression::Set(set) => Some(set),
        _ => None,
    });
    Some(Set::union(&sets.collect::<Option<Vec<_>>>()?))
}
