//! Writes `token.c`.

use super::table::Table;
use super::{banner, lines};

/// The functions that take 1, 2 and 3 characters.
pub const LOOKUPS: [&str; 3] = ["_PyToken_OneChar", "_PyToken_TwoChars", "_PyToken_ThreeChars"];

/// An ASCII literal and its token's name.
type Row<'a> = (&'a [u8], &'a str);

pub fn text(table: &Table) -> String {
    let banner = banner("c");
    let first_bracketed = table.error_number();
    let names = table.tokens.iter().map(|token| token.name.as_str()).chain(["N_TOKENS"]);
    let names = lines(names.enumerate(), |(number, name)| {
        if number < first_bracketed {
            format!("    \"{name}\",")
        } else {
            format!("    \"<{name}>\",")
        }
    });
    let lookups: String = (1..=LOOKUPS.len()).map(|width| lookup(table, width)).collect();
    format!(
        r#"// {banner}

#include "Python.h"
#include "pycore_token.h"

const char * const _PyParser_TokenNames[] = {{
{names}}};
{lookups}"#
    )
}

/// The name and parameters of the look-up for `width` characters.
pub fn signature(width: usize) -> String {
    let parameters: Vec<String> = (1..=width).map(|place| format!("int c{place}")).collect();
    format!("{}({})", LOOKUPS[width - 1], parameters.join(", "))
}

fn lookup(table: &Table, width: usize) -> String {
    let all = table.sorted_literals().into_iter();
    let mut rows: Vec<Row> = all.map(|(literal, name)| (literal.text.as_bytes(), name)).collect();
    rows.retain(|(text, _)| text.len() == width);
    let body = if rows.is_empty() {
        lines(1..=width, |place| format!("    (void)c{place};"))
    } else {
        format!(
            "    switch (c1) {{\n{}    }}\n",
            lines(rows.chunk_by(|a, b| a.0[0] == b.0[0]), case)
        )
    };
    format!("\nint\n{}\n{{\n{body}    return OP;\n}}\n", signature(width))
}

/// The case for `rows`, which share their first character.
fn case(rows: &[Row]) -> String {
    let label = format!("    case {}:", character(rows[0].0[0]));
    if let [([_], name)] = rows {
        return format!("{label} return {name};");
    }
    let tests = lines(rows, |(text, name)| {
        let test = |(place, &byte)| format!("c{place} == {}", character(byte));
        let tests: Vec<String> = (2..).zip(&text[1..]).map(test).collect();
        format!("        if ({}) return {name};", tests.join(" && "))
    });
    format!("{label}\n{tests}        break;")
}

/// Each character stands alone in its quotes, so none can join a trigraph or a comment mark.
fn character(byte: u8) -> String {
    format!("'{}'", byte.escape_ascii())
}
