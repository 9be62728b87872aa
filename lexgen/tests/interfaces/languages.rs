//! Every interface yields the same tokens, on the Python and Groovy lexers.

use fastrand::Rng;
use lexgen_runtime::{Language, Lexer};

use crate::agreement::{Checked, OnFailure, Subject};
use crate::command::{example, lexgen};
use crate::snippets::{GROOVY, PYTHON, random_text};
use crate::support::{Scratch, seeds};

#[test]
fn python_interfaces_agree() {
    check("python", PYTHON, python_lexer::TokenKind::name);
}

#[test]
fn groovy_interfaces_agree() {
    check("groovy", GROOVY, groovy_lexer::TokenKind::name);
}

fn check<K: Language + Checked<()>>(
    language: &str,
    snippets: &[&str],
    name: fn(K) -> &'static str,
) {
    let scratch = Scratch::new();
    let mut command = lexgen(&scratch, "lex --format tsv");
    command.arg(example(language));
    let mut expected = Vec::new();
    for seed in seeds(40) {
        let _case = OnFailure(format!("LEXGEN_SEED={seed} LEXGEN_ROUNDS=1"));
        let rng = &mut Rng::with_seed(seed);
        let text = random_text(snippets, rng);
        for with_hidden in [false, true] {
            let subject = Subject { tables: K::tables(), with_hidden };
            subject.check_reading::<K, ()>(&text, rng);
            subject.check_editing::<K>(&text, 12, rng);
        }
        scratch.write(&seed.to_string(), &text);
        command.arg(seed.to_string());
        expected.push(format!("# {seed}"));
        expected.extend(Lexer::<K>::new(K::tables(), &text).with_hidden().map(|token| {
            let (span, tail) = (token.span(), if token.is_hidden() { "\thidden" } else { "" });
            format!("{}\t{}\t{}{tail}", name(token.kind), span.start, span.end)
        }));
    }
    let printed = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert_eq!(printed.lines().zip(&expected).find(|(found, expected)| found != expected), None);
    assert_eq!(printed.lines().count(), expected.len());
}
