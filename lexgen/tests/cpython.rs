//! `lexgen cpython`. `oracles/cpython/check` compiles and imports its outputs.

#![cfg(feature = "cli")]

mod support;

use std::fs;

use support::{Scratch, file_names, sample, sample_names};

const END: &str = "OP\nERRORTOKEN\n";
const MANUAL: &str = ".. data:: tok_name\n.. data:: OP\n.. data:: ERRORTOKEN\n.. data:: N_TOKENS\n";

/// A source tree with the folders that the outputs go in.
fn tree(tokens: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("Grammar/Tokens", tokens);
    scratch.write("Doc/library/token.rst", MANUAL);
    for folder in ["Include/internal", "Parser", "Lib"] {
        fs::create_dir_all(scratch.path(folder)).unwrap();
    }
    scratch
}

/// The standard output and error of a run that must exit with `status`.
#[track_caller]
fn run(tree: &Scratch, arguments: &str, status: i32) -> [String; 2] {
    let mut command = tree.command(env!("CARGO_BIN_EXE_lexgen"), &format!("cpython {arguments}"));
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{arguments}: {output:?}");
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

/// The text and the warnings for `lines`, with `OP` and `ERRORTOKEN` after them.
#[track_caller]
fn print(output: &str, lines: &str) -> [String; 2] {
    run(&tree(&format!("{lines}\n{END}")), &format!("{output} Grammar/Tokens -"), 0)
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

#[test]
fn writes_to_the_default_paths_only_on_change() {
    let tree = tree(&format!("PLUS '+'\n{END}"));
    for (output, path) in [
        ("h", "Include/internal/pycore_token.h"),
        ("c", "Parser/token.c"),
        ("py", "Lib/token.py"),
        ("rst", "Doc/library/token-list.inc"),
    ] {
        let message = format!("{path} regenerated from Grammar/Tokens\n");
        assert_eq!(run(&tree, output, 0), [message.as_str(), ""]);
        let crlf = tree.read(path).replace('\n', "\r\n");
        assert_has(&crlf, &["PLUS"]);
        tree.write(path, &crlf);
        assert_eq!(run(&tree, output, 0), ["", ""]);
        assert_eq!(tree.read(path), crlf);
    }
}

#[test]
fn takes_paths_and_keeps_its_inputs() {
    let tree = tree("UNUSED");
    tree.write("mine", END);
    tree.write("page", MANUAL);
    assert_eq!(run(&tree, "rst ./mine out page", 0)[0], "out regenerated from ./mine\n");
    assert!(!tree.read("out").contains("list-table"), "a table needs a row");
    assert_has(&run(&tree, "rst mine page page", 2)[1], &["one of the input files"]);
    assert_has(&run(&tree, "rst mine out absent", 2)[1], &["cannot read absent"]);
    assert_has(&run(&tree, "c mine out page", 2)[1], &["only `rst`"]);
    assert_has(&run(&tree, "cpp", 2)[1], &["h, c, py, rst"]);
}

#[test]
fn every_version_of_cpython_passes_without_a_warning() {
    for name in sample_names("cpython-") {
        let tree = tree(&fs::read_to_string(sample(&name)).unwrap());
        for output in ["h", "c", "py"] {
            assert_eq!(run(&tree, output, 0)[1], "", "{name}");
        }
        let header = tree.read("Include/internal/pycore_token.h");
        assert_eq!(header.contains("TSTRING_MIDDLE"), name == "cpython-3.14");
        assert!(!header.contains("ENCODING"));
        assert_has(&tree.read("Parser/token.c"), &["\"<ENCODING>\",\n    \"<N_TOKENS>\",\n};"]);
    }
}

#[test]
fn the_diamond_is_implied_only_in_c() {
    assert_has(&print("c", "NE '!='")[0], &["case '<':\n        if (c2 == '>') return NE;"]);
    for output in ["py", "rst"] {
        assert!(!print(output, "NE '!='")[0].contains("<>"));
        assert_has(&print(output, "NE '!=' | '<>'")[0], &["\"<>\""]);
    }
    assert_has(&print("c", "NE '!='\nOWN '<>'")[0], &["if (c2 == '>') return OWN;"]);
    assert_has(&print("py", "NE '!='\nOWN '<>'")[0], &["\"<>\": OWN,"]);
}

#[test]
fn literals_and_comments_stay_in_their_place() {
    let lines = "# */ secret\nA '\\\\'\nB \"'\"\nC '\\n'\nD '\"'\nE '??/'\nlower '```'";
    let c = [r"case '\\': return A;", r"case '\'': return B;", r"case '\n': return C;"];
    let py = [r#""\\": A,"#, r#""\n": C,"#, r#""\"": D,"#];
    let rst = [r#"``"\n"``"#, "data:: lower\n     - ``\"`\\x60`\"``\n", r#"``"\""``"#];
    for (output, parts) in [("c", c), ("py", py), ("rst", rst)] {
        let [text, _] = print(output, lines);
        assert_has(&text, &parts);
        assert!(!text.contains("secret"));
    }
    assert!(!print("c", lines)[0].contains("??"));
    assert_has(&print("py", r"A '←\u202e>>='")[0], &[r#""←\u202e>>=": A,"#]);
}

#[test]
fn what_an_output_cannot_hold_is_a_located_error() {
    let many: String = (0..257).map(|number| format!("T{number}\n")).collect();
    for (outputs, tokens, place, words) in [
        ("c", "A '>>>='\nOP\nERRORTOKEN", "1:3", "at most three characters"),
        ("c", "A '←'\nOP\nERRORTOKEN", "1:3", "only ASCII"),
        ("c", "OP\nERRORTOKEN\nA '+'", "3:1", "no C constant"),
        ("c", "ERRORTOKEN\nOP", "2:1", "no C constant"),
        ("c", "A\nERRORTOKEN", "2:1", "there is no `OP`"),
        ("h c", "A\nOP", "2:1", "there is no `ERRORTOKEN`"),
        ("h c", "switch\nOP\nERRORTOKEN", "1:1", "a keyword of C"),
        ("h c", "NULL\nOP\nERRORTOKEN", "1:1", "the C library"),
        ("h c", "c1\nOP\nERRORTOKEN", "1:1", "uses this name"),
        ("h c", "_PyToken_OneChar\nOP\nERRORTOKEN", "1:1", "C reserves"),
        ("h c", "Py_BUILD_CORE\nOP\nERRORTOKEN", "1:1", "CPython reserves"),
        ("h c py", "N_TOKENS\nOP\nERRORTOKEN", "1:1", "uses this name"),
        ("py", "A\nNone", "2:1", "a keyword of Python"),
        ("py", "tok_name", "1:1", "uses this name"),
        ("py", "__debug__", "1:1", "Python reserves"),
        ("h rst", &many, "257:1", "more than 256 tokens"),
        ("py", "A ''", "1:3", "non-empty"),
        ("py", "A '+'\n%trivia A", "1:1", "a directive"),
        ("py", "A /a+/", "1:3", "describes a lexer"),
        ("py", "A 'if'i", "1:3", "one letter case"),
        ("py", "A '+'\nB '+'", "2:3", "'+'"),
        ("py", "A '+' extra", "1:7", "found `extra`"),
        ("py", "A 1+1", "1:3", "expected a literal"),
        ("py", "Z-Z", "1:1", "not a valid name"),
    ] {
        let tree = tree(tokens);
        for output in outputs.split(' ') {
            let [_, errors] = run(&tree, &format!("{output} Grammar/Tokens Lib/out"), 2);
            assert_has(&errors, &["error: ", &format!("Grammar/Tokens:{place}\n"), words]);
            assert!(file_names(&tree.path("Lib")).is_empty());
        }
    }
}

#[test]
fn the_manual_must_describe_exactly_the_tokens_without_a_literal() {
    let tree = tree(&format!("PLUS '+'\nNEW\nlower\n{END}"));
    let entries = ".. data:: GONE\n.. data:: PLUS\n   .. data:: NEW\n.. data:: lower \n";
    tree.write("Doc/library/token.rst", format!("\u{feff}{entries}{MANUAL}").replace('\n', "\r\n"));
    let [_, errors] = run(&tree, "rst", 1);
    assert_has(&errors, &["`NEW` is not documented", "Grammar/Tokens:2:1"]);
    assert_has(&errors, &["`GONE` is documented, but there is no such token", "token.rst:1:1"]);
    assert_has(&errors, &["`PLUS` is documented, but the generated table", "token.rst:2:1"]);
    assert_eq!(errors.matches("error: ").count(), 3, "{errors}");
    assert_eq!(file_names(&tree.path("Doc/library")), ["token.rst"]);
}

#[test]
fn warns_of_each_line_that_pegen_would_misread() {
    for (lines, line, words) in [
        ("A '+' # plus", 1, "more than two fields"),
        ("A ' '", 1, "more than two fields"),
        ("A '+' | '-'", 1, "more than two fields"),
        ("A #note", 1, "`#note` for the literal"),
        ("A#note", 1, "`A#note` for the name"),
        ("A \"+\"", 1, "`\"+\"` for the literal"),
        (r"A '\x2b'", 1, r"`\x2b` for the literal"),
        ("A '+'\nB\nA '-'", 3, "a second number"),
        ("A\n%set all A", 2, "no directives"),
        ("\u{feff}A", 1, "byte order mark"),
    ] {
        let [_, warnings] = print("py", lines);
        assert_has(&warnings, &[&format!("Grammar/Tokens:{line}:1"), words]);
        assert_eq!(warnings.matches("warning: pegen").count(), 1, "{warnings}");
    }
    assert_eq!(print("py", "  # a note\r\n\r\n\tA\t'#'  \r\nB '\"'\rC '>>>='")[1], "");
}

#[test]
fn a_file_gives_the_same_output_however_it_is_saved() {
    for output in ["h", "c", "py", "rst"] {
        assert_eq!(print(output, "\u{feff}A\t'+' \r\n")[0], print(output, "A '+'")[0]);
    }
}
