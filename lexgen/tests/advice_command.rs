//! The command's warnings and annotations, `lexgen explain` and `lexgen graph`.

#![cfg(feature = "cli")]

mod support;

use support::Scratch;

const HIDDEN: &str = "A /%+/\nB /%/\n";

/// The status, standard output and standard error of a run in `scratch`.
fn run(scratch: &Scratch, arguments: &str, in_workflow: bool) -> (i32, String, String) {
    let mut command = scratch.command(env!("CARGO_BIN_EXE_lexgen"), arguments);
    command
        .env("GITHUB_ACTIONS", in_workflow.to_string())
        .env("GITHUB_WORKSPACE", scratch.path(""));
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

fn project(tokens: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("Tokens", tokens);
    scratch
}

/// What a run that must succeed prints for a Tokens file.
fn printed(tokens: &str, arguments: &str) -> String {
    let (status, stdout, stderr) = run(&project(tokens), arguments, false);
    assert_eq!((status, stderr.as_str()), (0, ""));
    stdout
}

fn annotations(stderr: &str) -> Vec<&str> {
    stderr.lines().filter(|line| line.starts_with("::")).collect()
}

#[test]
fn warnings_go_to_standard_error_and_fail_on_request() {
    let scratch = project(HIDDEN);
    let (status, rust, stderr) = run(&scratch, "Tokens", false);
    assert!(status == 0 && stderr.starts_with("warning: this rule for `B`"), "{stderr}");
    assert!(annotations(&stderr).is_empty());
    assert_eq!(run(&scratch, "Tokens", true).1, rust);

    let (status, _, stderr) = run(&scratch, "Tokens -o token.rs --deny-warnings", false);
    assert!(status == 2 && stderr.ends_with("error: warnings are denied\n"), "{stderr}");
    assert!(!scratch.path("token.rs").exists());
}

#[test]
fn annotations_are_placed_and_escaped() {
    let scratch = Scratch::new();
    scratch.write("a,b%/Tokens", format!("{}  # ##[error]\n", HIDDEN.trim_end()));
    let (.., stderr) = run(&scratch, "./a,b%/Tokens", true);
    let [warning] = annotations(&stderr)[..] else { panic!("{stderr}") };
    let start = "::warning file=a%2Cb%25/Tokens,line=2,col=3,endColumn=5,title=lexgen::this rule";
    assert!(warning.starts_with(start) && warning.contains("on \"%25\"%0Ahelp: "), "{warning}");
    assert!(!stderr.contains("##["), "{stderr}");
}

#[test]
fn errors_and_stale_files_are_annotated() {
    let scratch = project("A 'a'\n");
    scratch.write("Bad", "A 'a'\nB 'é' -> hiden\n");
    run(&scratch, "Tokens -o token.rs", false);
    scratch.write("token.rs", scratch.read("token.rs").replacen('\n', "\n// edited\n", 1));
    for (arguments, start) in [
        ("Bad", "::error file=Bad,line=2,col=10,endColumn=14,title=lexgen::unknown action"),
        (
            "Tokens -o token.rs --check",
            "::error file=token.rs,line=2,title=lexgen::token.rs is out",
        ),
        ("Tokens -o no.rs --check", "::error file=no.rs,title=lexgen::no.rs is missing"),
    ] {
        let (.., stderr) = run(&scratch, arguments, true);
        assert!(matches!(annotations(&stderr)[..], [only] if only.starts_with(start)), "{stderr}");
    }
}

#[test]
fn explain_puts_each_rule_under_its_cause() {
    let tokens = "%skip / +/\nNAME /[a-z]+/\nNOTE '{' .. '}'\nAT '@' before 'x'\nBANG '!' first\n";
    assert!(printed(tokens, "explain Tokens").ends_with("The scanners take every rule.\n"));

    let slow = "TYPE /[A-Z]+/ if is_type\nRAW /(?<n>#+)'/ .. \"'{n}\"\nDOT '.' before '..'\n";
    let report = printed(&(tokens.to_owned() + slow), "explain Tokens");
    assert!(report.starts_with("8 kinds, 8 rules, 1 mode\n"), "{report}");
    for (rule, cause) in
        [("Tokens:6: TYPE", "hook"), ("Tokens:7: RAW", "capture"), ("Tokens:8: DOT", "`before`")]
    {
        let heading = report.lines().take_while(|line| !line.contains(rule)).last().unwrap();
        assert!(heading.contains(cause), "{rule}: {report}");
    }
}

#[test]
fn a_graph_has_compact_labels_that_stay_text() {
    let tokens = "NAME /[a-z_][a-z0-9]*/\nODD /[\"&\\\\\\]]/\nNOTE /#[^\\n]*/\n";
    let dot = printed(tokens, "graph Tokens");
    for label in ["NAME", "[_a-z]", "[0-9a-z]", r"[^\\n]", r#"[\"&amp;\\\\\\]]"#] {
        assert!(dot.contains(&format!("[label=\"{label}\"]")), "{label}: {dot}");
    }
    let mermaid = printed(tokens, "graph Tokens --format mermaid");
    assert!(mermaid.contains("-->|\"#91;#34;#38;#92;#92;#92;#93;#93;\"| n"), "{mermaid}");
}

#[test]
fn a_graph_that_mermaid_would_refuse_comes_with_a_warning() {
    let many_arrows = format!("A /{}/", "ab".repeat(300));
    let long_labels = format!("{} /a/", "A".repeat(50_000));
    for (tokens, format, is_refused) in [
        (many_arrows.as_str(), "mermaid", true),
        (&long_labels, "mermaid", true),
        (&many_arrows, "dot", false),
        ("A /ab/", "mermaid", false),
    ] {
        let arguments = format!("graph Tokens --format {format}");
        let (status, stdout, stderr) = run(&project(tokens), &arguments, false);
        assert!(status == 0 && stdout.contains("n0"), "{stderr}");
        assert_eq!(stderr.contains("use `--format dot`"), is_refused, "{stderr}");
    }
}

#[test]
fn a_graph_shows_one_mode_and_misspellings_get_suggestions() {
    let tokens = "OPEN '<' -> push tag\n%mode tag\nCLOSE '>' -> pop\n";
    let dot = printed(tokens, "graph Tokens --mode tag");
    assert!(dot.contains("CLOSE") && !dot.contains("OPEN"), "{dot}");
    for (arguments, meant) in [("graph Tokens --mode teg", "`tag`?"), ("grahp Tokens", "`graph`?")]
    {
        let (status, _, stderr) = run(&project(tokens), arguments, false);
        assert!(status == 2 && stderr.contains(meant), "{stderr}");
    }
}

#[test]
fn every_command_takes_the_special_constructs() {
    let lossy = include_str!("tokens-files/special-constructs.tokens");
    for tokens in [lossy, &lossy.replace("lossy", "bytes")] {
        assert!(printed(tokens, "explain Tokens").contains("RAW"));
        assert!(printed(tokens, "graph Tokens").contains("LPAR"));
        let scratch = project(tokens);
        scratch.write("input", b"let If(a)/b/ '''\xe9'''' <b></B> @@;a!!");
        let (status, stdout, stderr) = run(&scratch, "lex Tokens input", false);
        assert!(status == 0 && stdout.contains("REGEX") && stdout.contains("CLOSE"), "{stderr}");
        assert!(!stdout.contains("LPAR.head"), "{stdout}");
    }
}
