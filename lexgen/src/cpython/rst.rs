//! Writes `token-list.inc`, the table of the tokens that have a literal.

use super::table::{Literal, Table, Token};
use super::{banner, lines, python};

const TABLE_HEAD: &str = "
.. list-table::
   :align: left
   :header-rows: 1

   * - Token
     - Value
";

pub fn text(table: &Table) -> String {
    let rows = lines(table.tokens.iter().filter(|token| !token.literals.is_empty()), row);
    // A table with only a heading is an error in reST.
    let head = if rows.is_empty() { "" } else { TABLE_HEAD };
    format!(".. {}\n{head}{rows}", banner("rst"))
}

fn row(token: &Token) -> String {
    let values: Vec<String> = token.written().map(inline_code).collect();
    format!("   * - .. data:: {}\n     - {}", token.name, values.join(", "))
}

/// Two backticks would end the code and reST has no escape for them, but the Python string has.
fn inline_code(literal: &Literal) -> String {
    format!("``{}``", python::string(&literal.text).replace("``", r"`\x60"))
}
