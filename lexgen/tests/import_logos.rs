//! `lexgen import` on logos enums. `oracles/logos` compares the tokens with those of logos.

#![cfg(feature = "cli")]

mod support;

use support::Scratch;

/// The status, standard output and standard error of importing `src/lexer.rs`.
fn run(scratch: &Scratch, options: &str) -> (i32, String, String) {
    let arguments = format!("import src/lexer.rs {options}");
    let output = scratch.command(env!("CARGO_BIN_EXE_lexgen"), &arguments).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().expect("no signal ends it"), stdout, stderr)
}

fn project(rust: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("src/lexer.rs", rust);
    scratch
}

fn with_variants(variants: &str) -> String {
    format!("#[derive(Logos)]\nenum Token {{\n{variants}\n}}\n")
}

/// The file for an enum that must leave nothing to do, and draw no warning.
fn exact(scratch: &Scratch, options: &str) -> String {
    let (status, tokens, stderr) = run(scratch, options);
    assert_eq!((status, stderr.as_str()), (0, ""));
    scratch.write("Tokens", &tokens);
    let generate = "Tokens --deny-warnings -o token.rs";
    support::succeed(&mut scratch.command(env!("CARGO_BIN_EXE_lexgen"), generate));
    tokens
}

#[test]
fn the_output_keeps_names_comments_and_fragments() {
    let rust = r#"
/// A calculator's tokens.
#[derive(Logos, Clone, Debug, PartialEq, Eq)]
#[logos(skip "[ \n]+", subpattern hex = "[0-9a-f]", subpattern idle = "x", type S = &str)]
pub(crate) enum Token<'src, S> {
    /// Anything else.
    #[regex("[a-z0-9]+", priority = 1)]
    Word(S),
    #[regex("[0-9]+", |lex| lex.slice().parse::<u8>().ok())]
    Int(u8),
    #[regex("0x(?&hex)+", callback = |lexer| {
        // After the prefix.
        u8::from_str_radix(&lexer.slice()[2..], 16)
            .ok()
    })]
    Hex(u8),
    #[regex("%(?&hex)", |lex| Cow::from(lex.slice()), ignore(case))]
    Digit(Cow<'src, str>),

    // Signs
    #[token("+", |_| 1)]
    #[token("-", |_| -1)]
    Sign(i8),
    #[token("[a-z]+")]
    Class,
    #[regex("/.*?/", logos::skip)]
    Note,
    End,
}"#;
    let expected = r#"# From the enum `Token`, as logos 0.16 reads it.

# A calculator's tokens.

%names keep
%bom keep

%let hex /[0-9a-f]/

%skip /[ \n]+/
Int   /[0-9]+/
Hex   /0x{hex}+/
# Anything else.
Word  /[a-z0-9]+/
Digit /(?i)%(?:[0-9a-f])/

# Signs
Sign  '+'
Sign  '-'
%allow quoted-pattern
Class '[a-z]+'
Note  /\/.*\//  -> skip
End

%value Word  &str
%value Int   u8
%value Hex   u8 by |text| { u8::from_str_radix(&text[2..], 16).ok() }
%value Digit Cow<'s, str> by |text| Cow::from(text)
%value Sign  i8 by |text| match text { "+" => 1, _ => -1 }
%derive Eq
"#;
    assert_eq!(exact(&project(rust), ""), expected);
}

#[test]
fn what_is_not_carried_over_is_marked_in_both_files() {
    let callback = "the callback is not carried over";
    let value = "the value of `A` is not carried over";
    for (variant, message) in [
        (r#"#[token("a", lex_string)] A"#, callback),
        (r#"#[token("a", skip)] A"#, callback),
        (r#"#[token("a", |lex| lex.slice() == "a")] A"#, callback),
        (r#"#[token("a", |lex| lex.span().start)] A(usize)"#, callback),
        (r#"#[token("a", |lex| format!("{lex:?}"))] A(String)"#, callback),
        (r#"#[token("a", |lex| Filter::Emit(lex.slice()))] A(&str)"#, callback),
        (r#"#[token("a", |lex| sift(lex.slice()))] A(u8)"#, callback),
        (r#"#[regex("a+", |_| 1)] #[regex("b+", |_| 2)] A(u8)"#, value),
        (r#"#[regex("a+$")] A"#, "an anchor is left out"),
        (r#"#[regex("a*")] A"#, "the rule can match the empty string"),
        (r#"#[regex("[ab]")] A, #[regex("[bc]")] B"#, "two rules tie at priority 2"),
        (r#"#[cfg(unix)] #[token("a")] A"#, "the rules depend on `cfg`"),
        (r#"#[cfg_attr(unix, token("a"))] A"#, "the rules depend on `cfg`"),
        (r#"#[token("a", novel = 1)] A"#, "an unknown argument"),
        (r#"#[token("a")] Ä"#, "a kind cannot be called `Ä`"),
        (r#"#[regex("a.")] A, #[error] E"#, "logos 0.12 can take one byte"),
        (r#"#[regex("a(bc)?")] A, #[error] E"#, "logos 0.12 can go wrong"),
    ] {
        let item = with_variants(&format!("{variant}, #[token(\";\")] Semi"));
        let (status, tokens, stderr) =
            run(&project(item + "fn sift(_: &str) -> Filter<u8> {}"), "");
        assert_eq!(status, 1, "{variant}");
        assert!(tokens.contains(&format!("# TODO: {message}")), "{tokens}");
        assert!(stderr.contains(message) && stderr.contains("lexer.rs:3:"), "{stderr}");
        assert!(!stderr.contains("error:"), "{stderr}");
    }
}

#[test]
fn the_manifest_settles_implicit_priorities() {
    // Two classes counted 2 until 0.14, and have counted 4 since.
    let item = with_variants(r#"#[regex("[ab][ab]")] Two, #[regex("a+", priority = 3)] Run"#);
    for (manifest, version, winner) in [
        ("[dependencies]\nother = \"0.12\"", 16, "Two"),
        ("[dependencies]\nlogos = \"0.13.0\"", 13, "Run"),
        ("[workspace.dependencies]\nlogos = { version = \"^0.14\" }", 14, "Two"),
        ("[dependencies.logos]\nversion = \"0.12.1\"", 12, "Run"),
    ] {
        let scratch = project(&item);
        scratch.write("Cargo.toml", manifest);
        let tokens = run(&scratch, "").1;
        assert!(tokens.contains(&format!("as logos 0.{version} reads")), "{tokens}");
        assert!(tokens.contains(&format!("%bom keep\n\n{winner}")), "{tokens}");
    }
}

#[test]
fn attributes_of_old_versions_are_read() {
    let variants = r#"#[regex("[j-k]+", ignore(ascii_case))] Word,
        #[token("k!", ignore(ascii_case))] Bang,
        #[error] #[regex(" +", logos::skip)] Error"#;
    let rules = "%error Error\n\nWord  /[J-Kj-k]+/\nBang  'k!'i\nError\n%skip / +/\n";
    let tokens = exact(&project(with_variants(variants)), "");
    assert!(tokens.ends_with(rules), "{tokens}");
}

#[test]
fn an_enum_is_chosen_by_name_or_line() {
    let scratch = project(
        r#"mod inner { #[derive(logos::Logos)] pub enum Part { #[token("a")] A } }
        fn scan() { #[derive(Logos)] enum Part { #[token("b")] B } }
        #[derive(Logos)] enum Whole { #[token("c")] C }
        #[derive(Debug)] enum Other { D }"#,
    );
    let (status, _, stderr) = run(&scratch, "");
    assert_eq!(status, 2);
    assert!(stderr.contains("`Part:1`, `Part:2`, `Whole`\n"), "{stderr}");
    assert!(exact(&scratch, "--enum Part:2").contains("'b'"));
    assert!(exact(&scratch, "--enum Whole").contains("'c'"));
    assert!(run(&scratch, "--enum Other").2.contains("no logos enum called \"Other\""));
}

#[test]
fn bad_input_is_refused_and_leaves_the_output_alone() {
    let rule = |pattern: &str| with_variants(&format!("#[regex({pattern:?})] A"));
    let double = |n| format!("#[logos(subpattern p{} = \"(?&p{n})(?&p{n})\")]", n + 1);
    let doubling = String::from_iter((0..60).map(double)) + &rule("(?&p60)");
    for (rust, message) in [
        ("enum Token {".to_owned(), "this is not Rust"),
        ("fn main() {}".to_owned(), "has no logos enum"),
        (" ".repeat(9 << 20), "is larger than 8 MiB"),
        ("(".repeat(50_000) + &")".repeat(50_000), "nested more than 200 deep"),
        (with_variants("#[token] A"), "expected a string"),
        (with_variants("#[token(\"a\")]"), "expected a variant"),
        (with_variants("A"), "no variant or no rule"),
        (rule("(a"), "invalid pattern"),
        (rule(&("(".repeat(999) + &")".repeat(999))), "invalid pattern"),
        (rule("(?-u:\\xff)"), "not UTF-8"),
        (rule("(?&none)"), "no subpattern is called `none`"),
        (rule("((a{999}){999}){999}"), "passes its limit"),
        (format!("#[logos(subpattern p0 = \"a\")]{doubling}"), "more than 2000000 parts"),
    ] {
        let scratch = project(rust);
        scratch.write("Tokens", "OLD\n");
        let (status, _, stderr) = run(&scratch, "-o Tokens");
        assert!(status == 2 && stderr.contains(message), "{message}: {stderr}");
        assert_eq!(scratch.read("Tokens"), "OLD\n");
    }
}

#[test]
fn code_that_nests_without_brackets_is_not_parsed() {
    let deep = "&".repeat(50_000);
    let item = with_variants(&format!("#[token(\"a\", |_| {deep}1)] A({deep}u8)"));
    let (status, tokens, _) = run(&project(format!("type T = {deep}u8; {item}")), "");
    assert_eq!(status, 1);
    assert!(tokens.contains("crate::Payload by crate::a_value"), "{tokens}");
}
