//! The tokens as CPython sees them: numbered names, some with literals.

use super::{NT_OFFSET, ROOT};
use crate::diagnostics::{Diagnostic, Span};
use crate::grammar::{Grammar, KindId, MAIN, Rule, Spelling};

/// The tokens in numeric order. There is at least one.
pub struct Table {
    pub tokens: Vec<Token>,
}

pub struct Token {
    pub name: String,
    pub span: Span,
    /// In file order.
    pub literals: Vec<Literal>,
}

pub struct Literal {
    pub text: String,
    pub span: Span,
    /// Whether this is the `<>` that comes with `!=`, which only the C look-ups know.
    pub is_implied: bool,
}

impl Token {
    /// The literals that the file spells out.
    pub fn written(&self) -> impl Iterator<Item = &Literal> {
        self.literals.iter().filter(|literal| !literal.is_implied)
    }
}

impl Table {
    pub fn new(grammar: &Grammar) -> Result<Self, Diagnostic> {
        let literals = grammar.rules.iter().map(plain_literal).collect::<Result<Vec<_>, _>>()?;
        if grammar.lexer.is_some() {
            let start = Span { file: ROOT, start: 0, end: 0 };
            return Err(describes_lexer(start, "a directive in this file describes a lexer"));
        }
        // Only a lexer has a kind that is not written down.
        let tokens = grammar.kinds.iter().filter_map(|kind| {
            Some(Token { name: kind.name.clone(), span: kind.span?, literals: Vec::new() })
        });
        let mut tokens: Vec<Token> = tokens.collect();
        if let Some(extra) = tokens.get(NT_OFFSET) {
            let message = format!("more than {NT_OFFSET} tokens, counting `{}`", extra.name);
            let error = Diagnostic::error(message, extra.span, "`ISTERMINAL` would be false");
            return Err(error.help("CPython keeps the numbers from `NT_OFFSET` for non-terminals"));
        }
        for (kind, text, span) in literals {
            let literals = &mut tokens[kind].literals;
            let is_implied = text == "<>" && literals.iter().any(|other| other.span == span);
            literals.push(Literal { text: text.to_owned(), span, is_implied });
        }
        Ok(Self { tokens })
    }

    pub fn find(&self, name: &str) -> Option<&Token> {
        self.tokens.iter().find(|token| token.name == name)
    }

    /// The number of `ERRORTOKEN`, or the count of tokens if there is none.
    pub fn error_number(&self) -> usize {
        self.tokens.iter().take_while(|token| token.name != "ERRORTOKEN").count()
    }

    /// The tokens that have a C constant, which end with `ERRORTOKEN`, and then the rest.
    pub fn split_after_error(&self) -> (&[Token], &[Token]) {
        self.tokens.split_at(self.tokens.len().min(self.error_number() + 1))
    }

    /// Every literal with its token's name, in code point order.
    pub fn sorted_literals(&self) -> Vec<(&Literal, &str)> {
        let mut all = Vec::new();
        for token in &self.tokens {
            all.extend(token.literals.iter().map(|literal| (literal, token.name.as_str())));
        }
        all.sort_by_key(|(literal, _)| &literal.text);
        all
    }
}

fn plain_literal(rule: &Rule) -> Result<(KindId, &str, Span), Diagnostic> {
    let not_plain = || describes_lexer(rule.span, "this describes a lexer");
    let (Spelling::Literal(literal), Some(kind)) = (&rule.spelling, rule.kind) else {
        return Err(not_plain());
    };
    if rule.has_context() || rule.mode != MAIN {
        return Err(not_plain());
    }
    if literal.letters().any(|cases| cases.len() > 1) {
        let error = Diagnostic::error("CPython's literals have one letter case", rule.span, "");
        return Err(error.help("remove the `i`"));
    }
    Ok((kind, &literal.text, rule.span))
}

fn describes_lexer(span: Span, label: &str) -> Diagnostic {
    let message = "CPython's files hold only names and plain, non-empty literals";
    Diagnostic::error(message, span, label)
        .help("keep a lexer's rules in a file of their own, which can `%include` the plain one")
}
