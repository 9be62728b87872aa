//! Warnings: that each appears when it should, and that none is a false alarm.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use lexgen::internals::diagnostics::render;
use lexgen::internals::input::{Inputs, Root};
use lexgen::internals::{Analysis, Options, analyze};
use lexgen::{Builder, Error};
use support::Scratch;
use support::loading::{assert_one_error, load_with, refused};

fn analysis(text: &str) -> Analysis {
    let root = Root { path: "Tokens".into(), bytes: text.into() };
    let mut library = |path: &Path| {
        Ok(if path.ends_with("odd") { "A /[A-z]/" } else { "%let spare /x/\n" }.into())
    };
    analyze(&root, &mut library, &Options::default()).unwrap()
}

/// Checks the text that each warning blames, and that the report has all of `words`.
#[track_caller]
fn warns(text: &str, blamed: &[&str], words: &[&str]) {
    let Analysis { warnings, sources, .. } = analysis(text);
    let drawn = render(&warnings, &sources, false);
    let found = warnings.iter().map(|it| &text[it.labels[0].0.start..it.labels[0].0.end]);
    assert_eq!(Vec::from_iter(found), blamed, "{drawn}");
    assert!(words.iter().all(|words| drawn.contains(words)), "{drawn}");
}

#[track_caller]
fn is_quiet(text: &str) {
    warns(text, &[], &[]);
}

#[test]
fn a_hidden_rule_comes_with_its_hiders_and_shortest_texts() {
    let words = ["warning: this rule for `ANSWER` can never win", "`WORD` wins on \"no\""];
    warns("WORD /[a-z]+/\nANSWER /yes|no/", &["/yes|no/"], &words);
    let words = ["`A` wins on \"aa\"", "`B` wins on \"é\""];
    warns("A /a+/\nB /é+/\nC /aa+|é/", &["/aa+|é/"], &words);
    warns("A /if/\nB 'if'", &["/if/"], &["a literal wins a tie"]);
    warns("A /[^x]/\nB /\\x1b/", &["/\\x1b/"], &["\"\\u{1b}\""]);
    is_quiet("ANSWER /yes|no/\nWORD /[a-z]+/\nIF 'if'");
    is_quiet("A /a{1,9}/\nB /a+/");
}

#[test]
fn a_closer_that_looks_like_a_range_is_questioned() {
    warns("LETTER 'a'..'z'", &["'a'"], &["from `a` to the next `z`", "/[a-z]/"]);
    is_quiet("A /a/ .. 'z'\nB '<' .. '>'\nC 'q' .. 'q'\nD 'do' .. 'od'");
}

#[test]
fn first_hides_longer_texts_unless_it_may_fail() {
    warns("A /a/ first\nB /ab+/", &["/ab+/"], &["`A` wins on \"ab\"", "`first` beats"]);
    is_quiet("A /ab/ first\nB /ab?/");
    is_quiet("A /a/ first before 'bb'\nB /ab+/");
    is_quiet("A /a/ first after B\nB /ab+/");
}

#[test]
fn conditions_hide_only_where_they_hold() {
    for condition in ["after B", "before 'x'", "at start", "at line-start", "at end", "if hook"] {
        is_quiet(&format!("A /a/ {condition}\nB /a/"));
        warns(&format!("A /a+/ {condition}\nB /a/ {condition}"), &["/a/"], &["`A` wins"]);
    }
    warns("A /a+/ after A\nB /a+/ not after A\nC /a/", &["/a/"], &["`A` wins", "`B` wins"]);
    warns(
        "A /a/\nB /b/\nC /c/ after A B after B C after A C",
        &["/c/"],
        &["conditions never hold"],
    );
    is_quiet("A '' before 'c'\nB '' before 'c'\nC /c/");
}

#[test]
fn a_rule_need_win_in_only_one_mode_that_is_used() {
    is_quiet("A /a/\nO '(' -> push m\n%mode m extends main\nB /a/\nC ')' -> pop");
    let text = "%mode base\nA /a/\n%mode main extends base\nB /a+/";
    warns(text, &["/a/"], &["more ancestors"]);
}

#[test]
fn a_mode_needs_a_way_in() {
    let text = "A /a/\n%mode m\nB /b/ -> switch n\n%mode n\nC /c/ -> switch m";
    warns(text, &["m", "n"], &["`%allow unreachable-mode`"]);
    is_quiet("A /a/\n%mode _m\nB /b/ -> switch n\n%mode n\nC /c/");
    is_quiet("%mode base\nA /a/\n%mode main extends base\nB /b/");
}

#[test]
fn a_pushed_mode_needs_a_way_out() {
    let pushing = |rest: &str| format!("A /a/ -> push m\n%mode m{rest}");
    let inner = "\nB /b/ -> push n\n%mode n\nC /c/ -> pop";
    for rest in ["\nB /b/", "\nB /b/ -> switch main", inner] {
        warns(&pushing(rest), &["/a/"], &["the mode `m` has no way out"]);
    }
    is_quiet(&pushing(&format!("{inner}, pop")));
    is_quiet(&pushing(&inner.replace("push", "switch")));
    is_quiet(&pushing(" extends n\n%mode n\nC /c/ -> pop"));
    is_quiet("A /a/ -> switch m\n%mode m\nB /b/");
    is_quiet("A /a/ -> push _m\n%mode _m\nB /b/");
}

#[test]
fn unused_names_are_reported_unless_they_are_meant() {
    warns("%let digit /[0-9]/\nA /a/\n%set odd A", &["digit", "odd"], &["`is_odd()`"]);
    is_quiet("%let _digit /[0-9]/\nA /a/\n%set _odd A\n%set even A  # For the parser.");
    is_quiet("%let a /a/\n%let b /{a}/\nA /x/ before /{b}/ after t\n%set s A\n%set t s");
    is_quiet("A 'a'\n%set odd A");
    is_quiet("%include \"library\"\nA /a/");
}

#[test]
fn allow_silences_each_warning_on_its_line_alone() {
    for (lint, above, line) in [
        ("never-wins", "A /a+/", "B /a/"),
        ("shadowed-rule", "A /[a-z0-9]+/", "B /-?[0-9]+/"),
        ("beaten-opener", "A /[*(]+/", "B '(*' .. '*)'"),
        ("quoted-pattern", "A /a/", "B '[a-z]'"),
        ("range-closer", "A /0/", "B 'a'..'z'"),
        ("class-range", "A /0/", "B /(?x) 1\n [A-z]/"),
        ("posix-class", "A /0/", "B /[:alpha:]/"),
        ("unused-capture", "A /0/", "B /(?<q>a+)/ .. '.'"),
        ("after-hidden", "A /a/ -> hidden", "B /b/ after A"),
        ("unreachable-mode", "A /a/", "%mode m\nB /b/"),
        ("no-way-out", "A /a/ -> push m", "%mode m\nB /b/"),
        ("unused-fragment", "A /a/", "%let b /b/"),
        ("unused-set", "A /a/", "%set s A"),
    ] {
        let hint = format!("put `%allow {lint}` above the line");
        let other = if lint == "never-wins" { "unused-set" } else { "never-wins" };
        for text in [
            format!("{above}\n%allow {other}\n{line}"),
            format!("%allow {lint}\nZ\n{above}\n{line}"),
        ] {
            let warnings = analysis(&text).warnings;
            assert!(warnings.len() == 1 && warnings[0].help.as_ref().unwrap().ends_with(&hint));
        }
        is_quiet(&format!("{above}\n%allow {lint} {other}  # Why.\n{line}"));
    }
}

#[test]
fn allow_reaches_into_an_include_and_past_comments() {
    assert_eq!(analysis("%include \"odd\"").warnings.len(), 1);
    is_quiet("%allow class-range\n%include \"odd\"");
    is_quiet("A /a/\n%allow unreachable-mode\n%mode m\nB /b/ -> switch n\n%mode n\nC /c/");
    let found = analysis("# Above.\n%allow class-range\n%allow never-wins\n# Below.\nA /[A-z]/");
    assert!(found.warnings.is_empty());
    assert_eq!(found.grammar.kinds[0].comment, ["Above.", "Below."]);
    assert_one_error("%allow never_wins\nA", "never_wins", "did you mean `never-wins`?");
    assert_one_error("%allow\nA", "", "the name of a warning");
    assert_one_error("A\n%allow never-wins", "%allow", "no line follows");
}

#[test]
fn literals_that_only_resemble_patterns_are_left_alone() {
    let operators =
        r"'.*' | '.+' | '->*' | '.*=' | '**' | '[]' | '[*]' | '[x]' | '||' | '|>' | '?.'";
    is_quiet(&format!("A {operators} | '(*)' | 'c++' | 'let*' | 'null?' | '<![CDATA[' | ' *'"));
    is_quiet(r"A '\\d' | r'\s' | '\section*' | '\(' | '\\[' | '{}' | '{name}' | '[[' | '[?]'");
}

#[test]
fn deliberate_ranges_are_left_alone() {
    for class in [
        "[A-Za-z0-9]",
        "[ -~]",
        r"[!-\/:-@\[-`{-~]",
        r"[ !#-\[\]-~]",
        r"[\x41-\x7a]",
        "[!#-'*+-]",
        r"[+\-*]",
        "[+-.,]",
        "[가-힣]",
        "[[:alpha:]_]",
        "[a-z:;:]",
    ] {
        is_quiet(&format!("A /{class}/"));
    }
}

#[test]
fn a_capture_may_be_repeated_in_any_mode_that_follows() {
    let opener = "A /(?<q>a+)/ -> push m\n%mode m";
    is_quiet(&format!("{opener}\nB /b/ -> switch n\n%mode n\nC '{{q}}' -> pop"));
    is_quiet(&format!("{opener} extends n\nT '{{other}}'\n%mode n\nC 'c' before '{{q}}' -> pop"));
    warns(&format!("{opener}\nB /b/ -> pop"), &["/(?<q>a+)/"], &["nothing repeats"]);
    is_quiet("A /(?<only_a_group>a)/");
}

#[test]
fn after_is_questioned_only_if_it_sees_nothing_of_a_member() {
    is_quiet("A /a/ -> hidden\nA /b/\nC /c/ after A");
    is_quiet("%set s A C\nA /a/ -> hidden\nC /c/ after s");
    is_quiet("%trivia NL\n%indent IN OUT after NL\nNL /\\n/");
    warns("%set s A\nA /a/ -> skip\nC /c/ not after s", &["s"], &["take `skip` off `A`"]);
    warns("%indent IN OUT after NL\nNL /\\n/\nC /c/ after IN", &["IN"], &["ends the line"]);
}

#[test]
fn the_usual_order_of_narrow_and_wide_rules_is_left_alone() {
    is_quiet("INT /[+-]?[0-9]+/\nNAME /[A-Za-z0-9_-]+/");
    is_quiet("INT /[+-]?[0-9]+/\nFLOAT /[0-9]+(\\.[0-9]*)?/\nHEX /[0-9a-f]+/");
    is_quiet("NAME /[a-z_]+/\nPATH /[a-z]+(\\.[a-z]+)*/");
    is_quiet("NAME /\\w+/\nBAD /[0-9]+%?/ -> error \"no numbers\"");
    is_quiet("KEY /\\w+/ at line-start\nINT /-?[0-9]+/");
}

#[test]
fn special_cases_of_an_opener_are_left_alone() {
    is_quiet("C '/*' .. '*/'\nDOC '/**' .. '*/'\nEMPTY '/**/'\nOP /[*\\/]=?/");
    is_quiet("REM 'rem' .. '\\n'\nNAME /[a-z]+/");
    is_quiet("S \"'\" .. \"'\"\nCHAR /b?'[^']'/\nLABEL /'[a-z]+/");
    is_quiet("OPEN '<' -> push m\nOP /[<=]{2}/\n%mode m\nCLOSE '>' -> pop");
}

#[test]
fn many_hidden_rules_give_a_bounded_report() {
    let keywords: String = (0..500).map(|n| format!("K{n} 'k{n}'\n")).collect();
    let warnings = analysis(&format!("NAME /\\w+/ first\n{keywords}")).warnings;
    assert_eq!(warnings.len(), lexgen::internals::limits::WARNINGS + 1);
    assert_eq!(warnings.last().unwrap().message, "stopped after 100 warnings");
}

#[test]
fn the_builder_fails_on_a_warning_only_if_asked() {
    let scratch = Scratch::new();
    let mut builder = Builder::new(scratch.write("Tokens", "A /a+/\nB /a/\n"));
    let denied = builder.deny_warnings(true).write(scratch.path("token.rs"));
    assert!(matches!(denied, Err(Error::Invalid { .. })) && !scratch.path("token.rs").exists());
    assert!(builder.deny_warnings(false).write(scratch.path("token.rs")).unwrap());
}

#[test]
fn every_sort_of_misspelt_name_gets_a_suggestion() {
    let head = "NAME /n/\n%let digit /0/\n%set operand NAME\n%mode string\n";
    for (line, meant) in [
        ("A /{digt}/", "digit"),
        ("A /a/ after NAEM", "NAME"),
        ("A /a/ after operands", "operand"),
        ("A /a/ after nothin", "nothing"),
        ("A /a/ -> push strng", "string"),
        ("A /a/ -> hiden", "hidden"),
        ("A /a/ befor 'b'", "before"),
        ("A /a/ at line_start", "line-start"),
        ("%mode m extends strin", "string"),
        ("%trivia NAM", "NAME"),
        ("B 'b'\n%brackets NAM B", "NAME"),
        ("%indent IN OUT after NAM", "NAME"),
        ("%skp /a/", "%skip"),
    ] {
        let (_, drawn) = refused(load_with(format!("{head}{line}").as_bytes(), &[]));
        assert!(drawn.contains(&format!("did you mean `{meant}`?")), "{drawn}");
    }
}

fn tokens_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| match path.extension() {
        _ if path.is_dir() && !path.ends_with("target") => tokens_files(&path),
        Some(extension) if extension == "tokens" => vec![path],
        _ if path.ends_with("Tokens") => vec![path],
        _ => Vec::new(),
    };
    paths.flat_map(within).collect()
}

#[test]
fn no_example_has_a_warning() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let folders = ["examples", "benches/rules", "build.rs-templates"];
    let files = folders.map(|it| tokens_files(&repository.join(it))).concat();
    let texts: String = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    let is_included = |file: &Path| {
        texts.contains(&format!("%include \"{}\"", file.file_name().unwrap().to_str().unwrap()))
    };
    let roots = Vec::from_iter(files.iter().filter(|file| !is_included(file)));
    assert!(roots.len() >= 9, "{roots:?}");
    for path in roots {
        let mut inputs = Inputs::default();
        let root = inputs.root(path).unwrap();
        let found = analyze(&root, &mut |path| inputs.read(path), &Options::default()).unwrap();
        assert_eq!(render(&found.warnings, &found.sources, false), "");
    }
}

#[test]
fn sub_kinds_keywords_and_exceptions_raise_no_false_alarm() {
    for text in [
        "A /a/\n%keywords unnamed 'if do'",
        "A /a/\n%keywords k 'if do'\n%remove IF\nB /b/ after k",
        "A /a/ -> scan choose\nB\nC /c/ after B",
        "A /a/ -> scan choose\nB /b/ -> hidden\nC /c/ after B",
        "A /a/ -> hidden\nA.seen /b/\nC /c/ after A",
        "%trivia A.note\nA /a/\nA.note /b/\nC /c/ after A",
        "A /a+/ except 'aa'\nB /aa/",
        "A /a/ at token-end\nB /a/ at new-line\nC /a/",
        "%set ends B\nA /a/ -> push inner after ends\nB /b/\n%mode inner\nC /c/ -> pop",
        "%let two /aa/\nA /a+/ except /{two}/",
        "%let two /aa/\nA 'b' .. /{two}/",
        "%set parts A.b\nA.b /a/\nC /c/ after parts",
        "%input bytes\nA /[\\x80-\\xff]+/",
    ] {
        is_quiet(text);
    }
    is_quiet(include_str!("tokens-files/special-constructs.tokens"));
}
