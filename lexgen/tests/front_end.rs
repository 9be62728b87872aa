//! From the text of a Tokens file to its grammar, or to its errors.

mod support;

use std::path::Path;

use lexgen::internals::grammar::{self, Channel, Grammar, Spelling};
use lexgen::internals::limits;
use regex_syntax::hir::Hir;
use support::loading::{accepted, assert_one_error, load, load_with, refused};

/// Each rule as `KIND literal`, with its channel unless it is visible.
fn literals(grammar: &Grammar) -> Vec<String> {
    let describe = |rule: &grammar::Rule| {
        let Spelling::Literal(literal) = &rule.spelling else { return None };
        let any_case = if literal.any_case { " i" } else { "" };
        let text = format!("{} {}{any_case}", grammar.kinds[rule.kind?].name, literal.text);
        Some(if rule.channel == Channel::Visible {
            text
        } else {
            format!("{text} {:?}", rule.channel)
        })
    };
    grammar.rules.iter().filter_map(describe).collect()
}

fn first_pattern(text: &str) -> Hir {
    match load(text).rules.swap_remove(0).spelling {
        Spelling::Pattern(hir) => hir,
        other => panic!("{other:?} is no pattern"),
    }
}

fn case(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/tokens-files/{name}.tokens")).unwrap()
}

#[test]
fn good_files_load() {
    for (version, kinds) in [("3.8", 63), ("3.10", 64), ("3.12", 68), ("3.13", 66), ("3.14", 69)] {
        let grammar = accepted(load_with(&case(&format!("cpython-{version}")), &[]));
        assert_eq!((grammar.kinds.len(), grammar.lexer.is_some()), (kinds, false));
        assert_eq!(literals(&grammar).last().unwrap(), "NOTEQUAL <>");
    }
    for (name, expected) in [
        (
            "awkward-literals",
            "HASH #,SPACE  ,LINE \n,BACKSLASH \\,TICK ',QUOTE \",CLOSER */,BRACES {}",
        ),
        ("crlf-bom", "SLASH /,DASH -"),
        ("non-ascii", "ASSIGN ←,OVER ÷,MAPS ↦↦,TRUE 참,FALSE 거짓"),
        ("own-diamond", "NOTEQUAL !=,DIAMOND <>"),
        ("prefix-gaps", "GREATER >,SHIFT_ASSIGN >>=,MAYBE_DOT ?.,STRICT_SHIFT >>>="),
        ("repeated-name", "PLUS +,GROW +=,GROW $+,MINUS -"),
        ("tabs-double-quotes", "STAR *,TRUTH yes,TRUTH no,SHOW display"),
    ] {
        let grammar = accepted(load_with(&case(&format!("ok-{name}")), &[]));
        assert_eq!(literals(&grammar).join(","), expected);
    }
}

#[test]
fn bad_files_are_told_their_cause() {
    assert_one_error(case("bad-curly-quotes"), "‘", "curly quote");
    assert_one_error(case("bad-one-rust-name"), "EndIf", "both become `EndIf`");
    assert_one_error(case("bad-unclosed-quote"), "'-", "unclosed quote");
    let (blamed, drawn) = refused(load_with(&case("bad-columns-swapped"), &[]));
    assert_eq!(blamed, ["+", "-"]);
    assert!(drawn.contains("swap the columns: `MINUS '-'`"), "{drawn}");
    let expected = "\
error: `OPEN_ANGLE` and `LESS` have the same literal '<'
 --> Tokens:3:6
  |
1 | OPEN_ANGLE '<'
  |            --- first given to `OPEN_ANGLE` here
2 | COMMA ','
3 | LESS '<'
  |      ^^^ given again here
  |
  = help: text can have only one kind: remove one spelling, or merge the kinds
";
    assert_eq!(refused(load_with(&case("bad-literal-twice"), &[])).1, expected);
}

#[test]
fn rust_names_are_identifiers() {
    let grammar = accepted(load_with(&[case("ok-rust-words"), b"A_L_L".into()].concat(), &[]));
    let names: Vec<_> = grammar.kinds.iter().map(|kind| kind.rust_name.as_str()).collect();
    assert_eq!(
        names.join(" "),
        "Self_ Some None Option Error All LowerCase Private GStringBegin ALL_"
    );
}

#[test]
fn literals_are_python_strings() {
    for (written, text) in [
        (r"'\x23\101\0\u2192\U0001F600'", "#A\0→😀"),
        (r#"'\a\b\f\n\r\t\v\\\'\"'"#, "\x07\x08\x0c\n\r\t\x0b\\'\""),
        (r"'\d\8'", r"\d\8"),
        (r"r'\n\''", r"\n\'"),
        (r#"'a'"b"r'\c'u'd'"#, r"ab\cd"),
        ("'''x'''", "x"),
        (r#""""a""b""""#, r#"a""b"#),
        ("'''it's #'''", "it's #"),
        (r"''''a\''''", "'a'"),
        (r"r'''\n'\''''", r"\n'\'"),
        ("'''a''''b'", "ab"),
        ("'''a'", "a"),
        ("'select'i# c", "select i"),
    ] {
        assert_eq!(literals(&load(&format!("A {written}"))), [format!("A {text}")]);
    }
}

#[test]
fn how_a_file_is_saved_does_not_matter() {
    let clean = "# above\nA 'a' | 'b' # beside\n\n%skip /(?x) x\n  y/\nB /b+/ -> hidden\n";
    let meaning = |text: &str| {
        let grammar = load(text);
        let kinds = grammar.kinds.iter().map(|kind| format!("{} {:?}", kind.name, kind.comment));
        let rules = grammar.rules.iter().map(|r| format!("{:?}", (r.kind, &r.spelling, r.channel)));
        kinds.chain(rules).collect::<Vec<_>>()
    };
    for (from, to) in [("\n", "\r\n"), ("\n", "\r"), ("\n", " \t\n"), (" ", "\t")] {
        let saved = clean.replace(from, to);
        assert_eq!(meaning(&format!("\u{feff}{}", saved.trim_end())), meaning(clean));
    }
    assert_one_error(b"\xef\xbb\xbfA\r\nB '\xe9'", "\u{fffd}", "Tokens:2:4");
    assert_one_error(b"\xff\xfeA\0", "\u{fffd}", "is UTF-16");
    assert_one_error("A\u{a0}'a'", "\u{a0}", "non-breaking space");
}

#[test]
fn comments_describe_the_kind_beside_or_below() {
    let grammar = load("# file\n\nA\n# one\n#\n# two\nB\n# lost\nC # own\nD\n# later\nD 'd' # too");
    let comments: Vec<_> = grammar.kinds.iter().map(|kind| kind.comment.join("|")).collect();
    assert_eq!(comments, ["", "one||two", "own", ""]);
}

#[test]
fn patterns_mean_what_the_regex_crate_says() {
    let fragments = "%let ab /{a}|b/\n%let a /a/\n%let L /(?i)l/";
    for (written, meaning) in [
        ("x{ab}+", "x(?:a|b)+"),
        ("(?i)x{a}", "[xX]a"),
        ("{L}x", "[lL]x"),
        (r"\p{L}a{2,3}\x{a}\{a}", r"\p{L}a{2,3}\n\{a\}"),
        (r"[/#{z}]\/#", "[/#{z}]/#"),
        ("[]/][^]/][[:alpha:]/][A-[][a--[b]/]", "[]/][^]/][[:alpha:]/][A-[][a--[b]/]"),
        ("(?<tag>{a})(b)", "(?<tag>a)b"),
        ("(?x) {a} # [ {none}\n (?-x:#{a}) # last ", "a#a"),
        ("a|[b&&c]", "a|[b&&c]"),
        ("[0-7]([0-7']?)*", "[0-7](?:[0-7']?)*"),
    ] {
        let expected = regex_syntax::parse(meaning).unwrap();
        assert_eq!(first_pattern(&format!("A /{written}/\n{fragments}")), expected, "{written}");
    }
}

#[test]
fn patterns_or_a_skip_give_a_lexer_and_an_error_kind() {
    for (text, error_kind, name, keep_bom) in [
        ("A /a/", 1, "ERRORTOKEN", false),
        ("ERRORTOKEN\nA 'a'\n%skip ' '\n%bom keep", 0, "ERRORTOKEN", true),
        ("%error BAD\nA /a/\nBAD\nB", 1, "BAD", false),
        ("%error BAD\nA /a/\nB", 2, "BAD", false),
    ] {
        let grammar = load(text);
        let lexer = grammar.lexer.unwrap();
        assert_eq!((lexer.error_kind, lexer.keep_bom), (error_kind, keep_bom));
        assert_eq!(grammar.kinds[error_kind].name, name);
    }
    assert!(load("%let unused /a/\nA 'a'").lexer.is_none());
}

#[test]
fn literals_are_restated_and_aliased() {
    for (text, expected) in [
        ("A 'a' | 'b'\nA 'a' -> skip", "A a Skipped,A b"),
        ("A 'a'i -> hidden\nA 'A'i", "A a i Hidden"),
        ("A 'a'\nA 'a'\nB 'A'", "A a,B A"),
        ("K 'k'i\nKELVIN '\u{212a}'", "K k i,KELVIN \u{212a}"),
        ("NE '!='\nOP", "NE !=,NE <>"),
        ("NE '!='", "NE !="),
        ("NE '!='\nOP /o/", "NE !="),
    ] {
        assert_eq!(literals(&load(text)).join(","), expected);
    }
}

#[test]
fn each_mistake_gets_one_error_in_the_right_place() {
    for (text, blamed, words) in [
        ("", "", "no token kinds"),
        ("Z-Z", "Z-Z", "not a valid name"),
        ("_1", "_1", "no valid Rust name"),
        ("Errortoken /a/", "Errortoken", "%error Errortoken"),
        ("/ SLASH", "/", "`SLASH '/'`"),
        ("'+' PLUS", "'+'", "`PLUS '+'`"),
        ("// note\nA", "//", "comments start with `#`"),
        ("A +=", "+=", "'+='"),
        ("A = 'a'", "=", "remove the `=`"),
        ("A 'a' 'b'", "'b'", "put `|`"),
        ("A 'a' |", "", "the end of the line"),
        ("A -> skip", "->", "give a spelling"),
        ("A 'a' -> hiden", "hiden", "did you mean `hidden`"),
        ("A 'a' -> skip, hidden", "hidden", "only one of"),
        ("A\n%skip 'a' -> hidden", "hidden", "needs a kind"),
        ("%skp /a/", "%skp", "did you mean `%skip`"),
        ("A\n%error B\n%error C", "C", "two kinds"),
        (r"A '\'", r"'\'", "a backslash is written"),
        (r"A 'é\x4'", r"\x4", "2 hexadecimal digits"),
        (r"A '\ud800'", r"\ud800", "not a character"),
        ("A 'É'\nB 'é'i", "'é'i", "any letter case"),
        ("A 'if'i\nB 'IF'", "'IF'", "same literal"),
        ("A 'a' -> skip\nA 'a' -> hidden", "'a'", "different actions"),
        ("A /a\nB /b/", "/", "unclosed pattern"),
        ("A /{a}/\nB /(?x) b\n%let a 'a'", "/", "unclosed pattern"),
        ("A /a\n    | b\n/\nB", "/", "`(?x)` to span lines"),
        ("A /(?x)\n  a # this/that\n  | b\n/\nB", "that", "a slash is"),
        ("// DOUBLE_SLASH", "//", "`DOUBLE_SLASH '//'`"),
        ("A /a[b/", "[", "unclosed character class"),
        ("A /a/i", "i", "(?i)"),
        ("A 'a';", ";", "takes no `;`"),
        ("A 'a' => skip", "=>", "put `->`"),
        ("A 'a' { return A; }", "{", "holds no code"),
        ("A 'a' -> pushMode(b)", "pushMode", "lexgen calls it `push`"),
        ("A\n%ignore /a/", "%ignore", "lexgen calls it `%skip`"),
        ("A\nfragment D : [0-9] ;", "fragment", "start the line with `%let`"),
        ("A\nmode text", "mode", "start the line with `%mode`"),
        ("A\n/a/ -> skip", "/a/", "start the line with `%skip`"),
        ("A ///.*/", "//", "a line comment is"),
        ("A /a*|[b&&c]/", "/a*|[b&&c]/", "`A` can match the empty string"),
        ("A\n%skip / */", "/ */", "`%skip` can match the empty string"),
        ("A /a[b&&c]/", "/a[b&&c]/", "never match"),
        ("A /^a/", "^", "at line-start"),
        (r"A /a\b/", r"\b", "not before"),
        ("A /a(?=b)/", "(?=", "`before`"),
        ("%let a /a/\nA /é{a}[z-a]/", "z-a", "range"),
        ("A /(?x) a\n  \\p{Nope}/", r"\p{Nope}", "Tokens:2:3"),
        (r"A /(?-u:\xff)/", r"\xff", "UTF-8"),
        ("%let digit /1/\nA /{digits}/", "{digits}", "did you mean `digit`"),
        ("%let a /{b}/\n%let b /x{a}/\nA /{a}/", "{a}", "uses itself"),
        ("%let a /a/\n%let a /b/\nA", "a", "twice"),
        ("%let a /a/\nA /[^{a}]/", "{a}", "inside a class"),
        ("%let a /(/\nA /{a}/", "(", "unclosed group"),
        ("%let a 'a'\nA /{a}/", "'a'", "expected a pattern"),
        ("A ? /(?x) a\n + b/", "?", "expected a literal"),
        ("%include 'gone'\nA /{theirs}/", "'gone'", "cannot read `gone`"),
    ] {
        assert_one_error(text, blamed, words);
    }
}

#[test]
fn one_run_reports_every_line_in_order() {
    let text = "A /{b}/\n+ PLUS\n%let c /(/\nD 'd\n%skip /$/\nE /{f}{g}/";
    let blamed = refused(load_with(text.as_bytes(), &[])).0;
    assert_eq!(blamed, ["{b}", "+", "(", "'d", "$", "{f}", "{g}"]);
}

#[test]
fn includes_are_pasted_in_place() {
    let files = [("sub/b", "B\n%include 'c'"), ("sub/c", "C /{x}/"), ("bad", "\n\n\n\n\n\nB /$/")];
    let outcome = load_with(b"A\n%include 'sub/b'\nD\n%let x /x/", &files);
    assert!(outcome.1.paths().eq(["Tokens", "sub/b", "sub/c"].map(Path::new)));
    let names: Vec<_> = accepted(outcome).kinds.into_iter().map(|kind| kind.name).collect();
    assert_eq!(names, ["A", "B", "C", "D", "ERRORTOKEN"]);
    assert_eq!(refused(load_with(b"A /a*/\n%include 'bad'\nC +", &files)).0, ["/a*/", "$", "+"]);
}

#[test]
fn includes_cannot_run_away() {
    let wide = "%include 'empty'\n".repeat(limits::INCLUDES);
    let half = format!("#{}", " ".repeat(limits::FILE_BYTES / 2));
    for (text, words) in [
        ("%include './sub/../loop'", "include cycle"),
        ("%include 'link/loop'\n%include 'link/loop'", "nested more than"),
        (&wide, "more than 1000 includes"),
        ("%include 'half'\n%include 'half'", "larger than 8 MiB"),
    ] {
        let files = [("loop", text), ("empty", ""), ("half", &half)];
        let (blamed, drawn) = refused(load_with(b"%include 'loop'", &files));
        assert!(blamed.len() == 1 && drawn.contains(words), "{drawn}");
    }
}

/// `A` is the last of `count` fragments, each `body` with the one before in place of `@`.
fn chain(count: usize, body: &str) -> String {
    let line = |n| format!("%let f{n} /{}/\n", body.replace('@', &format!("{{f{}}}", n - 1)));
    format!("A /{{f{count}}}/\n{}%let f0 /a/", (1..=count).rev().map(line).collect::<String>())
}

#[test]
fn sizes_are_limited() {
    let keywords = |count| (0..count).map(|n| format!("K{n} 'k{n}'i\n")).collect::<String>();
    assert_eq!(load(&keywords(limits::KINDS)).kinds.len(), limits::KINDS);
    assert_one_error(keywords(limits::KINDS + 2), "K30000", "more than 30000");
    for (text, words) in [
        (chain(20, &"@".repeat(10)), "parts"),
        (format!("A /{}/", r"\w".repeat(50_000)), "parts"),
        (chain(5_000, "@"), "nested more than"),
        (format!("A /{}a{}/", "(".repeat(5_000), ")".repeat(5_000)), "nested more than"),
        (format!("A /{}/", "a".repeat(limits::PATTERN_BYTES + 1)), "longer than"),
    ] {
        let (blamed, drawn) = refused(load_with(text.as_bytes(), &[]));
        assert!(blamed.len() == 1 && drawn.contains(words), "{drawn}");
    }
    let (blamed, drawn) = refused(load_with("+\n".repeat(5_000).as_bytes(), &[]));
    assert!(blamed.len() == limits::ERRORS && drawn.ends_with("stopped after 1000 errors\n"));
}

#[test]
fn the_deepest_pattern_fits_a_small_stack() {
    let text = format!("A /(a){}/", "{2}".repeat(limits::PATTERN_DEPTH - 1));
    let walk = move || assert_eq!(first_pattern(&text).clone(), first_pattern(&text));
    std::thread::Builder::new().stack_size(2 << 20).spawn(walk).unwrap().join().unwrap();
}

#[test]
fn any_text_gives_a_grammar_or_errors_that_are_safe_to_print() {
    let pieces: Vec<_> =
        "A ~B ~\nA /~\n%let a /~\n%skip ~\n%include ~/~/\n~'~\"~\\~[~]~(~)~{a}~{~}~(?x)~#~|~\
        -> skip~-~^~*~r~i~\\p{~\\x~é~참~\u{301}~\t~\r~\n~ ~\x1b~\u{9b}~\\x1b~\u{202e}~\0"
            .split('~')
            .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3_000 {
        let longest = if random.u8(..8) == 0 { 60 } else { 1 };
        let text: String = (0..random.usize(..16))
            .map(|_| pieces[random.usize(..pieces.len())].repeat(random.usize(1..=longest)))
            .collect();
        match load_with(text.as_bytes(), &[]) {
            (Ok(grammar), _) => assert!(!grammar.kinds.is_empty(), "{text:?}"),
            outcome => {
                let drawn = refused(outcome).1;
                assert!(!drawn.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
            }
        }
    }
}
