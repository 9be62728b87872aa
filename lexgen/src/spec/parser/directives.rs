//! The lines that start with `%`.

use lexgen_runtime::tables::Encoding;

use super::{Parsed, Parser};
use crate::diagnostics::{Diagnostic, Span};
use crate::spec::outline::Sort;
use crate::spec::scanner::Token;
use crate::spec::{IndentSyntax, Item, Lint, NOTHING, Name, Spanned, ends_members, unexpected};

pub(super) const DIRECTIVES: &[&str] = &[
    "%skip",
    "%let",
    "%include",
    "%error",
    "%bom",
    "%set",
    "%mode",
    "%trivia",
    "%brackets",
    "%indent",
    "%allow",
    "%value",
    "%derive",
    "%names",
    "%unmatched",
    "%unclosed",
    "%may-end",
    "%keywords",
    "%remove",
    "%layout",
    "%input",
    "%test",
];

impl Parser<'_, '_> {
    /// What follows `directive`, which is written at `span`.
    pub(super) fn directive(&mut self, directive: &str, span: Span) -> Parsed<Item> {
        match directive {
            "%skip" => self.rule().map(Item::Skip),
            "%let" => self.fragment(),
            "%include" => self.include(),
            "%set" => self.set(),
            "%mode" => self.mode(),
            "%trivia" => self.last_members("write `%trivia COMMENT`").map(Item::Trivia),
            "%brackets" => self.brackets(),
            "%indent" => self.indent(span),
            "%error" => {
                let usage = "write `%error UNKNOWN`";
                let name = self.new_name(Sort::Kind, usage)?;
                self.end(usage).map(|()| Item::ErrorKind(name))
            }
            "%bom" => {
                self.setting("%bom keep", "a leading byte order mark is skipped", Item::KeepBom)
            }
            "%names" => self.setting("%names keep", "`END_IF` is `EndIf` in Rust", Item::KeepNames),
            "%unmatched" => {
                self.setting("%unmatched join", "each character is an error", Item::JoinUnmatched)
            }
            "%unclosed" => {
                self.setting("%unclosed opener", "the error takes all the rest", Item::StopAtOpener)
            }
            "%may-end" => self.modes("list modes: `%may-end text`").map(Item::MayEnd),
            "%keywords" => self.keywords(),
            "%remove" => self.removal(span),
            "%layout" => self.layout(span),
            "%input" => self.input(),
            "%value" => self.value(),
            "%derive" => self.derives(),
            _ => Err(unexpected::unknown("directive", directive, span, DIRECTIVES)),
        }
    }

    /// The rest of a `line` that can be written in only one way.
    fn setting(&mut self, line: &str, default: &str, item: Item) -> Parsed<Item> {
        let usage = format!("write `{line}`; without it, {default}");
        let (_, word) = line.split_once(' ').unwrap_or_default();
        if !self.eat(word) {
            return Err(self.expected(&format!("`{word}`"), usage));
        }
        self.end(&usage).map(|()| item)
    }

    /// The warnings that follow `%allow`.
    pub(super) fn allowed(&mut self) -> Parsed<Vec<Lint>> {
        let usage = "list warnings, with only space between them: `%allow never-wins`";
        let (mut lints, known) = (Vec::new(), Lint::ALL.map(|(_, name)| name));
        self.offer(&known);
        while lints.is_empty() || !self.at_line_end() {
            let Token::Word(word) = self.token.value else {
                return Err(self.expected("the name of a warning", usage));
            };
            let Some(&(lint, _)) = Lint::ALL.iter().find(|(_, name)| *name == word) else {
                return Err(unexpected::unknown("warning", word, self.token.span, &known));
            };
            lints.push(lint);
            self.advance();
            self.offer(&known);
        }
        Ok(lints)
    }

    fn fragment(&mut self) -> Parsed<Item> {
        let usage = "a fragment is a name and one pattern: `%let digits /[0-9]+/`";
        let name = self.new_name(Sort::Fragment, usage)?;
        let pattern = match self.pattern() {
            Some(pattern) => self.end(usage).map(|()| pattern),
            None => Err(self.expected("a pattern", usage)),
        };
        Ok(Item::Let { name, pattern: self.report.check(pattern) })
    }

    fn include(&mut self) -> Parsed<Item> {
        let usage = "write `%include \"other.tokens\"`";
        let path = self.text("a path in quotes", usage)?;
        self.end(usage).map(|()| Item::Include(path))
    }

    fn set(&mut self) -> Parsed<Item> {
        let usage = "a set is a name and its members: `%set operand NAME NUMBER`";
        let name = self.set_name(usage)?;
        Ok(Item::Set { name, comment: Vec::new(), members: self.last_members(usage)? })
    }

    pub(super) fn set_name(&mut self, usage: &str) -> Parsed<Name> {
        let name = self.new_name(Sort::Set, usage)?;
        if ends_members(&name.value) || name.value == NOTHING {
            let message = format!("a set cannot be called `{}`", name.value);
            return Err(Diagnostic::error(message, name.span, "this word has a meaning in a list")
                .help("choose another name"));
        }
        Ok(name)
    }

    fn removal(&mut self, span: Span) -> Parsed<Item> {
        let usage = "give a kind, spellings, or both: `%remove NOTEQUAL '<>'`";
        let is_named = self.at_line_end() || matches!(self.token.value, Token::Word(_));
        let kind = is_named.then(|| self.member(usage)).transpose()?;
        let spellings = (!self.at_line_end()).then(|| self.separated("|", Self::spelling));
        let spellings = spellings.transpose()?.unwrap_or_default();
        self.end(usage).map(|()| Item::Remove {
            span: Span { end: self.taken_to, ..span },
            kind,
            spellings,
        })
    }

    fn input(&mut self) -> Parsed<Item> {
        let (usage, span) = ("write `%input lossy` or `%input bytes`", self.token.span);
        let words = [("lossy", Encoding::Lossy), ("bytes", Encoding::Bytes)];
        let Some((_, value)) = words.into_iter().find(|(word, _)| self.eat(word)) else {
            return Err(self.expected("`lossy` or `bytes`", usage));
        };
        self.end(usage).map(|()| Item::Input(Spanned { value, span }))
    }

    fn layout(&mut self, span: Span) -> Parsed<Item> {
        let usage = "name three kinds: `%layout OPEN SEPARATOR CLOSE`";
        let mut kind = || self.new_name(Sort::Kind, usage);
        let (indent, separator, dedent) = (kind()?, Some(kind()?), kind()?);
        self.end(usage)?;
        Ok(Item::Indent(IndentSyntax {
            span,
            indent,
            dedent,
            separator,
            after: Vec::new(),
            continued: None,
        }))
    }

    fn mode(&mut self) -> Parsed<Item> {
        let usage = "write `%mode text`, or `%mode field extends main`";
        let name = self.new_name(Sort::Mode, usage)?;
        let parents = self.parents(usage);
        let parents = self.report.check(parents).unwrap_or_default();
        Ok(Item::Mode { name, comment: Vec::new(), parents })
    }

    fn parents(&mut self, usage: &str) -> Parsed<Vec<Name>> {
        if self.eat("extends") { self.modes(usage) } else { self.end(usage).map(|()| Vec::new()) }
    }

    /// One or more modes, to the end of the line.
    fn modes(&mut self, usage: &str) -> Parsed<Vec<Name>> {
        let mut modes = Vec::new();
        while modes.is_empty() || !self.at_line_end() {
            modes.push(self.name(Sort::Mode, usage)?);
        }
        self.offer_name(Sort::Mode);
        Ok(modes)
    }

    fn brackets(&mut self) -> Parsed<Item> {
        let usage = "list kinds in pairs: `%brackets LPAR RPAR LSQB RSQB`";
        let names = self.last_members(usage)?;
        match names.as_chunks() {
            (_, [odd]) => {
                let message = format!("the bracket `{}` has no closing kind", odd.value);
                Err(Diagnostic::error(message, odd.span, "").help(usage))
            }
            (pairs, _) => Ok(Item::Brackets(pairs.to_vec())),
        }
    }

    fn indent(&mut self, span: Span) -> Parsed<Item> {
        let usage =
            r"write `%indent INDENT DEDENT after NEWLINE`, then `continued '\\'` if need be";
        let (indent, dedent) =
            (self.new_name(Sort::Kind, usage)?, self.new_name(Sort::Kind, usage)?);
        if !self.eat("after") {
            return Err(self.expected("`after`", usage));
        }
        let after = self.members(usage)?;
        let continued = self.quoted_after("continued", usage)?;
        self.end(usage)?;
        Ok(Item::Indent(IndentSyntax { span, indent, dedent, separator: None, after, continued }))
    }

    /// Members, to the end of the line.
    fn last_members(&mut self, usage: &str) -> Parsed<Vec<Name>> {
        let members = self.members(usage)?;
        self.end(usage).map(|()| members)
    }
}
