//! A line added to the root `Tokens` file is all that a new operator needs.

use std::fs;
use std::path::Path;

use lexgen::internals::input::Root;
use lexgen_runtime::{Kind, Lexer};
use python_lexer::{N_TOKENS, TokenKind, lex};

/// A kind of the changed lexer, which has no enum.
#[derive(Clone, Copy)]
struct KindNumber(u16);

impl lexgen_runtime::Dispatch<()> for KindNumber {}

impl Kind for KindNumber {
    type Message = ();

    fn from_number(number: u16) -> Option<Self> {
        Some(Self(number))
    }
}

#[test]
fn a_token_added_to_the_root_file_is_lexed() {
    let source = "a |> f'{b |> c}'";
    assert_eq!(lex(source).filter(|token| token.kind == TokenKind::Vbar).count(), 2);

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("python.tokens");
    let root = Root { bytes: fs::read(&path).unwrap(), path };
    let mut read = |path: &Path| {
        let added: &[u8] = if path.ends_with("Tokens") { b"\nPIPELINE '|>'\n" } else { b"" };
        Ok([&fs::read(path)?, added].concat())
    };
    let plan =
        lexgen::internals::analyze(&root, &mut read, &Default::default()).unwrap().plan.unwrap();
    let pipelines: Vec<_> = plan.with_tables(|tables| {
        Lexer::<KindNumber>::new(tables, source)
            .filter(|token| usize::from(token.kind.0) == N_TOKENS)
            .map(|token| token.span())
            .collect()
    });
    assert_eq!(pipelines, [2..4, 10..12]);
}
