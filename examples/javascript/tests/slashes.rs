//! Whether a slash divides or starts a regular expression. Each `§` stands for `/x/g`.

use javascript_lexer::{TokenKind, lex};

#[track_caller]
fn assert_slashes(expected: TokenKind, cases: &[&str]) {
    for case in cases {
        let source = case.replace('§', "/x/g");
        assert!(lex(&source).all(|token| !token.is_error()), "{source:?}");
        let kind_at = |start| lex(&source).find(|it| it.span().start == start).map(|it| it.kind);
        let kinds: Vec<_> = source.match_indices("/x/g").map(|(start, _)| kind_at(start)).collect();
        assert!(!kinds.is_empty() && kinds.iter().all(|&it| it == Some(expected)), "{source:?}");
    }
}

#[track_caller]
fn regex(cases: &[&str]) {
    assert_slashes(TokenKind::Regex, cases);
}

#[track_caller]
fn division(cases: &[&str]) {
    assert_slashes(TokenKind::Slash, cases);
}

#[test]
fn after_a_parenthesis() {
    regex(&["while (f(a)) §", "with (a) §", "do ; while (a) §", "for (;;) §"]);
    regex(&["async () => { for await (a of §) § }"]);
    division(&["(a) §", "if ((a) §) ;", "a.while (b) §", "import(a) §", "async(a) §"]);
}

#[test]
fn in_the_head_of_a_loop() {
    regex(&["for (of of §) ;", "for (let of of §) ;", "for (const {a} of §) ;"]);
    division(&["for (a of of §) ;", "for (; {} §; function () {} §) ;", "a\nof §"]);
}

#[test]
fn after_a_function() {
    regex(&["async function* f() {} §", "a\nfunction f() {} §", "l: function f() {} §"]);
    regex(&["a = async\nfunction f() {} §", "export default async function () {} §"]);
    regex(&["a = () => {}\n§"]);
    division(&["!async function* of(a = function () {}) { if (a) {} } §"]);
    division(&["a => function () {} §", "a => ({}) §", "new function () {} §"]);
}

#[test]
fn after_a_class() {
    regex(&["class A extends {} {} §", "class A extends class {} {} §"]);
    regex(&["export default class extends function () {} {} §"]);
    regex(&["class A { static { {} § } m() { {} § } }"]);
    division(&["(class {} §)", "a = class of\nextends f({}) { m() {} } §"]);
    division(&["class A { a = {} §; b = class {} § }"]);
}

#[test]
fn after_a_colon() {
    regex(&["l: {} §", "switch (a) { case b ? c : d: {} §; default: {} § }"]);
    regex(&["({ m() { l: {} § } })"]);
    division(&["({ a: {} § })", "a ? b ? c : {} § : function () {} §", "a ? () => {} : {} §"]);
}

#[test]
fn after_a_keyword_and_a_line_end() {
    regex(&["() => { return /*\n*/ {} § }", "function* f() { yield\nclass A {} § }"]);
    regex(&["l: for (;;) { continue /**/ l\n§; break\n§ }", "debugger\n§"]);
    division(&["() => { return {} § }", "function* f() { yield class {} § }"]);
    division(&["for (;;) { break\na\n§ }", "typeof\n{} §", "export default {} §"]);
}

#[test]
fn after_an_increment() {
    regex(&["++§.a", "a\u{2028}--§.b", "if (a) ++§.b"]);
    division(&["a-- §", "a /**/ ++\n§"]);
}

#[test]
fn after_a_variable() {
    regex(&["var a\n§", "let async\n§", "let {a} = b, c\n§", "var a = b\nin c, d\n§"]);
    regex(&["var a = () => { var b }\n, c\n§", "let\na\n§"]);
    division(&["a = 1, b\n§", "var a = b\n§", "var a; b, c\n§", "var a = 1\nindex, c\n§"]);
    division(&["{ var a } b, c\n§", "var a = b++\n(c), d\n§", "var a\n[b], c\n§"]);
    division(&["let §", "let = 1, a\n§", "let in a, b\n§", "if (a) let\nb\n§"]);
}

#[test]
fn after_an_import_or_an_export() {
    regex(&["import 'a'\n§", "import a, {b as c} from\n'a'\n§", "export {}\n§"]);
    regex(&["export * as 'a' from 'b'\n§", "export {class as var} from 'a'\n§"]);
    division(&["from\n'a'\n§", "import.meta §", "export default 'a'\n§"]);
}

#[test]
fn after_a_keyword_that_is_a_name() {
    regex(&["class A { class\nvar\nfunction() {} 'a'\n*class() {} } §"]);
    division(&["a?.\nin §", "({ class: 1, get function() {}, async *var() {} } §)"]);
}

#[test]
fn in_and_after_a_template() {
    regex(&["`${§}`", "`${() => { {} § }}`"]);
    division(&["`${{} §}` §", "a`${`}` §}`"]);
}
