//! Writes `pycore_token.h`.

use super::table::{Table, Token};
use super::{NT_OFFSET, banner, c, lines};

/// The macros that test for a few tokens.
const CLASSES: [(&str, &[&str]); 3] = [
    ("ISEOF", &["ENDMARKER"]),
    ("ISWHITESPACE", &["ENDMARKER", "NEWLINE", "INDENT", "DEDENT"]),
    ("ISSTRINGLIT", &["STRING", "FSTRING_MIDDLE", "TSTRING_MIDDLE"]),
];

/// The declarations come first, so that no token's macro can touch what `PyAPI_FUNC` expands to.
pub fn text(table: &Table) -> String {
    let banner = banner("h");
    let (tokens, _) = table.split_after_error();
    let lookups =
        lines(1..=c::LOOKUPS.len(), |width| format!("PyAPI_FUNC(int) {};", c::signature(width)));
    let constants =
        lines(tokens.iter().enumerate(), |(number, token)| constant(&token.name, number));
    let count = constant("N_TOKENS", table.tokens.len());
    let offset = constant("NT_OFFSET", NT_OFFSET);
    let classes = lines(CLASSES, |(name, members)| class(name, members, tokens));
    format!(
        r#"// {banner}

#ifndef Py_INTERNAL_TOKEN_H
#define Py_INTERNAL_TOKEN_H

#ifndef Py_BUILD_CORE
#  error "pycore_token.h is internal to CPython: define Py_BUILD_CORE"
#endif

#ifdef __cplusplus
extern "C" {{
#endif

// Indexed by token number.
PyAPI_DATA(const char * const) _PyParser_TokenNames[];

// The token spelled by exactly these characters, or else OP.
{lookups}
#ifdef __cplusplus
}}
#endif

// AIX's system headers have a TILDE of their own.
#undef TILDE

{constants}
// The count includes any tokens after ERRORTOKEN.
{count}
{offset}

#define ISTERMINAL(x) ((x) < NT_OFFSET)
#define ISNONTERMINAL(x) ((x) >= NT_OFFSET)
{classes}
#endif  // Py_INTERNAL_TOKEN_H
"#
    )
}

fn constant(name: &str, value: usize) -> String {
    format!("#define {name:<16} {value}")
}

/// Members that have no constant are left out, so the macro compiles for any version's tokens.
fn class(name: &str, members: &[&str], tokens: &[Token]) -> String {
    let present = tokens.iter().filter(|token| members.contains(&token.name.as_str()));
    let tests: Vec<String> = present.map(|token| format!("(x) == {}", token.name)).collect();
    let test = if tests.is_empty() { "(void)(x), 0".to_owned() } else { tests.join(" || ") };
    format!("#define {name}(x) ({test})")
}
