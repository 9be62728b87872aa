//! The syntax tree.

use std::fmt;

use crate::token::TokenKind;

/// An expression. `Display` draws it as a tree, a node to a line.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr<'s> {
    /// A number.
    Number(f64),
    /// A name.
    Name(&'s str),
    /// An operator and its one or two operands.
    Operation(TokenKind, Vec<Expr<'s>>),
}

impl Expr<'_> {
    fn draw(&self, f: &mut fmt::Formatter<'_>, margin: &str) -> fmt::Result {
        let (operator, operands) = match self {
            Self::Number(number) => return writeln!(f, "{number}"),
            Self::Name(name) => return writeln!(f, "{name}"),
            Self::Operation(operator, operands) => (operator, operands),
        };
        writeln!(f, "{}", operator.literal().unwrap_or(operator.name()))?;
        for (index, operand) in operands.iter().enumerate() {
            let is_last = index + 1 == operands.len();
            let (branch, below) = if is_last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            write!(f, "{margin}{branch}")?;
            operand.draw(f, &format!("{margin}{below}"))?;
        }
        Ok(())
    }
}

impl fmt::Display for Expr<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.draw(f, "")
    }
}
