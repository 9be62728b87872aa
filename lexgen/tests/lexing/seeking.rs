//! Starts lexers for random rule sets in the middle of their inputs.

use fastrand::Rng;
use lexgen_runtime::Lexer;

use crate::agreement::random_range;
use crate::in_memory::{Number, first_difference, plain, plan_unless_too_large};
use crate::random::Example;
use crate::reference::Reference;
use crate::support::seeds;
use crate::tally::Tally;

#[test]
fn a_lexer_that_starts_at_an_offset_agrees_with_the_reference() {
    let mut compared = 0;
    for seed in seeds(20) {
        let (Example { rules, inputs }, rng) =
            (Example::with_context(seed), &mut Rng::with_seed(seed));
        let Some(plan) = plan_unless_too_large(&rules) else { continue };
        let mut reference = Reference::new(&rules);
        plan.with_tables(|tables| {
            for text in &inputs {
                let any = random_range(text, rng).start;
                let line = text[..any].rfind('\n').map_or(0, |end| end + 1);
                let start = if rng.bool() { any } else { line };
                let Some(expected) = reference.lex_from(text, start) else { continue };
                let mut lexer =
                    Lexer::<Number, _>::with_state(tables, text, Tally::default()).with_hidden();
                lexer.seek(start).unwrap();
                let found = Vec::from_iter(lexer.take(expected.len() + 1).map(plain));
                let difference = first_difference(&expected, &found);
                assert_eq!(
                    difference, None,
                    "LEXGEN_SEED={seed} LEXGEN_ROUNDS=1\n\n{rules}\nfrom {start} in {text:?}"
                );
                compared += 1;
            }
        });
    }
    assert!(compared > 0, "every input was passed over");
}
