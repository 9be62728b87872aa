//! Newcomers' mistakes: each is named, and the mend on offer gives the tokens that were meant.

#![cfg(feature = "cli")]

mod support;

use support::Scratch;

/// A Tokens file, and words that the complaint about it must have.
#[derive(Clone, Copy)]
struct Mistake<'a>(&'a str, &'a [&'a str]);

impl Mistake<'_> {
    /// Checks that `written`, replaced by the first code in the help, gives `tokens`.
    #[track_caller]
    fn takes_help_for(self, written: &str, input: &str, tokens: &str) {
        let complaint = complaint(self.0);
        let (_, help) = complaint.split_once("= help: ").expect("there is no complaint");
        let help = help.split_once("write ").map_or(help, |(_, advice)| advice);
        let offered = help.split('`').nth(1).unwrap();
        self.is_mended_by(&self.0.replacen(written, offered, 1), input, tokens);
    }

    /// Checks that `mended` raises no complaint and gives `tokens`, which the mistake does not.
    #[track_caller]
    fn is_mended_by(self, mended: &str, input: &str, tokens: &str) {
        let Self(file, words) = self;
        let before = complaint(file);
        assert!(words.iter().all(|words| before.contains(words)), "{before}");
        assert_ne!(lexed(file, input), tokens);
        assert_eq!(complaint(mended), "", "{mended}");
        assert_eq!(lexed(mended, input), tokens, "{mended}");
    }
}

fn run(file: &str, input: &str, arguments: &str) -> [String; 2] {
    let scratch = Scratch::new();
    scratch.write("Tokens", file);
    scratch.write("input", input);
    let output = scratch.command(env!("CARGO_BIN_EXE_lexgen"), arguments).output().unwrap();
    [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap())
}

fn complaint(file: &str) -> String {
    let [_, stderr] = run(file, "", "Tokens");
    stderr
}

fn lexed(file: &str, input: &str) -> String {
    let [stdout, _] = run(file, input, "lex Tokens input --format json");
    let print = |line| {
        let token: serde_json::Value = serde_json::from_str(line).unwrap();
        format!("{}[{}]", token["kind"].as_str().unwrap(), token["text"].as_str().unwrap())
    };
    Vec::from_iter(stdout.lines().map(print)).join(" ")
}

#[test]
fn a_pattern_in_quotes() {
    let words = &["text in quotes is not a pattern", "this matches only"];
    for (literal, input) in [
        (r"'\s+'", " \n"),
        (r"'\s*'", "  "),
        (r"'\d'", "7"),
        (r#""\\d+""#, "12"),
        (r#""[a-z]+""#, "ab"),
        ("'[a-z]+'i", "aB"),
        (r"'[ \t]'", "\t"),
        ("' +'", "  "),
        (r"'\r?\n'", "\r\n"),
        ("'//.*'", "//b"),
        (r#"'"[^"]*"'"#, "\"b\""),
        ("'yes|no'", "no"),
        ("'[^=]'", "b"),
        (r"'\n+'", "\n\n"),
    ] {
        let file = format!("%skip {literal}\nX '='");
        Mistake(&file, words).takes_help_for(literal, &format!("={input}"), "X[=]");
    }
    Mistake("%let d /[0-9]/\nN '{d}+'\nH /#{d}/", words).takes_help_for("'{d}+'", "12", "N[12]");
    let look_ahead = Mistake("A 'a' before '[0-9]'\nN /1/", words);
    look_ahead.takes_help_for("'[0-9]'", "a1", "A[a] N[1]");
}

#[test]
fn a_range_that_holds_too_much() {
    for (class, range, stray, input, tokens) in [
        ("A-z", "A-z", "[", "aZ^", "A[aZ] B[^]"),
        ("0-9a-fA-f", "A-f", "[", "aFG", "A[aF] B[G]"),
        ("0-F", "0-F", ":", "9A:", "A[9A] B[:]"),
        (r"*+-\/", r"+-\/", ",", "+-/,", "A[+-/] B[,]"),
        ("a-z0-9.-_", ".-_", "/", "a-_@", "A[a-_] B[@]"),
        ("a-z._-~", "_-~", "`", "a-~{", "A[a-~] B[{]"),
    ] {
        let file = format!("%let class /[{class}]/\nA /{{class}}+/\nB /./");
        Mistake(&file, &[&format!("includes \"{stray}\"")]).takes_help_for(range, input, tokens);
    }
}

#[test]
fn a_posix_class_without_its_brackets() {
    for class in ["[:alpha:]", "[_:alpha:]", "[^:digit:]", "[:^digit:]"] {
        let file = format!("A /{class}+/");
        Mistake(&file, &["brackets of its own"]).takes_help_for(class, "bad", "A[bad]");
    }
    Mistake("A /[[:alhpa:]]+/", &["no POSIX class"]).takes_help_for("alhpa", "bad", "A[bad]");
}

#[test]
fn a_capture_that_nothing_repeats() {
    let words = &["`{eqs}` does not repeat the capture `eq`"];
    let closer = Mistake(r"S /\[(?<eq>=*)\[/ .. ']{eqs}]'", words);
    closer.takes_help_for("{eqs}", "[=[]]]=]", "S[[=[]]]=]]");
    let mode = Mistake("S /<(?<eq>=+):/ -> push m\n%mode m\nE '{eqs}>' -> pop", words);
    mode.takes_help_for("{eqs}", "<==:==>", "S[<==:] E[==>]");
    let forgotten = Mistake("S /r(?<h>#*)</ .. '>'", &["write `{h}` in the closer"]);
    forgotten.is_mended_by("S /r(?<h>#*)</ .. '>{h}'", "r#<>>#", "S[r#<>>#]");
}

#[test]
fn after_a_kind_that_is_never_seen() {
    let mended = "NL /\\n/\nKEY /k/ after NL\nNAME /k/";
    let hidden = mended.replacen("/\n", "/ -> hidden\n", 1);
    let words = &["`after` never sees `NL`", r#"after "\n""#, "take `hidden` off `NL`"];
    Mistake(&hidden, words).is_mended_by(mended, "\nk", "NL[\n] KEY[k]");
    let trivia = format!("%trivia NL\n{mended}");
    Mistake(&trivia, &["out of `%trivia`"]).is_mended_by(mended, "\nk", "NL[\n] KEY[k]");
}

#[test]
fn a_narrow_rule_below_a_wide_one() {
    for (wide, narrow, example, input) in [
        ("/[A-Za-z0-9_-]+/", "/[+-]?[0-9]+/", "0", "123"),
        (r"/\w+/", r"/\d+(\.\d+)?/", "0", "123"),
        ("/[a-z0-9]+/", "/[0-9.]+/", "0", "123"),
        ("/[a-z0-9]+/", "/0x[0-9a-fA-F]+/", "0xa", "0x1f"),
        ("/[a-z]+/", "/if|else-if/", "if", "if"),
    ] {
        let words = [&format!("`W` wins on \"{example}\""), "move this one above `W`"];
        let mended = format!("N {narrow}\nW {wide}");
        let file = format!("W {wide}\nN {narrow}");
        Mistake(&file, &words).is_mended_by(&mended, input, &format!("N[{input}]"));
    }
}

#[test]
fn an_opener_that_a_longer_match_beats() {
    let line_comment = r"LINE /--[^\n]*/";
    for (other, opener, example, input) in [
        (r"OP /[*\/+=-]+/", "'/*' .. '*/'", "/**", "/** a */"),
        ("OP /[*(]+/ not before '.'", "'(*' .. '*)'", "(*(", "(** a *)"),
        (line_comment, "'--[[' .. ']]'", "--[[a", "--[[ a\n]]"),
        (line_comment, r"/--\[(?<eq>=*)\[/ .. ']{eq}]'", "--[[a", "--[=[ a\n]=]"),
        (r"WORD /\S+/", r#"'"' .. '"'"#, r#"\"a"#, "\"a b\""),
    ] {
        let words = [&format!("wins on \"{example}\""), "add `first` to this rule"];
        for file in [format!("{other}\nC {opener}"), format!("C {opener}\n{other}")] {
            let mended = file.replace(opener, &format!("{opener} first"));
            Mistake(&file, &words).is_mended_by(&mended, input, &format!("C[{input}]"));
        }
    }
    let pushing = "OP /[*(]+/\nO '(*' -> push m\n%mode m\nC '*)' -> pop";
    let mended = pushing.replacen("->", "first ->", 1);
    Mistake(pushing, &["add `first`"]).is_mended_by(&mended, "(**)", "O[(*] C[*)]");
    let with_special_case = "OP /[*(]+/\nC '(*' .. '*)'\nSTAR '(*)'";
    let mended = with_special_case.replace(")'", ")' first");
    let mistake = Mistake(with_special_case, &["this needs `first` too"]);
    mistake.is_mended_by(&mended, "(**)(*)", "C[(**)] STAR[(*)]");
}

#[test]
fn syntax_from_other_tools() {
    Mistake(r"A /[\200-\377]+/", &["octal"]).takes_help_for(r"\200-\377", "é한", "A[é한]");
    Mistake(r"A /\33/", &["octal"]).takes_help_for(r"\33", "\x1b", "A[\x1b]");
    Mistake(r"A /[\1-\37]/", &["octal"]).takes_help_for(r"\1-\37", "\t", "A[\t]");
    let early = &["this slash ends the pattern early"];
    Mistake("%let x /a/b/\nA /{x}/", early).takes_help_for("/a/b/", "a/b", "A[a/b]");
    Mistake("A /a://b/ -> hidden", early).takes_help_for("/a://b/", "a://b", "A[a://b]");
    let difference = Mistake("A /[a-z]{-}[aeiou]/\nB /./", &["flex's difference"]);
    difference.takes_help_for("[a-z]{-}[aeiou]", "ba", "A[b] B[a]");
    let union = Mistake("A /[a-z]{+}[0-9]/", &["flex's union"]);
    union.takes_help_for("[a-z]{+}[0-9]", "b1", "A[b] A[1]");
}

#[test]
fn a_capture_named_inside_a_pattern() {
    for reference in ["/{q}/", r"/\k<q>/", "/(?P=q)/"] {
        let file = format!("S /(?<q>#+)</ -> push m\n%mode m\nE {reference} -> pop");
        let mistake = Mistake(&file, &["a pattern cannot repeat"]);
        mistake.takes_help_for(reference, "##<##", "S[##<] E[##]");
    }
}
