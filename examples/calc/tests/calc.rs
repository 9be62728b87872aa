//! The parser and the program.

use std::process::Command;

use calc::parse;

#[test]
fn the_program_prints_what_the_tutorial_shows() {
    let tutorial = include_str!("../../../docs/tutorial.md");
    for (source, status) in [("x*i+1", 0), ("(x 2", 1)] {
        let output = Command::new(env!("CARGO_BIN_EXE_calc")).arg(source).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(tutorial.contains(&format!("'{source}'\n{printed}```")), "{printed}");
        assert_eq!(output.status.code(), Some(status));
    }
}

#[test]
fn the_tutorial_shows_the_tokens_file() {
    let (_heading, rules) = include_str!("../calc.tokens").split_once("\n\n").unwrap();
    assert!(include_str!("../../../docs/tutorial.md").contains(&format!("```tokens\n{rules}```")));
}

#[test]
fn operators_bind_as_in_arithmetic() {
    for (bare, grouped) in [("1+2*3", "1+(2*3)"), ("1-2-3", "(1-2)-3"), ("-a/b", "(-a)/b")] {
        assert_eq!(parse(bare).unwrap(), parse(grouped).unwrap());
    }
    assert_ne!(parse("1+2*3"), parse("(1+2)*3"));
}

#[test]
fn errors_show_the_cause_and_the_place() {
    for (source, shown) in [
        ("1 +\r\n 2 € 3", "2:4: unexpected character `€`\n 2 € 3\n   ^"),
        ("1 * ", "1:4: expected NUMBER, NAME, `-` or `(`, found the end\n1 * \n   ^"),
        ("1 two", "1:3: expected `+`, `-`, `*` or `/`, found NAME\n1 two\n  ^^^"),
    ] {
        assert_eq!(parse(source).unwrap_err().render(source), shown);
    }
}

#[test]
fn deep_input_is_an_error() {
    for piece in ["(", "-", "1+"] {
        assert_eq!(parse(&piece.repeat(100_000)).unwrap_err().message, "more than 256 operands");
    }
}
