//! Runs random rule sets with `%input` on bytes that are not UTF-8.

use fastrand::Rng;
use lexgen_runtime::{Level, Lexer};

use crate::agreement::{OnFailure, Subject};
use crate::in_memory::{Number, first_difference, plain, plan_unless_too_large};
use crate::random::{Example, encode};
use crate::reference::Reference;
use crate::shrink::shrink;
use crate::support::seeds;
use crate::tally::Tally;

#[test]
fn random_rule_sets_with_an_encoding_agree_with_the_reference() {
    let mut taken = 0;
    for seed in seeds(12) {
        let (Example { rules, inputs }, rng) =
            (Example::with_encoding(seed), &mut Rng::with_seed(seed));
        let _case = OnFailure(format!("LEXGEN_SEED={seed} LEXGEN_ROUNDS=1\n\n{rules}"));
        let Some(plan) = plan_unless_too_large(&rules) else { continue };
        let mut reference = Reference::new(&rules);
        plan.with_tables(|tables| {
            let mut fault = |bytes: &[u8], rng: &mut Rng| {
                let expected = reference.lex_bytes(bytes)?;
                let is_broken = |span| std::str::from_utf8(&bytes[span]).is_err();
                taken +=
                    expected.iter().filter(|it| !it.is_error && is_broken(it.span.clone())).count();
                let whole = Level::available().find_map(|level| {
                    let lexer = Lexer::<Number, _>::over_bytes(tables, bytes, Tally::default());
                    let tokens = lexer.with_hidden().with_level(level).take(expected.len() + 1);
                    first_difference(&expected, &Vec::from_iter(tokens.map(plain)))
                });
                whole.or_else(|| {
                    let cut =
                        Subject { tables, with_hidden: true }.stream::<Number, Tally>(bytes, rng);
                    let cut = Vec::from_iter(cut.into_iter().map(plain));
                    Some(format!("stream: {}", first_difference(&expected, &cut)?))
                })
            };
            for text in &inputs {
                let bytes = encode(text, rules.layout.encoding, rng);
                let cuts = rng.fork();
                let mut fault = |bytes: &[u8]| fault(bytes, &mut cuts.clone());
                if fault(&bytes).is_some() {
                    let bytes = shrink(bytes, |bytes| fault(bytes).is_some());
                    panic!("input: {}\n{}", bytes.escape_ascii(), fault(&bytes).unwrap());
                }
            }
        });
    }
    assert!(taken > 0, "no rule took a byte that is not UTF-8");
}
