//! Output with values compiles cleanly, and a mistake in it leads back to the Tokens file.

use std::fmt::Write;

use lexgen::Builder;

use crate::check;
use crate::support::runtime::{RUNTIME, scratch_with_runtime};
use crate::support::{Scratch, generate};

const RULES: &str = "INT /[0-9]+/\nNAME /[a-z]+/\nPLUS '+'\n";

/// What may follow `RULES`. Each gives another shape of output.
const FILES: [&str; 10] = [
    "%value INT u8",
    "%value NAME &str",
    "%value NAME &'static str by |_| \"\"\n%value INT alloc::string::String",
    "%value NAME alloc::borrow::Cow<'_, str> by alloc::borrow::Cow::Borrowed\n\
     %value INT Option<&[u8]> by |text| Some(text.as_bytes())",
    "ERRORTOKEN\n%set all INT NAME PLUS ERRORTOKEN\n%value all usize by str::len",
    "%value INT u8\n%derive Copy Eq Hash not Display Debug",
    "%value INT u8\n%derive not Clone Debug PartialEq Display",
    "Value 'V'\nSome 'S'\nNone 'N'\nOk 'O'\nError 'E'\n%value Value u8\n%value Some &str",
    "%names keep\nValue 'V'\nSome 'S'\nError 'E'\nALL 'A'\nALL_MODES\nMode\nMessage\nEOF\nNOT\nNOT_\n\
     fn 'fn'\ngen 'gen'\nself 'self'\nSelf 'Self'\ntoken_text\n%set words fn ALL\n\
     %value words &str\n%value Error u8\nOPEN '<' -> push other\n%mode other\nCLOSE '>' -> pop",
    "%value INT u8\nRAW '`' -> scan raw\n%value RAW &str",
];

#[test]
fn every_shape_is_no_std_safe_and_tidy() {
    let scratch = scratch_with_runtime(&[]);
    let mut library = "//! Lexers.\n#![no_std]\n#![forbid(unsafe_code, dead_code)]\n".to_owned();
    let mut add = |name: String, builder: &mut Builder, visibility| {
        builder.rerun_if_changed(false).write(scratch.path(&format!("{name}.rs"))).unwrap();
        let import = "#[allow(unused_extern_crates)] extern crate alloc;";
        let body = format!("{import} include!(\"{name}.rs\");");
        writeln!(library, "/// A lexer.\n{visibility} mod {name} {{ {body} }}").unwrap();
    };
    for (number, lines) in FILES.into_iter().enumerate() {
        let mut builder = Builder::new(scratch.write("Tokens", [RULES, lines].concat()));
        add(format!("public{number}"), &mut builder, "pub");
        add(format!("private{number}"), builder.visibility("pub(self)"), "");
    }
    scratch.write("lib.rs", library);
    scratch.assert_tidy(RUNTIME, "public3.rs public8.rs");
}

#[test]
fn standalone_output_gives_values() {
    let scratch = Scratch::new();
    let lines =
        "RAW '`' -> scan raw\n%value INT u8\n%value NAME &str\n%value RAW usize by str::len";
    let mut builder = Builder::new(scratch.write("Tokens", [RULES, lines].concat()));
    builder.rerun_if_changed(false).standalone(true).visibility("pub(crate)");
    builder.write(scratch.path("token.rs")).unwrap();
    scratch.write("lib.rs", "//! A lexer.\n#![no_std]\nmod token;");
    scratch.assert_tidy("", "token.rs");
    let printed = scratch.run_program(
        r#"mod token;
        impl token::Hooks for () {
            fn raw(&mut self, scan: &mut token::Scan<'_>) { scan.bump(2) }
        }
        fn main() {
            for (value, _) in token::lex_with("a1+`??256", ()).spanned_values() {
                print!("{:?} ", value.map_err(|error| error.span()));
            }
        }"#,
    );
    assert_eq!(printed, r#"Ok(Name("a")) Ok(Int(1)) Ok(Plus) Ok(Raw(3)) Err(6..9) "#);
}

#[test]
fn rustc_shows_the_line_of_a_wrong_type_or_function() {
    let mistakes = [
        "Missing",
        "u8 by crate::missing",
        "u8 by str::len",
        "u8 by u8::count_ones",
        "u8 by |text| text.missing()",
        "Vec<u8>",
        "&'a str by |text| text",
        "crate::Bare by |_| crate::Bare",
    ];
    let scratch = scratch_with_runtime(&[]);
    let mut main = "pub struct Bare; fn main() {}\n".to_owned();
    for (number, mistake) in mistakes.into_iter().enumerate() {
        let tokens =
            scratch.write(&format!("Tokens{number}"), format!("{RULES}%value INT {mistake}"));
        scratch.write(&format!("lexer{number}.rs"), generate(&tokens));
        writeln!(main, "mod lexer{number};").unwrap();
    }
    scratch.write("main.rs", main);
    let errors = String::from_utf8(check(&scratch).output().unwrap().stderr).unwrap();
    for (number, mistake) in mistakes.into_iter().enumerate() {
        assert!(errors.contains(&format!("// Tokens{number}:4")), "{mistake}\n{errors}");
    }
}
