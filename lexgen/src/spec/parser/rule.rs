//! What follows a kind's name or `%skip`: spellings, a closer, conditions and actions.

use super::{Parsed, Parser};
use crate::diagnostics::Diagnostic;
use crate::grammar::Count;
use crate::limits;
use crate::spec::outline::Sort;
use crate::spec::scanner::Token;
use crate::spec::{
    ACTIONS, Action, CONDITIONS, CloserSyntax, Condition, RuleSyntax, Spanned, SpellingSyntax,
    Test, unexpected,
};

impl Parser<'_, '_> {
    /// `spellings [except spellings] [.. closer] condition* [-> action (, action)*]`, to the line's
    /// end.
    pub(super) fn rule(&mut self) -> Parsed<RuleSyntax> {
        let spellings = self.separated("|", Self::spelling)?;
        self.rest_of_rule(spellings)
    }

    pub(super) fn rest_of_rule(&mut self, spellings: Vec<SpellingSyntax>) -> Parsed<RuleSyntax> {
        let exceptions = self.eat("except").then(|| self.separated("|", Self::spelling));
        let (exceptions, closer) = (exceptions.transpose()?.unwrap_or_default(), self.closer()?);
        let conditions = self.conditions()?;
        let actions = if self.eat("->") {
            self.separated(",", |parser| parser.spanned(Self::action))?
        } else if self.at_line_end() {
            Vec::new()
        } else {
            let error = self.early_slash();
            return Err(error.unwrap_or_else(|| unexpected::after_spellings(&self.token)));
        };
        self.end("actions come last, with `,` between them")?;
        Ok(RuleSyntax { spellings, exceptions, closer, conditions, actions })
    }

    pub(super) fn spelling(&mut self) -> Parsed<SpellingSyntax> {
        if matches!(&self.token.value, Token::Pattern(pattern) if pattern.text.is_empty())
            && self.cursor.peek() == Some('/')
        {
            return Err(Diagnostic::error("the pattern is empty", self.token.span, "")
                .help(r"in a pattern a slash is `\/`: a line comment is /\/\/[^\n]*/"));
        }
        if let Some(mut quoted) = self.quoted() {
            quoted.value.count = self.count()?;
            return Ok(SpellingSyntax::Literal(quoted));
        }
        let pattern = self.pattern().map(SpellingSyntax::Pattern);
        pattern.ok_or_else(|| unexpected::spelling(&self.token, self.rest_of_line()))
    }

    /// `[counting 'character'] [as 'text']`.
    fn count(&mut self) -> Parsed<Option<Count>> {
        let usage = "write `'{marks}' as '}'`, or `'{opener}' counting '$' as '}'`";
        let mut part =
            |word| self.eat(word).then(|| self.text("text in quotes", usage)).transpose();
        let (counted, piece) = (part("counting")?, part("as")?);
        let only = counted.as_ref().map(|Spanned { value, span }| {
            value.parse().map_err(|_| {
                Diagnostic::error("`counting` takes one character", *span, "").help(usage)
            })
        });
        let only = only.transpose()?;
        Ok(piece.or(counted).map(|piece| Count { piece: piece.value, only }))
    }

    fn closer(&mut self) -> Parsed<Option<CloserSyntax>> {
        if !self.eat("..") {
            return Ok(None);
        } else if !matches!(self.token.value, Token::Literal(_) | Token::Pattern(_)) {
            let usage = "write `'/*' .. '*/'`, or `.. ']{name}]'` with a capture";
            return Err(self.expected("a literal or a pattern", usage));
        }
        let text = self.spelling()?;
        if matches!(self.token.value, Token::Symbol("|")) {
            return Err(Diagnostic::error("a rule has only one closer", self.token.span, "")
                .help("repeat the name on a new line for each opener and its closer"));
        }
        let span = self.token.span;
        let nested = self.eat("nested").then(|| Spanned { value: self.quoted(), span });
        let escape = self.quoted_after("escape", r"write `escape '\\'`")?;
        Ok(Some(CloserSyntax { text, nested, escape }))
    }

    fn conditions(&mut self) -> Parsed<Vec<Spanned<Condition>>> {
        let mut conditions = Vec::new();
        while matches!(self.token.value, Token::Word(word) if CONDITIONS.contains(&word)) {
            if conditions.len() == limits::CONDITIONS {
                let message = format!("the rule has more than {} conditions", limits::CONDITIONS);
                return Err(Diagnostic::error(message, self.token.span, "")
                    .help("one condition can list many: `not after A B`, `not before 'a' | 'b'`"));
            }
            conditions.push(self.spanned(Self::condition)?);
        }
        self.offer(CONDITIONS);
        Ok(conditions)
    }

    fn condition(&mut self) -> Parsed<Condition> {
        let negated = self.eat("not");
        let test = if self.eat("after") {
            Test::After(self.members("list kinds or sets: `after NAME RPAR`")?)
        } else if self.eat("inside") {
            Test::Inside(self.members("list opening kinds: `inside LPAR LSQB`")?)
        } else if self.eat("before") {
            Test::Before(self.separated("|", Self::spelling)?)
        } else if self.eat("at") {
            self.position()?
        } else if negated {
            let help = "`first` and `if` have no opposite; a hook can give the other answer";
            let is_refused = matches!(self.token.value, Token::Word("first" | "if"));
            let help = if is_refused { help } else { "write `not after NAME`, say" };
            return Err(self.expected("`after`, `inside`, `before` or `at`", help));
        } else if self.eat("if") {
            Test::If(self.name(Sort::Hook, "name a method of your own: `if is_type`")?)
        } else {
            self.advance();
            Test::First
        };
        Ok(Condition { negated, test })
    }

    fn position(&mut self) -> Parsed<Test> {
        let known = ["start", "line-start", "end", "token-end", "new-line"];
        self.offer(&known);
        let Token::Word(word) = self.token.value else {
            return Err(self.expected("a position", "write `at line-start` or `at end`, say"));
        };
        let span = self.advance().span;
        match word {
            "start" => Ok(Test::AtStart),
            "line-start" => Ok(Test::AtLineStart),
            "end" => Ok(Test::AtEnd),
            "token-end" => Ok(Test::AtTokenEnd),
            "new-line" => Ok(Test::AtNewLine),
            _ => Err(unexpected::unknown("position", word, span, &known)),
        }
    }

    fn action(&mut self) -> Parsed<Action> {
        self.offer(ACTIONS);
        let Token::Word(word) = self.token.value else {
            return Err(self.expected("an action", "write `-> skip`, say"));
        };
        let span = self.advance().span;
        Ok(match word {
            "skip" => Action::Skip,
            "hidden" => Action::Hidden,
            "more" => Action::More,
            "join" => Action::Join,
            "pop" => Action::Pop,
            "open-block" => Action::OpenBlock,
            "push" => {
                let mode = self.name(Sort::Mode, "name a mode: `push text`")?;
                if self.eat("next-line") {
                    Action::PushAtNextLine(mode)
                } else if self.eat("after") {
                    let usage = "list the kinds to wait for: `push body after NEWLINE`";
                    let kinds = Some(self.members_so_far(usage)?).filter(|it| !it.is_empty());
                    Action::PushAfter(mode, kinds.ok_or_else(|| self.expected("a name", usage))?)
                } else {
                    Action::Push(mode)
                }
            }
            "switch" => Action::Switch(self.name(Sort::Mode, "name a mode: `switch text`")?),
            "call" => {
                Action::Call(self.name(Sort::Hook, "name a method of your own: `call remember`")?)
            }
            "scan" => {
                Action::Scan(self.name(Sort::Hook, "name a method of your own: `scan raw_string`")?)
            }
            "error" => {
                let usage = "say what is wrong: `error \"a number cannot end in _\"`";
                Action::Error(self.text("a message in quotes", usage)?.value)
            }
            _ if CONDITIONS.contains(&word) => {
                let message = format!("`{word}` starts a condition, not an action");
                return Err(Diagnostic::error(message, span, "").help("put it before the `->`"));
            }
            _ => return Err(unexpected::unknown("action", word, span, ACTIONS)),
        })
    }
}
