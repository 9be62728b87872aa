//! rowan takes `lossless()`, so that the tree holds every byte of any source.

use std::iter::Peekable;
use std::ops::Range;

use calc::token::TokenKind::{self, Lpar, Minus, Name, Number, Plus, Rpar, Slash, Star};
use calc::token::{N_TOKENS, lex};
use rowan::{GreenNodeBuilder, Language, SyntaxKind, SyntaxNode};

/// The kinds of tokens and nodes, in one numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Syntax {
    Token(TokenKind),
    Skipped,
    Operation,
    Group,
    /// Tokens that are out of place, or nothing where something is missing.
    Error,
    Root,
}

const AFTER_TOKENS: [Syntax; 5] =
    [Syntax::Skipped, Syntax::Operation, Syntax::Group, Syntax::Error, Syntax::Root];

impl Language for Syntax {
    type Kind = Self;

    fn kind_from_raw(SyntaxKind(number): SyntaxKind) -> Self {
        TokenKind::from_index(number)
            .map_or_else(|| AFTER_TOKENS[usize::from(number) - N_TOKENS], Self::Token)
    }

    fn kind_to_raw(kind: Self) -> SyntaxKind {
        SyntaxKind(match kind {
            Self::Token(kind) => kind.into(),
            _ => {
                (N_TOKENS + AFTER_TOKENS.iter().take_while(|&&other| other != kind).count()) as u16
            }
        })
    }
}

/// Parses any text. What does not fit the grammar goes into `Error` nodes.
pub fn parse(source: &str) -> SyntaxNode<Syntax> {
    let mut parser =
        Parser { source, pieces: lex(source).lossless().peekable(), tree: GreenNodeBuilder::new() };
    parser.node(Syntax::Root, |parser| {
        parser.sum();
        while parser.peek().is_some() {
            parser.node(Syntax::Error, Parser::bump);
        }
    });
    SyntaxNode::new_root(parser.tree.finish())
}

struct Parser<'s, I: Iterator> {
    source: &'s str,
    pieces: Peekable<I>,
    tree: GreenNodeBuilder<'static>,
}

impl<I: Iterator<Item = (Option<TokenKind>, Range<usize>)>> Parser<'_, I> {
    fn sum(&mut self) {
        self.chain([Plus, Minus], |parser| parser.chain([Star, Slash], Self::operand));
    }

    fn chain(&mut self, operators: [TokenKind; 2], part: fn(&mut Self)) {
        let start = self.tree.checkpoint();
        part(self);
        while self.peek().is_some_and(|kind| operators.contains(&kind)) {
            self.tree.start_node_at(start, Syntax::kind_to_raw(Syntax::Operation));
            self.bump();
            part(self);
            self.tree.finish_node();
        }
    }

    fn operand(&mut self) {
        match self.peek() {
            Some(Number | Name) => self.bump(),
            Some(Minus) => self.node(Syntax::Operation, |parser| {
                parser.bump();
                parser.operand();
            }),
            Some(Lpar) => self.node(Syntax::Group, |parser| {
                parser.bump();
                parser.sum();
                match parser.peek() {
                    Some(Rpar) => parser.bump(),
                    _ => parser.node(Syntax::Error, |_| {}),
                }
            }),
            _ => self.node(Syntax::Error, Self::bump),
        }
    }

    fn node(&mut self, kind: Syntax, children: impl FnOnce(&mut Self)) {
        self.tree.start_node(Syntax::kind_to_raw(kind));
        children(self);
        self.tree.finish_node();
    }

    /// The next kind, once any skipped text before it is in the tree.
    fn peek(&mut self) -> Option<TokenKind> {
        if self.pieces.peek()?.0.is_none() {
            self.bump();
        }
        self.pieces.peek()?.0
    }

    fn bump(&mut self) {
        if let Some((kind, span)) = self.pieces.next() {
            let kind = Syntax::kind_to_raw(kind.map_or(Syntax::Skipped, Syntax::Token));
            self.tree.token(kind, &self.source[span]);
        }
    }
}
