//! Reads one grammar file. Of a parser rule it keeps only the literals.

use lexgen::internals::diagnostics::Diagnostic;

use super::body::{self, Body};
use super::cursor::Cursor;
use super::syntax::{Alternative, DEFAULT_MODE, Grammar, ParserRule, Rule};
use super::words::{Sort, Word};

/// `importer` is the grammar, if any, that imports this one. Its options hold here too.
pub fn parse(cursor: Cursor, importer: Option<&Grammar>) -> Result<Grammar, Diagnostic> {
    let any_case = importer.is_some_and(|it| it.any_case);
    let grammar = Grammar { any_case, ..Grammar::default() };
    let mut parser = Parser { cursor, grammar, is_lexer: false, is_root: importer.is_none() };
    parser.heading()?;
    while parser.cursor.peek().sort != Sort::End {
        parser.item()?;
    }
    parser.grammar.ending = parser.cursor.comments_above();
    Ok(parser.grammar)
}

struct Parser<'t> {
    cursor: Cursor<'t>,
    grammar: Grammar,
    is_lexer: bool,
    is_root: bool,
}

impl<'t> Parser<'t> {
    fn heading(&mut self) -> Result<(), Diagnostic> {
        self.grammar.heading = self.cursor.comments_above();
        let first = self.cursor.peek();
        if self.cursor.eat("parser") && self.is_root {
            return Err(Diagnostic::error("a parser grammar has no lexer", first.span, "")
                .help("import the lexer grammar that its `tokenVocab` names"));
        }
        self.is_lexer = self.cursor.eat("lexer");
        self.cursor.expect("grammar")?;
        self.cursor.name()?;
        self.cursor.expect(";")
    }

    fn item(&mut self) -> Result<(), Diagnostic> {
        let above = self.cursor.comments_above();
        let word = self.cursor.peek();
        if word.text == "fragment" || word.text.starts_with(char::is_uppercase) {
            return self.lexer_rule(above);
        }
        if !matches!(word.sort, Sort::Name | Sort::List) && word.text != "@" {
            return Err(self.cursor.expected("a rule"));
        }
        self.cursor.take();
        match word.text {
            _ if word.sort == Sort::List && self.cursor.eat("{") => self.list(word.text)?,
            "import" => {
                let words = self.cursor.take_until(";")?;
                let names = words.split(|word| word.text == ",").filter_map(<[_]>::last);
                for name in names.filter(|name| name.sort == Sort::Name) {
                    self.grammar.imports.push((name.text.to_owned(), name.span));
                }
            }
            "mode" => {
                self.grammar.modes.push((self.cursor.name()?.text.to_owned(), above));
                return self.cursor.expect(";");
            }
            "@" => self.named_code()?,
            _ => self.parser_rule(word)?,
        }
        self.cursor.comments_within();
        Ok(())
    }

    fn list(&mut self, keyword: &str) -> Result<(), Diagnostic> {
        let words = self.cursor.take_until("}")?;
        if keyword == "tokens" {
            let names = words.iter().filter(|word| word.sort == Sort::Name);
            self.grammar.declared.extend(names.map(|name| name.text.to_owned()));
        } else if keyword == "options" && self.is_root {
            self.grammar.any_case = any_case(&words).unwrap_or(self.grammar.any_case);
            if let Some(class) = option(&words, "superClass").filter(|_| self.is_lexer) {
                let message = format!("the lexer extends `{}`", class.text);
                self.grammar.marks.push(outside_code(message, class));
            }
        }
        Ok(())
    }

    /// Reads the rest of `@scope::name { … }`.
    fn named_code(&mut self) -> Result<(), Diagnostic> {
        let first = self.cursor.name()?;
        let name = if self.cursor.eat("::") { self.cursor.name()? } else { first };
        let code = self.cursor.take_sort(Sort::Code, "code in braces")?;
        if first.text != "parser" && name.text != "header" && !body::is_blank(code) {
            self.grammar.marks.push(outside_code(format!("`@{}` holds code", name.text), name));
        }
        Ok(())
    }

    fn parser_rule(&mut self, name: Word) -> Result<(), Diagnostic> {
        if self.is_lexer {
            return Err(Diagnostic::error("a lexer grammar has a parser rule", name.span, "")
                .help("the name of a lexer rule starts with a capital"));
        }
        self.cursor.take_until(":")?;
        let mut literals = Vec::new();
        while !self.cursor.eat(";") {
            let word = self.cursor.take();
            match word.sort {
                Sort::End => return Err(self.cursor.expected("`;`")),
                Sort::Quoted => literals.push(self.implied_rule(word)?),
                Sort::Mark if word.text == "<" => drop(self.cursor.take_until(">")?),
                Sort::Mark if word.text == "{" => drop(self.cursor.take_until("}")?),
                _ => {}
            }
        }
        while self.cursor.eat("catch") || self.cursor.eat("finally") {
            while !matches!(self.cursor.take().sort, Sort::Code | Sort::End) {}
        }
        self.grammar.parser_rules.push(ParserRule { name: name.text.to_owned(), literals });
        Ok(())
    }

    fn implied_rule(&self, quoted: Word) -> Result<Rule, Diagnostic> {
        let expression = body::literal(quoted, self.grammar.any_case)?;
        let alternatives = vec![Alternative { expression, commands: Vec::new() }];
        Ok(Rule { alternatives, alias: Some(quoted.text.to_owned()), ..self.bare_rule(quoted) })
    }

    fn lexer_rule(&mut self, mut above: Vec<String>) -> Result<(), Diagnostic> {
        let is_fragment = self.cursor.eat("fragment");
        let name = self.cursor.name()?;
        let mut options = Vec::new();
        if self.cursor.eat("options") {
            options = self.cursor.take_until("}")?;
        }
        self.cursor.expect(":")?;
        let first = self.cursor.peek();
        let any_case = any_case(&options).unwrap_or(self.grammar.any_case);
        let mut body = Body::new(&mut self.cursor, any_case);
        let alternatives = body.alternatives(0)?;
        let is_alias = body.is_lone_literal(first, &alternatives) && options.is_empty();
        let alias = (is_alias && !is_fragment).then(|| first.text.to_owned());
        let marks = body.marks;
        self.cursor.expect(";")?;

        let mut within = self.cursor.comments_within();
        let beside = if within.len() == 1 { within.pop() } else { None };
        above.extend(within);
        let rule = self.bare_rule(name);
        let rule = Rule { is_fragment, alternatives, alias, above, beside, marks, ..rule };
        self.grammar.rules.push(rule);
        Ok(())
    }

    fn bare_rule(&self, name: Word<'t>) -> Rule {
        Rule {
            name: name.text.to_owned(),
            span: name.span,
            mode: self.grammar.modes.last().map_or(DEFAULT_MODE, |(name, _)| name).to_owned(),
            is_fragment: false,
            alternatives: Vec::new(),
            alias: None,
            above: Vec::new(),
            beside: None,
            marks: Vec::new(),
        }
    }
}

fn option<'t>(words: &[Word<'t>], name: &str) -> Option<Word<'t>> {
    words.windows(3).find(|it| it[0].text == name && it[1].text == "=").map(|it| it[2])
}

fn any_case(options: &[Word]) -> Option<bool> {
    option(options, "caseInsensitive").map(|value| value.text.trim_matches('\'') == "true")
}

fn outside_code(message: String, place: Word) -> Diagnostic {
    Diagnostic::warning(message, place.span, "this may change the tokens")
        .help("see whether it adds or changes tokens; `%indent`, conditions and hooks can do that")
}
