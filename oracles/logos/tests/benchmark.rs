//! The benchmark's enums, imported, against the Tokens files that they were written from. The
//! benchmark checks those against logos.

use std::fs;

use fastrand::Rng;
use logos_oracle::{Imported, Token, repository};

#[test]
fn the_enums_of_the_benchmark_come_back_as_they_were() {
    let paths = fs::read_dir(repository("benches/rules")).unwrap().map(|it| it.unwrap().path());
    let paths = Vec::from_iter(paths.filter(|it| it.extension().is_some_and(|it| it == "tokens")));
    assert!(!paths.is_empty());
    for path in paths {
        let module = repository("benches/logos/generated").join(path.file_name().unwrap());
        let rust = fs::read_to_string(module.with_extension("rs"))
            .expect("`cargo run --manifest-path benches/write-rivals/Cargo.toml` writes the enums");
        let imported = Imported::new(&rust, &[]);
        let inputs = inputs(&fs::read_to_string(&path).unwrap());
        let [new, old] = ["Tokens", path.to_str().unwrap()].map(|it| imported.lex(it, &inputs));
        for (new, old) in new.into_iter().zip(old) {
            assert_eq!(respelled(new), respelled(old), "by {}", path.display());
        }
    }
}

/// Texts made of single characters, and of the words and literals of `rules`.
fn inputs(rules: &str) -> Vec<Vec<u8>> {
    let words = Vec::from_iter(rules.split([' ', '\'', '\n']).filter(|it| !it.is_empty()));
    let mut rng = Rng::with_seed(0);
    let mut piece = || match rng.u8(..4) {
        0 => rng.char(' '..='~').to_string(),
        1 => rng.choice([" ", "\n", "\t", "\r\n", "0", "1", "é", "\"", "'"]).unwrap().to_owned(),
        _ => (*rng.choice(&words).unwrap()).to_owned(),
    };
    (0..50).map(|_| String::from_iter((0..100).map(|_| piece())).into_bytes()).collect()
}

/// The enum has `EndIf` where the Tokens file has `END_IF`.
fn respelled(tokens: Vec<Token>) -> Vec<Token> {
    tokens.into_iter().map(|(kind, span)| (kind.replace('_', "").to_lowercase(), span)).collect()
}
