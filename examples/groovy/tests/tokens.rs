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
fn names_and_keywords() {
    check("def $a int", "DEF<def> Identifier<$a> BuiltInPrimitiveType<int>");
    check("Été €uro", "CapitalizedIdentifier<Été> Identifier<€uro>");
    check("!in[ !inside", "NOT_IN<!in> LBRACK<[> NOT<!> Identifier<inside>");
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
fn bad_numbers_keep_their_kind() {
    check("09 1_ 1.5_", "!IntegerLiteral<09> !IntegerLiteral<1_> !FloatingPointLiteral<1.5_>");
}

#[test]
fn a_slash_divides_after_an_operand() {
    check("a /b/", "Identifier<a> DIV</> Identifier<b> DIV</>");
    check("a\n/b/", "Identifier<a> NL<\n> StringLiteral</b/>");
    check("(a\n/b/", "LPAREN<(> Identifier<a> ~NL<\n> DIV</> Identifier<b> DIV</>");
    check("= /b", "ASSIGN<=> DIV</> Identifier<b>");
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

#[test]
fn interpolation_nests() {
    check(
        r#""${{"$a"}}""#,
        "GStringBegin<\"$> LBRACE<{> LBRACE<{> GStringBegin<\"$> Identifier<a> ~RollBackOne<> \
         GStringEnd<\"> RBRACE<}> RBRACE<}> GStringEnd<\">",
    );
}

#[test]
fn the_input_may_end_in_a_string() {
    check("\"$a", "GStringBegin<\"$> Identifier<a>");
    check("\"$a\"", "GStringBegin<\"$> Identifier<a> GStringEnd<\">");
    check("\"$a$", "GStringBegin<\"$> Identifier<a> ~RollBackOne<>");
    check("\"${} b", "GStringBegin<\"$> LBRACE<{> RBRACE<}>");
}

#[test]
fn lexing_goes_on_after_a_bad_string() {
    check("\"$ \";", "GStringBegin<\"$> !UNEXPECTED_CHAR<> GStringEnd< \"> SEMI<;>");
    check("\"${} b\n;", "GStringBegin<\"$> LBRACE<{> RBRACE<}> !GStringEnd< b> NL<\n> SEMI<;>");
    check("'a", "!UNEXPECTED_CHAR<'> Identifier<a>");
}

#[test]
fn lists_hide_line_ends() {
    check("[\n{\n}//\n]", "LBRACK<[> ~NL<\n> LBRACE<{> NL<\n> RBRACE<}> ~NL<//> ~NL<\n> RBRACK<]>");
    check(
        "[try (\n(\n))\n",
        "LBRACK<[> TRY<try> LPAREN<(> NL<\n> LPAREN<(> ~NL<\n> RPAREN<)> RPAREN<)> ~NL<\n>",
    );
}

#[test]
fn a_block_comment_is_visible_at_the_end_of_a_line() {
    check("/*a*/ b /*c*/ \n/*d*/", "~NL</*a*/> Identifier<b> NL</*c*/> NL<\n> NL</*d*/>");
    check("/*a", "DIV</> MUL<*> Identifier<a>");
}

#[test]
fn a_shebang_must_come_first() {
    check(" #!a\n#!b\n", "NL<\n>");
    check("\n#!a", "NL<\n> !SH_COMMENT<#!a>");
    check("/**/ #!a", "NL</**/> !SH_COMMENT<#!a>");
}

#[test]
fn line_ends_and_a_byte_order_mark() {
    check("//a\r\n\r\\\r\n;", "NL<//a> NL<\r\n> NL<\r> SEMI<;>");
    check("\u{feff}a", "!UNEXPECTED_CHAR<\u{feff}> Identifier<a>");
}
