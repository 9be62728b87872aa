//! Small inputs and their tokens.

use groovy_lexer::lex;

/// Compares tokens written as `NAME<text>`, with `~` before a hidden one and `!` before an error.
#[track_caller]
fn check(source: &str, expected: &str) {
    let tokens: Vec<String> = lex(source)
        .with_hidden()
        .map(|token| {
            let hidden = if token.is_hidden() { "~" } else { "" };
            let error = if token.is_error() { "!" } else { "" };
            format!("{hidden}{error}{}<{}>", token.kind.name(), &source[token.span()])
        })
        .collect();
    assert_eq!(tokens.join(" "), expected, "in {source:?}");
}

#[test]
fn numbers() {
    for integer in ["0", "0_7", "1_000L", "1g", "0xFF", "0b1_0"] {
        check(integer, &format!("IntegerLiteral<{integer}>"));
    }
    for float in ["09.5", "1e-3", "2f", "0x.8p1d"] {
        check(float, &format!("FloatingPointLiteral<{float}>"));
    }
    check("1..2", "IntegerLiteral<1> RANGE_INCLUSIVE<..> IntegerLiteral<2>");
}

#[test]
fn strings_with_nothing_interpolated() {
    let quoted = ["'$a'", r#""\$a\s""#, "'''a\n'b''''", r#""""a""b""""""#];
    let slashy = [r"/a\/b$/", r"/a\/", "/$1/", "$/a/b$$c/$", r"$/a\/$"];
    for string in quoted.into_iter().chain(slashy) {
        check(string, &format!("StringLiteral<{string}>"));
    }
    check("'''a''''''b'''", "StringLiteral<'''a'''> StringLiteral<'''b'''>");
}

#[test]
fn every_sort_of_string_interpolates() {
    for (open, close) in [("\"", "\""), ("\"\"\"", "\"\"\""), ("/", "/"), ("$/", "/$")] {
        check(
            &format!("{open}a $b.c d ${{e}} f{close}"),
            &format!(
                "GStringBegin<{open}a $> Identifier<b> GStringPathPart<.c> ~RollBackOne<> \
                 GStringPart< d $> LBRACE<{{> Identifier<e> RBRACE<}}> GStringEnd< f{close}>"
            ),
        );
    }
}
