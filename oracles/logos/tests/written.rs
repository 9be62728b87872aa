//! Enums with what the random ones lack. The file imports itself.

// The payloads are only printed.
#![allow(dead_code)]

use logos::{Logos, Skip};
use logos_oracle::{Imported, Lex, lex};

#[derive(Logos, Debug)]
#[logos(skip r"[ \t]+", subpattern digit = "[0-9]", subpattern digits = "(?&digit)+")]
enum Script<'a> {
    #[regex("[a-zA-Z0-9]+", priority = 1)]
    Word(&'a str),
    #[regex("(?&digits)", |lex| lex.slice().parse().ok())]
    Int(u64),
    #[regex(r"(?<whole>(?&digits))\.(?P<part>(?&digits))?")]
    Float,
    #[token("true", |_| true)]
    #[token("false", |_| false)]
    Bool(bool),
    #[token("if", ignore(case))]
    If,
    #[token("ask", ignore(case))]
    Ask,
    #[token("never", priority = 0)]
    Never,
    #[regex("<.*?>")]
    Tag,
    #[regex("//[a-z ]*\n", logos::skip)]
    #[token("#", |_| Skip)]
    Comment,
    #[token("\u{feff}")]
    Bom,
    #[token("\\'\"\n")]
    #[token("[a-z]+")]
    Awkward,
    #[regex(
        r"(?x) @ [a-z]+  # a name, and/or
          ( - [0-9] )?   # a digit"
    )]
    Verbose,
    #[regex("\\\\\\\n|%(?x: a # one\n b)")]
    Continued,
    Unused,
}

#[derive(Logos, Debug)]
#[logos(utf8 = false, subpattern high = b"[\x80-\xbf]", subpattern letter = "[aé]")]
enum Packet {
    #[token(b"\x89PNG", ignore(case))]
    Magic,
    #[regex(b"\xfe(?&high)+")]
    High,
    #[regex(b"!(?&letter)")]
    Letter,
    #[regex(br"\w+")]
    Word,
    #[regex(b"'[^']*'")]
    Bytes,
    #[regex("<[^>]*>")]
    Text,
    #[token("€")]
    Euro,
}

#[derive(Logos, Debug)]
enum Literals {
    #[token(".")]
    Dot,
    #[token("...")]
    Dots,
    #[token("!=")]
    Differs,
}

fn check(name: &str, lex: Lex, pieces: &[u8]) {
    let pieces = Vec::from_iter(pieces.split(|&byte| byte == b'|'));
    let count = Imported::new(include_str!("written.rs"), &["--enum", name]).compare(lex, &pieces);
    assert!(count > 100, "only {count} inputs had no error");
}

#[test]
fn a_script_keeps_its_tokens() {
    let pieces = " | |a|1|.|true|false|iF|aSk|a\u{17f}\u{212a}|never|<|>|//|\n|#|\u{feff}|\
                  \\'\"\n|[a-z]+|@|-|\\\n|%ab";
    check("Script", lex!(Script), pieces.as_bytes());
}

#[test]
fn bytes_keep_their_tokens() {
    check("Packet", lex!(Packet), b"\x89pNg|\xfe|\x80|\xc3\xa9|\xe9|!|a|'|<|>|\xe2\x82\xac");
}

#[test]
fn literals_alone_give_a_lexer() {
    check("Literals", lex!(Literals), b".|!=");
}
