//! The tokens of small inputs.

/// Each token as `KIND[text]`, with `!` after the kind of an error.
macro_rules! tokens {
    ($lex:path, $source:expr) => {{
        let shown = $lex($source).with_hidden().map(|token| {
            let mark = if token.is_error() { "!" } else { "" };
            format!("{}{mark}[{}]", token.kind.name(), &$source[token.span()])
        });
        shown.collect::<Vec<_>>().join(" ")
    }};
}

fn javascript(source: &str) -> String {
    tokens!(javascript_lexer::lex, source)
}

fn jsx(source: &str) -> String {
    tokens!(javascript_lexer::jsx::lex, source)
}

#[test]
fn a_keyword_may_name_a_member() {
    assert_eq!(javascript("a.if in b"), "NAME[a] DOT[.] NAME[if] IN[in] NAME[b]");
    assert_eq!(
        javascript("class A { do = this\nnew }"),
        "CLASS[class] NAME[A] LBRACE[{] NAME[do] ASSIGN[=] THIS[this] NAME[new] RBRACE[}]"
    );
}

#[test]
fn a_dot_belongs_to_a_decimal_number() {
    assert_eq!(javascript("1..a 017.a"), "NUMBER[1.] DOT[.] NAME[a] NUMBER[017] DOT[.] NAME[a]");
    assert_eq!(javascript("a?.1:089.5"), "NAME[a] QUESTION[?] NUMBER[.1] COLON[:] NUMBER[089.5]");
}

#[test]
fn a_template_has_text_even_where_that_is_empty() {
    assert_eq!(
        javascript("`$\\`$${a}`"),
        "BACKQUOTE[`] TEMPLATE_TEXT[$\\`$] DOLLAR_LBRACE[${] NAME[a] RBRACE[}] \
         TEMPLATE_TEXT[] BACKQUOTE[`]"
    );
}

#[test]
fn some_comments_depend_on_their_place() {
    assert_eq!(javascript("#!a\n<!--b"), "HASHBANG[#!a] COMMENT[<!--b]");
    assert_eq!(javascript("a-->b"), "NAME[a] DECREMENT[--] GREATER[>] NAME[b]");
    assert_eq!(javascript("a/*\n*/-->b"), "NAME[a] COMMENT[/*\n*/] COMMENT[-->b]");
}

#[test]
fn a_bad_literal_is_one_error() {
    assert_eq!(javascript("0b12 1__0 'a\nb"), "NUMBER![0b12] NUMBER![1__0] STRING!['a] NAME[b]");
}

#[test]
fn jsx_starts_where_an_operand_may() {
    assert_eq!(jsx("a<b"), "NAME[a] LESS[<] NAME[b]");
    assert_eq!(
        jsx("<a/>/b/c"),
        "JSX_TAG_START[<] JSX_NAME[a] SLASH[/] JSX_TAG_END[>] SLASH[/] NAME[b] SLASH[/] NAME[c]"
    );
}

#[test]
fn jsx_attributes_have_their_own_names_and_strings() {
    assert_eq!(
        jsx("<if a-b='\\' c={/}/}/>"),
        "JSX_TAG_START[<] JSX_NAME[if] JSX_NAME[a-b] ASSIGN[=] STRING['\\'] \
         JSX_NAME[c] ASSIGN[=] LBRACE[{] REGEX[/}/] RBRACE[}] SLASH[/] JSX_TAG_END[>]"
    );
}

#[test]
fn jsx_text_runs_to_the_tag_that_closes_its_element() {
    assert_eq!(
        jsx("<><></> // it's</>;"),
        "JSX_TAG_START[<] JSX_TAG_END[>] JSX_TAG_START[<] JSX_TAG_END[>] \
         JSX_TAG_START[<] SLASH[/] JSX_TAG_END[>] JSX_TEXT[ // it's] \
         JSX_TAG_START[<] SLASH[/] JSX_TAG_END[>] SEMI[;]"
    );
}
