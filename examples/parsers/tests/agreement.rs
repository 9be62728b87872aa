//! Each library's parser against the one in `examples/calc`.

use lalrpop_util::ParseError;
use parsers::with_rowan::Syntax;
use parsers::{with_chumsky, with_lalrpop, with_rowan, with_winnow};

const GOOD: [&str; 4] = ["x*i+1", " 1 - 2 - 3.5 ", "--(a + b) / c", "\u{feff}a\r\n* b\r\n"];
const BAD: [&str; 6] = ["", "1 +", "(1", "1 2", ") (", "1 + € "];

#[test]
fn the_trees_are_the_same() {
    for source in GOOD.into_iter().chain(BAD) {
        let expected = calc::parse(source).ok();
        assert_eq!(expected.is_some(), GOOD.contains(&source));
        assert_eq!(with_lalrpop::parse(source).ok(), expected, "{source:?}");
        assert_eq!(with_chumsky::parse(source).ok(), expected, "{source:?}");
        assert_eq!(with_winnow::parse(source).ok(), expected, "{source:?}");
    }
}

#[test]
fn errors_point_at_the_source() {
    let source = "1 + €";
    let Err(ParseError::User { error }) = with_lalrpop::parse(source) else { panic!("no error") };
    assert_eq!((&*error.to_string(), error.span()), ("unexpected character `€`", 4..7));
    assert_eq!(with_chumsky::parse(source).unwrap_err()[0].span(), &(4..7));
    assert_eq!(with_winnow::parse("1 + 2  €"), Err(7));
}

#[test]
fn rowan_keeps_every_byte_and_marks_errors() {
    for source in GOOD.into_iter().chain(BAD) {
        let tree = with_rowan::parse(source);
        assert_eq!(tree.to_string(), source);
        let has_error = tree.descendants().any(|node| node.kind() == Syntax::Error);
        assert_eq!(has_error, BAD.contains(&source), "{source:?}");
    }
}

#[test]
fn rowan_nests_by_precedence() {
    let nodes = with_rowan::parse("x*i+1").descendants().map(|node| node.to_string());
    assert_eq!(Vec::from_iter(nodes), ["x*i+1", "x*i+1", "x*i"]);
}
