//! Output that embeds the runtime, and the options that restyle the enum.

mod support;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use lexgen::Builder;
use support::Scratch;

/// Text with indentation, brackets, nested strings, comments and errors for both languages.
const SAMPLE: &str = "\u{feff}def f(x):  # é\n    y = f'{x!r:>{w}} a' + \"\"\"b\n\"\"\"\n    if (x,\n 1e3): \
    z = \"a${b + \"$c\"}\" / 2 /* d */ ==~ /e+/\n  bad ` 0x_\nreturn f'{open";

fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples").join(name)
}

fn standalone(tokens: impl AsRef<Path>) -> Builder {
    Builder::new(tokens).rerun_if_changed(false).standalone(true).clone()
}

/// One line for each token of `source`, in the test and in the program that it compiles.
macro_rules! listing {
    ($lex:path, $source:expr) => {
        String::from_iter($lex($source).with_hidden().map(|token| {
            let error = token.error().map(|error| error.to_string());
            format!("{:?} {:?} {} {error:?}\n", token.kind, token.span(), token.is_hidden())
        }))
    };
}

#[test]
fn yields_the_tokens_of_the_ordinary_lexer_with_no_dependency() {
    let scratch = Scratch::new();
    let source = SAMPLE.repeat(4) + include_str!("../../oracles/dump_python.py");
    scratch.write("source.txt", &source);
    for language in ["python", "groovy"] {
        let tokens = example(&format!("{language}/{language}.tokens"));
        standalone(tokens).write(scratch.path(&format!("{language}.rs"))).unwrap();
    }
    let this_file = include_str!("standalone.rs");
    let listing = &this_file[this_file.find("macro_rules!").unwrap()..];
    let listing = &listing[..listing.find("#[test]").unwrap()];
    let printed = scratch.run_program(&format!(
        r#"mod python; mod groovy {{ include!("groovy.rs"); }} {listing}
        fn main() {{
            let source = include_str!("source.txt");
            print!("{{}}{{}}", listing!(python::lex, source), listing!(groovy::lex, source));
        }}"#
    ));
    let expected = listing!(python_lexer::lex, &source) + &listing!(groovy_lexer::lex, &source);
    assert!(expected.contains("Indent") && expected.contains("Some("), "the sample has context");
    assert_eq!(Vec::from_iter(printed.lines()), Vec::from_iter(expected.lines()));
}

#[test]
fn is_no_std_safe_and_tidy_with_any_name_and_visibility() {
    let scratch = Scratch::new();
    standalone(example("tour/script.tokens")).write(scratch.path("script.rs")).unwrap();
    let mut hooked = standalone(example("tour/hooked.tokens"));
    hooked.enum_name("Kind").visibility("pub(crate)").write(scratch.path("hooked.rs")).unwrap();
    let mut library = "//! Lexers.\n#![no_std]\n#![forbid(unsafe_code)]\n".to_owned();
    writeln!(library, "/// A module.\npub mod script;\nmod hooked;").unwrap();
    writeln!(library, "include!(\"script.rs\");\nconst _: Option<hooked::Kind> = None;").unwrap();
    scratch.write("lib.rs", library);
    scratch.assert_tidy("", "script.rs hooked.rs");
    let hooked = scratch.read("hooked.rs");
    assert!(hooked.contains("\npub(crate) enum Kind {") && !hooked.contains("\npub "));
}

#[test]
fn holds_only_what_lex_needs() {
    let rust = standalone(example("calc/calc.tokens")).generate().unwrap();
    let (_, runtime) = rust.split_once("mod token_kind_runtime {").unwrap();
    for word in ["unsafe", "feature", "cfg(test)", "///", "//!", "crate::", "std::", "arch::"] {
        assert!(!runtime.contains(word), "{word}");
    }
    for name in ["lexgen_runtime", "Stream", "Relexer", "TokenBuffer", "LineIndex", "triples"] {
        assert!(!rust.contains(name), "{name}");
    }
}

#[test]
fn a_file_with_no_patterns_gains_nothing() {
    let tokens = support::sample("cpython-3.14");
    assert_eq!(standalone(&tokens).generate().unwrap(), support::generate(&tokens));
}

#[test]
fn values_that_would_not_compile_are_refused() {
    type Setter = for<'a> fn(&'a mut Builder, &str) -> &'a mut Builder;
    let cases: [(Setter, &[&str], &str); 7] = [
        (Builder::enum_name, &["", "kind", "My Kind", "Self", "MY_KIND", "K//"], "UpperCamelCase"),
        (Builder::enum_name, &["Token", "Lexer", "Reason", "S"], "another use for that name"),
        (Builder::visibility, &["private", "crate", "pub(all)", "pub struct"], "`pub(crate)`"),
        (Builder::derive, &["", "serde:Serialize", "A B", "A<u8>", "A)]"], "path of a derive"),
        (
            Builder::derive,
            &["Clone", "Debug", "core::fmt::Debug", "::std::cmp::Eq", "strum::Display"],
            "already",
        ),
        (|builder, value| builder.derive("a::B").derive(value), &["a::B", "::a::B"], "already"),
        (Builder::derive, &["Default", "core::default::Default"], "by hand"),
    ];
    for (set, values, help) in cases {
        for value in values {
            let mut builder = standalone(example("calc/calc.tokens"));
            let report = set(&mut builder, value).generate().unwrap_err().to_string();
            assert!(report.contains(&format!("`{value}`")) && report.contains(help), "{report}");
        }
    }
}
