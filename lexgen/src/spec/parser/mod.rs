//! Turns each line of one file into an item. A line gets at most one error, and the next line
//! starts afresh.

mod directives;
mod keywords;
mod notes;
mod rule;
mod rust;
mod test;

use super::cursor::{Cursor, is_name};
use super::outline::{Class, Outline, Sort};
use super::scanner::{Token, next_token};
use super::{Item, Lint, Name, Pattern, Quoted, Spanned, ends_members, unexpected};
use crate::diagnostics::{Diagnostic, Report, Span};

type Parsed<T> = Result<T, Diagnostic>;

/// The items of one file.
#[derive(Default)]
pub struct ParsedFile {
    pub items: Vec<Item>,
    /// See [`Spec::allowed`](super::Spec::allowed).
    pub allowed: Vec<(Lint, Span)>,
    /// See [`Spec::has_gaps`](super::Spec::has_gaps).
    pub has_gaps: bool,
}

/// Parses `text`, which is the file numbered `file`.
pub fn parse(file: usize, text: &str, report: &mut Report) -> ParsedFile {
    parse_noting(file, text, report, None)
}

/// The same, while filling in any `outline`. For that, no number of errors ends the parse.
pub fn parse_noting(
    file: usize,
    text: &str,
    report: &mut Report,
    outline: Option<&mut Outline>,
) -> ParsedFile {
    let mut cursor = Cursor::new(file, text);
    let token = next_token(&mut cursor);
    let mut parser = Parser {
        cursor,
        token,
        taken_to: 0,
        last_pattern: None,
        keywords: Vec::new(),
        copied: 0,
        report,
        outline,
    };
    let mut parsed = ParsedFile::default();
    let mut block = Vec::new();
    let (mut allowed, mut waiting_allow) = (Vec::new(), None);
    while parser.token.span.start < text.len()
        && (parser.outline.is_some() || !parser.report.is_full())
    {
        let first = parser.token.span;
        match parser.token.value {
            Token::LineEnd(Some(comment)) => block.push(comment),
            Token::LineEnd(None) => block.clear(),
            // It leaves the comment block above it to the line below.
            Token::Directive("%allow") => {
                waiting_allow = parser.allow_line(&mut allowed).then_some(first);
            }
            // So does this, since a test must not change the output.
            Token::Directive("%test") => {
                let test = parser.test();
                parsed.items.extend(parser.report.check(test).map(Item::Test));
            }
            _ => {
                parser.line(&std::mem::take(&mut block), &mut parsed);
                let line = Span { end: parser.token.span.end, ..first };
                parsed.allowed.extend(allowed.drain(..).map(|lint| (lint, line)));
                waiting_allow = None;
            }
        }
        parser.advance();
    }
    parser.offer_line();
    if let Some(span) = waiting_allow {
        let error = Diagnostic::error("no line follows this `%allow`", span, "");
        parser.report.push(error.help("put it above the line that the warning points to"));
    }
    parsed
}

struct Parser<'a, 'r> {
    cursor: Cursor<'a>,
    /// The next token, not yet taken.
    token: Spanned<Token<'a>>,
    /// Where the last token taken ends.
    taken_to: usize,
    /// The last pattern taken.
    last_pattern: Option<Span>,
    /// The lines that the `%keywords` on this one stands for.
    keywords: Vec<Item>,
    /// How many bytes of conditions and actions such lines have copied.
    copied: usize,
    report: &'r mut Report,
    outline: Option<&'r mut Outline>,
}

impl<'a> Parser<'a, '_> {
    /// Parses up to the line's end. `above` is the comment block that touches it.
    fn line(&mut self, above: &[&str], parsed: &mut ParsedFile) {
        let (start, errors_before) = (self.token.span.start, self.report.count());
        let text = self.rest_of_line();
        let item = self.item();
        let mut item = self.report.check(item);
        parsed.has_gaps |= item.is_none() && text.contains('%') && !text.starts_with("%skip");
        let trailing = loop {
            match self.token.value {
                Token::LineEnd(comment) => break comment.filter(|text| !text.is_empty()),
                // An unclosed `(?x)` pattern swallows the lines below it.
                _ => parsed.has_gaps |= self.cursor.text_of(self.token.span).contains('\n'),
            }
            self.advance();
        };
        if let Some(
            Item::Kind { comment, .. } | Item::Set { comment, .. } | Item::Mode { comment, .. },
        ) = &mut item
        {
            let lines = if trailing.is_some() { trailing.as_slice() } else { above };
            if !lines.is_empty() {
                *comment = lines.iter().map(|&line| line.to_owned()).collect();
            }
        }
        parsed.items.extend(self.keywords.drain(..).chain(item));
        if self.report.count() > errors_before && text.contains('/') {
            self.skip_continuation(start);
        }
    }

    /// Adds the warnings of an `%allow` line to `allowed`, and says whether the line is sound.
    fn allow_line(&mut self, allowed: &mut Vec<Lint>) -> bool {
        self.advance();
        let lints = self.allowed();
        while !self.at_line_end() {
            self.advance();
        }
        self.report.check(lints).map(|lints| allowed.extend(lints)).is_some()
    }

    /// After a faulty line with a pattern, lines that are indented further or hold only a slash
    /// are most likely the rest of that pattern.
    fn skip_continuation(&mut self, line_start: usize) {
        let indent = self.cursor.column(line_start);
        loop {
            let line = self.cursor.line_from(self.cursor.offset);
            let content = line.trim_start();
            if line.len() - content.len() <= indent && content.trim_end() != "/" {
                return;
            }
            let start = self.cursor.offset;
            self.cursor.offset += line.len();
            self.note_text(self.cursor.span_from(start), Class::Pattern);
            self.cursor.eat("\n");
        }
    }

    fn item(&mut self) -> Parsed<Item> {
        match &self.token.value {
            Token::Word(_) => self.kind(),
            &Token::Directive(directive) => {
                let span = self.advance().span;
                self.directive(directive, span)
            }
            Token::Fault(error) if !self.rest_of_line().starts_with(['/', '\'', '"']) => {
                Err((**error).clone())
            }
            _ => Err(unexpected::line_start(&self.token, self.rest_of_line())),
        }
    }

    fn kind(&mut self) -> Parsed<Item> {
        let name = self.dotted_name(2, Sort::Kind, true, "write `PLUS '+'`")?;
        if matches!(self.token.value, Token::Word(_))
            && let Some(error) = unexpected::bare_directive(&name, directives::DIRECTIVES)
        {
            return Err(error);
        }
        let rule = (!self.at_line_end()).then(|| self.rule());
        let rule = rule.and_then(|rule| self.report.check(rule));
        Ok(Item::Kind { name, comment: Vec::new(), rule })
    }

    /// Takes a literal if one comes next.
    fn quoted(&mut self) -> Option<Spanned<Quoted>> {
        let Token::Literal(quoted) = &self.token.value else { return None };
        Some(Spanned { value: quoted.clone(), span: self.advance().span })
    }

    /// The literal after `keyword`, if that comes next.
    fn quoted_after(&mut self, keyword: &str, usage: &str) -> Parsed<Option<Spanned<Quoted>>> {
        if !self.eat(keyword) {
            return Ok(None);
        }
        self.quoted().map(Some).ok_or_else(|| self.expected("a literal", usage))
    }

    /// Quoted text that is never matched, so it has no `i` and is not empty.
    fn text(&mut self, wanted: &str, usage: &str) -> Parsed<Spanned<String>> {
        match &self.token.value {
            Token::Literal(Quoted { literal, .. })
                if !literal.any_case && !literal.text.is_empty() =>
            {
                Ok(Spanned { value: literal.text.clone(), span: self.advance().span })
            }
            _ => Err(self.expected(wanted, usage)),
        }
    }

    /// Takes a pattern if one comes next.
    fn pattern(&mut self) -> Option<Pattern> {
        let next = matches!(self.token.value, Token::Pattern(_)).then(|| self.advance())?;
        self.last_pattern = Some(next.span);
        if let Token::Pattern(pattern) = next.value { Some(pattern) } else { None }
    }

    fn name(&mut self, sort: Sort, usage: &str) -> Parsed<Name> {
        self.dotted_name(1, sort, false, usage)
    }

    /// A name that the line declares.
    fn new_name(&mut self, sort: Sort, usage: &str) -> Parsed<Name> {
        self.dotted_name(1, sort, true, usage)
    }

    /// A name, or that of a sub-kind.
    fn member(&mut self, usage: &str) -> Parsed<Name> {
        self.dotted_name(2, Sort::Member, false, usage)
    }

    fn dotted_name(
        &mut self,
        most_parts: usize,
        sort: Sort,
        declares: bool,
        usage: &str,
    ) -> Parsed<Name> {
        self.offer_name(sort);
        let name = self.plain_name(most_parts, usage)?;
        self.note_name(&name.value, name.span, sort, declares);
        Ok(name)
    }

    /// A word in the shape of a name, whatever it stands for.
    fn plain_name(&mut self, most_parts: usize, usage: &str) -> Parsed<Name> {
        let Token::Word(word) = self.token.value else {
            return Err(self.expected("a name", usage));
        };
        let span = self.advance().span;
        if !word.splitn(most_parts, '.').all(is_name) {
            return Err(Diagnostic::error(format!("`{word}` is not a valid name"), span, "")
                .help("use ASCII letters, digits and `_`, and do not start with a digit"));
        }
        Ok(Spanned { value: word.to_owned(), span })
    }

    /// One or more names, with only space between them.
    fn members(&mut self, usage: &str) -> Parsed<Vec<Name>> {
        let names = self.members_so_far(usage)?;
        match self.token.value {
            Token::Literal(_) | Token::Pattern(_) => {
                Err(self.expected("a name", format!("give a name, not a spelling; {usage}")))
            }
            Token::Symbol("," | "|") => {
                Err(self.expected("a name", "put only space between names and between conditions"))
            }
            _ if names.is_empty() => Err(self.expected("a name", usage)),
            _ => Ok(names),
        }
    }

    fn members_so_far(&mut self, usage: &str) -> Parsed<Vec<Name>> {
        let mut names = Vec::new();
        while matches!(self.token.value, Token::Word(word) if !ends_members(word)) {
            names.push(self.member(usage)?);
        }
        self.offer_name(Sort::Member);
        Ok(names)
    }

    /// What `part` parses, with the span of all that it takes.
    fn spanned<T>(&mut self, part: fn(&mut Self) -> Parsed<T>) -> Parsed<Spanned<T>> {
        let start = self.token.span;
        let value = part(self)?;
        Ok(Spanned { value, span: Span { end: self.taken_to, ..start } })
    }

    /// One or more of `element`.
    fn separated<T>(&mut self, by: &str, element: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut elements = vec![element(self)?];
        while self.eat(by) {
            elements.push(element(self)?);
        }
        Ok(elements)
    }

    /// Takes a keyword or symbol if it comes next.
    fn eat(&mut self, wanted: &str) -> bool {
        self.offer(&[wanted]);
        let found = matches!(self.token.value, Token::Word(s) | Token::Symbol(s) if s == wanted);
        if found {
            self.advance();
        }
        found
    }

    fn end(&self, help: &str) -> Parsed<()> {
        if self.at_line_end() {
            return Ok(());
        }
        Err(self.early_slash().unwrap_or_else(|| self.expected("the end of the line", help)))
    }

    /// The error for an unexpected token that touches a pattern and seems to be more of it.
    fn early_slash(&self) -> Option<Diagnostic> {
        let pattern = self.last_pattern.filter(|span| span.end == self.token.span.start)?;
        unexpected::early_slash(pattern, self.cursor.text_of(pattern), self.rest_of_line())
    }

    fn expected(&self, wanted: &str, help: impl Into<String>) -> Diagnostic {
        unexpected::expected(wanted, &self.token, help)
    }

    fn at_line_end(&self) -> bool {
        matches!(self.token.value, Token::LineEnd(_))
    }

    fn rest_of_line(&self) -> &'a str {
        self.cursor.line_from(self.token.span.start)
    }

    fn advance(&mut self) -> Spanned<Token<'a>> {
        self.note_token();
        self.taken_to = self.token.span.end;
        std::mem::replace(&mut self.token, next_token(&mut self.cursor))
    }
}
