//! Turns each line of one file into an item. A line gets at most one error, and the next line
//! starts afresh.

use super::cursor::{Cursor, is_name};
use super::scanner::{Token, next_token};
use super::{Action, Item, Pattern, RuleSyntax, Spanned, SpellingSyntax, unexpected};
use crate::diagnostics::{Diagnostic, Report, Span};

const DIRECTIVES: &[&str] = &["%skip", "%let", "%include", "%error", "%bom"];
const ACTIONS: &[&str] = &["skip", "hidden"];

type Parsed<T> = Result<T, Diagnostic>;

/// The items of one file.
#[derive(Default)]
pub struct ParsedFile {
    pub items: Vec<Item>,
    /// See [`Spec::has_gaps`](super::Spec::has_gaps).
    pub has_gaps: bool,
}

/// Parses `text`, which is the file numbered `file`.
pub fn parse(file: usize, text: &str, report: &mut Report) -> ParsedFile {
    let mut cursor = Cursor::new(file, text);
    let token = next_token(&mut cursor);
    let mut parser = Parser { cursor, token, report };
    let mut parsed = ParsedFile::default();
    let mut block = Vec::new();
    while parser.token.span.start < text.len() && !parser.report.is_full() {
        match parser.token.value {
            Token::LineEnd(Some(comment)) => block.push(comment),
            Token::LineEnd(None) => block.clear(),
            _ => parser.line(&std::mem::take(&mut block), &mut parsed),
        }
        parser.advance();
    }
    parsed
}

struct Parser<'a, 'r> {
    cursor: Cursor<'a>,
    /// The next token, not yet taken.
    token: Spanned<Token<'a>>,
    report: &'r mut Report,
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
        if let Some(Item::Kind { comment, .. }) = &mut item {
            let lines = if trailing.is_some() { trailing.as_slice() } else { above };
            comment.extend(lines.iter().map(|&line| line.to_owned()));
        }
        parsed.items.extend(item);
        if self.report.count() > errors_before && text.contains('/') {
            self.skip_continuation(start);
        }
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
            self.cursor.offset += line.len();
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
        let name = self.name("write `PLUS '+'`")?;
        let rule = (!self.at_line_end()).then(|| self.rule());
        let rule = rule.and_then(|rule| self.report.check(rule));
        Ok(Item::Kind { name, comment: Vec::new(), rule })
    }

    fn directive(&mut self, directive: &str, span: Span) -> Parsed<Item> {
        match directive {
            "%skip" => self.rule().map(Item::Skip),
            "%let" => self.fragment(),
            "%include" => self.include(),
            "%error" => {
                let usage = "write `%error UNKNOWN`";
                let name = self.name(usage)?;
                self.end(usage).map(|()| Item::ErrorKind(name))
            }
            "%bom" => {
                let usage = "write `%bom keep`; without it, a leading byte order mark is skipped";
                if !self.eat("keep") {
                    return Err(unexpected::expected("`keep`", &self.token, usage));
                }
                self.end(usage).map(|()| Item::KeepBom)
            }
            _ => Err(unexpected::unknown("directive", directive, span, DIRECTIVES)),
        }
    }

    fn fragment(&mut self) -> Parsed<Item> {
        let usage = "a fragment is a name and one pattern: `%let digits /[0-9]+/`";
        let name = self.name(usage)?;
        let pattern = match self.pattern() {
            Some(pattern) => self.end(usage).map(|()| pattern),
            None => Err(unexpected::expected("a pattern", &self.token, usage)),
        };
        Ok(Item::Let { name, pattern: self.report.check(pattern) })
    }

    fn include(&mut self) -> Parsed<Item> {
        let usage = "write `%include \"other.tokens\"`";
        let path = match &self.token.value {
            Token::Literal(path) if !path.any_case && !path.text.is_empty() => path.text.clone(),
            _ => return Err(unexpected::expected("a path in quotes", &self.token, usage)),
        };
        let span = self.advance().span;
        self.end(usage).map(|()| Item::Include(Spanned { value: path, span }))
    }

    /// `spelling (| spelling)* [-> action (, action)*]`, to the end of the line.
    fn rule(&mut self) -> Parsed<RuleSyntax> {
        let spellings = self.separated("|", Self::spelling)?;
        let actions = if self.eat("->") {
            self.separated(",", Self::action)?
        } else if self.at_line_end() {
            Vec::new()
        } else {
            return Err(unexpected::after_spellings(&self.token));
        };
        self.end("actions come last, with `,` between them")?;
        Ok(RuleSyntax { spellings, actions })
    }

    fn spelling(&mut self) -> Parsed<SpellingSyntax> {
        if let Token::Literal(literal) = &self.token.value {
            let value = literal.clone();
            return Ok(SpellingSyntax::Literal(Spanned { value, span: self.advance().span }));
        }
        let pattern = self.pattern().map(SpellingSyntax::Pattern);
        pattern.ok_or_else(|| unexpected::spelling(&self.token, self.rest_of_line()))
    }

    fn action(&mut self) -> Parsed<Spanned<Action>> {
        let Token::Word(word) = self.token.value else {
            return Err(unexpected::expected("an action", &self.token, "write `-> skip`, say"));
        };
        let span = self.advance().span;
        let value = match word {
            "skip" => Action::Skip,
            "hidden" => Action::Hidden,
            _ => return Err(unexpected::unknown("action", word, span, ACTIONS)),
        };
        Ok(Spanned { value, span })
    }

    /// Takes a pattern if one comes next.
    fn pattern(&mut self) -> Option<Pattern> {
        let next = matches!(self.token.value, Token::Pattern(_)).then(|| self.advance())?;
        if let Token::Pattern(pattern) = next.value { Some(pattern) } else { None }
    }

    fn name(&mut self, usage: &str) -> Parsed<Spanned<String>> {
        let Token::Word(word) = self.token.value else {
            return Err(unexpected::expected("a name", &self.token, usage));
        };
        let span = self.advance().span;
        if !is_name(word) {
            return Err(Diagnostic::error(format!("`{word}` is not a valid name"), span, "")
                .help("use ASCII letters, digits and `_`, and do not start with a digit"));
        }
        Ok(Spanned { value: word.to_owned(), span })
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
        Err(unexpected::expected("the end of the line", &self.token, help))
    }

    fn at_line_end(&self) -> bool {
        matches!(self.token.value, Token::LineEnd(_))
    }

    fn rest_of_line(&self) -> &'a str {
        self.cursor.line_from(self.token.span.start)
    }

    fn advance(&mut self) -> Spanned<Token<'a>> {
        std::mem::replace(&mut self.token, next_token(&mut self.cursor))
    }
}
