//! The front end's part in values, kept names, `scan` and the choices of error.

mod support;

use lexgen::internals::limits::RUST_BYTES;
use support::loading::{assert_one_error, load, load_with};

const RULES: &str = "A /a/\nB /b/\n%set both A B\n";

/// The type and the function that `line` gives to `A`.
fn value(line: &str) -> (String, Option<String>) {
    let grammar = load(&format!("{RULES}{line}\nLAST 'c'"));
    assert_eq!(grammar.kinds[2].name, "LAST", "{line}");
    let value = &grammar.values.of_kind[&0];
    (value.rust_type.clone(), value.by.clone())
}

#[test]
fn value_lines_as_people_type_them() {
    for (line, rust_type, by) in [
        ("%value\tA\tu8\tby\tf\t", "u8", Some("f")),
        ("%value A u8\r", "u8", None),
        ("%value A u8 by f \r", "u8", Some("f")),
        ("  %value both &'s str", "&'s str", None),
        ("%value A &str # it's made by nobody (", "&str", None),
        ("%value A u8\t#by f", "u8", None),
        ("%value A u8# touching", "u8", None),
        ("%value A u8 by f# touching", "u8", Some("f")),
        ("%value A (u8, [u8; 2]) by  f  # one # two", "(u8, [u8; 2])", Some("f")),
        ("%value A ::a::by::C<'s, str> by by", "::a::by::C<'s, str>", Some("by")),
        ("%value A u8 by|t| f(t)", "u8", Some("|t| f(t)")),
        ("%value A u8 by |t| f(t, \" # by //\") # c", "u8", Some("|t| f(t, \" # by //\")")),
        ("%value A bool by |t| t == \" #\" # c", "bool", Some("|t| t == \" #\"")),
        ("%value A bool by |t| t == r#\" #\"# # c", "bool", Some("|t| t == r#\" #\"#")),
        ("%value A char by |_| '#' # c", "char", Some("|_| '#'")),
        ("%value A r#type by r#fn", "r#type", Some("r#fn")),
        ("%value A Größe by größe # é", "Größe", Some("größe")),
    ] {
        assert_eq!(value(line), (rust_type.to_owned(), by.map(str::to_owned)), "{line:?}");
    }
}

#[test]
fn derives_are_added_and_left_out() {
    for (lines, derives, has_display) in [
        ("", "Clone Debug PartialEq", true),
        ("%derive\tEq Hash # not Debug\r\n%derive Eq", "Clone Debug PartialEq Eq Hash", true),
        ("%derive a::B not Display Clone", "Debug PartialEq a::B", false),
        ("%derive not PartialEq Debug Clone", "", true),
        ("%derive Clone Display", "Debug PartialEq Clone", true),
        ("%derive more::Display", "Clone Debug PartialEq more::Display", false),
    ] {
        let values = load(&format!("{RULES}%value A u8\n{lines}")).values;
        assert_eq!((&*values.derives.join(" "), values.has_display), (derives, has_display));
    }
}

#[test]
fn each_mistake_gets_one_error() {
    let long = "a".repeat(RUST_BYTES + 1);
    for (lines, blamed, words) in [
        ("%value", "", "expected a name"),
        ("%value A", "", "expected a type"),
        ("%value A # u8", "", "expected a type"),
        ("%value C u8", "C", "`C`"),
        ("%value A Vec<u8", "Vec<u8", "expected a Rust type"),
        ("%value A u8 with f", "u8 with f", "expected a Rust type"),
        ("%value A by f", "", "expected a Rust type"),
        ("%value A u8 by", "", "expected a function or a closure"),
        ("%value A u8 by |t| (t", "|t| (t", "expected a function or a closure"),
        ("%value A u8 // small", "u8 // small", "start a comment with `#`"),
        ("%value A u8 by f // small", "f // small", "start a comment with `#`"),
        ("%value A u8 // made by f", "u8 // made", "start a comment with `#`"),
        (&format!("%value A {long}"), &long, "bytes of Rust"),
        (&format!("%value A u8 by {long} # c"), &long, "give it a name"),
        (&format!("%value A u8\n%derive {long}"), &long, "several `%derive` lines"),
        ("%value A u8\n%value A u8", "A", "`A` has two values"),
        ("%value B u8\n%value both u8", "both", "`B` has two values"),
        ("%derive Eq", "Eq", "the file has no `%value`"),
        ("%value A u8\n%derive", "", "expected a trait"),
        ("%value A u8\n%derive Eq not", "", "expected a trait after `not`"),
        ("%value A u8\n%derive Eq, Hash", "Eq,", "only space between them"),
        ("%value A u8\n%derive Eq // c", "//", "expected the path of a trait"),
        ("%value A u8\n%derive not Eq", "Eq", "`TokenValue` has no `Eq` to leave out"),
        ("%names", "", "expected `keep`"),
        ("%names keep all", "all", "expected the end of the line"),
        ("%unmatched merge", "merge", "expected `join`"),
        ("%unclosed rest", "rest", "expected `opener`"),
        ("%may-end", "", "list modes"),
        ("%may-end text", "text", "`text`"),
        ("%names keep\nliteral 'c'", "literal", "has a member called `literal`"),
        ("%names keep\nis_both", "is_both", "has a member called `is_both`"),
        ("%names keep\nself\nself_", "self_", "both become `self_`"),
        ("%names keep\n_", "_", "no valid Rust name"),
        ("C 'c' -> scan", "", "name a method of your own"),
        ("C 'c' -> scan fn", "fn", "no Rust identifier"),
        ("C 'c' if f -> scan f", "f", "used by both `if` and `scan`"),
        ("C 'c' -> scan f, call f", "f", "used by both `call` and `scan`"),
        ("C 'c' -> scan f, scan g", "scan g", "action"),
        ("C 'c' -> scan f, more", "more", "the hook itself can lengthen"),
        ("C 'c' -> join, scan f", "scan f", "the hook itself can lengthen"),
        ("C 'c' -> error 'no', scan f", "scan f", "the hook itself can lengthen"),
    ] {
        assert_one_error(format!("{RULES}{lines}"), blamed, words);
    }
}

/// An overflow would abort the test.
#[test]
fn the_deepest_rust_that_is_allowed_fits_a_small_stack() {
    let types = ["()", "[]", "&", "*", "<", "A<", "fn(", "&("].map(|it| ("", it));
    let openers = [
        "()", "[]", "{}", "&", "-", "!", "*", "||", "|| ", "..", "a=", "<", "|(", "{(", "(-", "if ",
    ];
    let cases = types.into_iter().chain(openers.map(|it| ("A by ", it)));
    let check = || {
        let mut accepted = 0;
        for (start, unit) in cases {
            // Brackets must be closed to reach the parser at all.
            let opener = unit.trim_end_matches([')', ']', '}']);
            let closers =
                opener.chars().rev().filter_map(|c| Some([')', ']', '}']["([{".find(c)?]));
            let closer = String::from_iter(closers);
            let depth = (RUST_BYTES - 1) / (opener.len() + closer.len());
            let line = format!("%value A {start}{}a{}", opener.repeat(depth), closer.repeat(depth));
            match load_with(format!("{RULES}{line}").as_bytes(), &[]).0 {
                Ok(_) => accepted += 1,
                Err(errors) => assert!(errors[0].message.starts_with("expected a"), "{line}"),
            }
        }
        accepted
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    assert!(thread.spawn(check).unwrap().join().unwrap() > 0);
}
