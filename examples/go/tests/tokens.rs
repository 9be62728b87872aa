//! The tokens of small inputs.

use go_lexer::lex;

/// The kinds' names, with the offset of each token that has no width.
fn kinds(source: &str) -> String {
    let names = lex(source).map(|token| {
        assert!(!token.is_error(), "{token:?} in {source:?}");
        match token.span() {
            span if span.is_empty() => format!("{}@{}", token.kind.name(), span.start),
            _ => token.kind.name().to_owned(),
        }
    });
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_line_end_ends_a_statement_only_after_some_tokens() {
    assert_eq!(kinds("a +\nb\n\n"), "IDENT ADD IDENT SEMICOLON@5");
    assert_eq!(kinds("if\nreturn"), "IF RETURN SEMICOLON@9");
    assert_eq!(kinds("i++;\n"), "IDENT INC SEMICOLON");
    assert_eq!(kinds("\u{feff}a\r\n"), "IDENT SEMICOLON@5");
}

#[test]
fn the_semicolon_follows_comments() {
    assert_eq!(kinds("a // b\r\n"), "IDENT COMMENT SEMICOLON@7");
    assert_eq!(kinds("a /**/ ,"), "IDENT COMMENT COMMA");
    assert_eq!(kinds("a /*\n*/\n,"), "IDENT COMMENT SEMICOLON@7 COMMA");
    assert_eq!(kinds(", /*\n*/"), "COMMA COMMENT");
}

#[test]
fn a_line_directive_is_checked_only_where_it_counts() {
    for source in ["//line a:1073741824:7\r\n", " //line a:0", "\u{feff}//line a:0", "/*line a*/"] {
        assert_eq!(kinds(source), "COMMENT");
    }
}

#[test]
fn a_mistake_does_not_lose_a_semicolon() {
    let names = |source| lex(source).map(|token| token.kind.name()).collect::<Vec<_>>().join(" ");
    assert_eq!(names("a $\n+ $\n"), "IDENT ILLEGAL SEMICOLON ADD ILLEGAL");
    assert_eq!(names("a /*\0\n*/ +"), "IDENT COMMENT SEMICOLON ADD");
}

#[test]
fn a_mistake_is_one_error_and_lexing_goes_on() {
    let numbers = ["089", "1__0", "0x1.8", "0b12", "1e+"];
    let quoted = ["''", "'ab'", "'\\ud800'", "\"\\'\"", "\"open", "`\0`"];
    let others = ["?", "\u{feff}", "\u{2ebf0}", "//line a:0", "/*line a:1073741825*/", "/*\0*/"];
    let cut_short = ["\"a\\", "'\\", "// \0 a"];
    for bad in [&numbers[..], &quoted, &others, &cut_short].concat() {
        let source = format!("\n{bad}\nfunc");
        let errors = lex(&source).filter(|token| token.is_error());
        assert_eq!(
            errors.map(|token| source[token.span()].trim_start_matches('\n')).collect::<Vec<_>>(),
            [bad]
        );
        assert_eq!(lex(&source).last().unwrap().kind.name(), "FUNC");
    }
    assert!(lex("/* open").all(|token| token.is_error()));
}
