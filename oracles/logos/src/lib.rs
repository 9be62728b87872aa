//! Runs `lexgen import` and `lexgen lex`, and compares their tokens with those of logos.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{env, fs};

use fastrand::Rng;
use tempfile::TempDir;

pub type Token = (String, Range<usize>);

/// Gives the tokens that logos finds, unless it finds an error.
pub type Lex = fn(&[u8]) -> Option<Vec<Token>>;

/// The [`Lex`] of an enum.
#[macro_export]
macro_rules! lex {
    ($name:ty) => {
        |input| {
            let source = $crate::Source::new(input)?;
            let name = |token| format!("{token:?}").split('(').next().map(str::to_owned);
            let tokens = <$name as logos::Logos>::lexer(source).spanned();
            tokens.map(|(token, span)| Some((name(token.ok()?)?, span))).collect()
        }
    };
}

/// What an enum can lex.
pub trait Source {
    fn new(input: &[u8]) -> Option<&Self>;
}

impl Source for str {
    fn new(input: &[u8]) -> Option<&Self> {
        str::from_utf8(input).ok()
    }
}

impl Source for [u8] {
    fn new(input: &[u8]) -> Option<&Self> {
        Some(input)
    }
}

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The command, as the main workspace builds it.
static LEXGEN: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--quiet", "--package", "lexgen", "--bin", "lexgen"]);
    assert!(build.current_dir(repository("")).status().unwrap().success());
    let target = env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    repository("").join(target).join("debug/lexgen")
});

/// A folder that holds an imported enum, as `Tokens`.
pub struct Imported(TempDir);

impl Imported {
    /// Imports the enum in `rust` that `options` choose. That must give status 0.
    pub fn new(rust: &str, options: &[&str]) -> Self {
        let this = Self(tempfile::tempdir().unwrap());
        fs::write(this.0.path().join("enum.rs"), rust).unwrap();
        let output = this.run(&[&["import", "enum.rs", "-o", "Tokens"], options].concat());
        assert!(output.status.success(), "{rust}\n{}", String::from_utf8_lossy(&output.stderr));
        this
    }

    fn run(&self, arguments: &[&str]) -> Output {
        Command::new(&*LEXGEN).current_dir(self.0.path()).args(arguments).output().unwrap()
    }

    /// The visible tokens of each input, by the Tokens file at `rules`.
    pub fn lex(&self, rules: &str, inputs: &[Vec<u8>]) -> Vec<Vec<Token>> {
        let names = Vec::from_iter((0..inputs.len()).map(|index| index.to_string()));
        for (name, input) in names.iter().zip(inputs) {
            fs::write(self.0.path().join(name), input).unwrap();
        }
        let arguments = ["lex", "--format", "tsv", rules].into_iter();
        let output = self.run(&Vec::from_iter(arguments.chain(names.iter().map(String::as_str))));
        let mut files = Vec::<Vec<Token>>::new();
        for line in String::from_utf8(output.stdout).unwrap().lines() {
            match line.split('\t').collect::<Vec<_>>()[..] {
                [_] => files.push(Vec::new()),
                [kind, start, end] => {
                    let span = start.parse().unwrap()..end.parse().unwrap();
                    files.last_mut().unwrap().push((kind.to_owned(), span));
                }
                _ => {}
            }
        }
        assert_eq!(files.len(), inputs.len(), "{}", String::from_utf8_lossy(&output.stderr));
        files
    }

    /// Compares the tokens of up to 200 texts made of `pieces`, and tells how many there were.
    pub fn compare(&self, lex: Lex, pieces: &[&[u8]]) -> usize {
        let mut rng = Rng::with_seed(0);
        let mut inputs = Vec::from_iter((0..200).map(|_| grow(&mut rng, lex, pieces)));
        inputs.sort();
        inputs.dedup();
        let rules = fs::read_to_string(self.0.path().join("Tokens")).unwrap();
        for (input, tokens) in inputs.iter().zip(self.lex("Tokens", &inputs)) {
            assert_eq!(Some(tokens), lex(input), "on \"{}\", by\n{rules}", input.escape_ascii());
        }
        inputs.len()
    }
}

/// A random text that logos lexes without error.
fn grow(rng: &mut Rng, lex: Lex, pieces: &[&[u8]]) -> Vec<u8> {
    let mut text = Vec::new();
    for _ in 0..30 {
        let mut longer = text.clone();
        (0..rng.u8(1..5)).for_each(|_| longer.extend(*rng.choice(pieces).unwrap()));
        if lex(&longer).is_some() {
            text = longer;
        }
    }
    text
}
