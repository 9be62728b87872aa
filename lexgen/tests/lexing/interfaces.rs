//! Runs the buffer, bytes, peeking, streams and re-lexing against the iterator, on random rule sets.

use std::path::Path;

use fastrand::Rng;
use lexgen::internals::Options;

use crate::agreement::{OnFailure, Subject};
use crate::in_memory::{Number, analyze};
use crate::random::Example;
use crate::support::seeds;
use crate::tally::Tally;

/// Texts are repeated up to this length, so that their tokens fill several chunks.
const EDITED_LENGTH: usize = 3000;

#[test]
fn interfaces_agree_on_random_rule_sets() {
    check(Example::new, 20);
}

#[test]
fn interfaces_agree_on_random_rule_sets_with_context() {
    check(Example::with_context, 60);
}

#[test]
fn interfaces_agree_on_random_rule_sets_for_data() {
    check(Example::data, 20);
}

fn check(example: fn(u64) -> Example, usual_rounds: u64) {
    let (mut rounds, mut checked, mut texts) = (0, 0, 0);
    for seed in seeds(usual_rounds) {
        rounds += 1;
        let Example { rules, inputs } = example(seed);
        let _case = OnFailure(format!("LEXGEN_SEED={seed} LEXGEN_ROUNDS=1\n\n{rules}"));
        let options = Options { max_states: 3000, ..Options::default() };
        // A few random rule sets are too large.
        let Ok(analysis) = analyze(Path::new("Tokens"), &rules.to_string(), &options) else {
            continue;
        };
        let (plan, rng) = (analysis.plan.unwrap(), &mut Rng::with_seed(seed));
        let short = inputs.iter().filter(|text| text.len() < EDITED_LENGTH);
        let edited: String =
            short.flat_map(|text| text.chars()).cycle().take(EDITED_LENGTH).collect();
        plan.with_tables(|tables| {
            for subject in Subject::both(tables) {
                inputs.iter().for_each(|text| subject.check_reading::<Number, Tally>(text, rng));
                if plan.options.hooks.is_empty() {
                    subject.check_editing::<Number>(&edited, 15, rng);
                }
            }
        });
        checked += 1;
        texts += inputs.len();
    }
    println!("checked {texts} inputs to {checked} of {rounds} rule sets");
    assert!(checked * 10 >= rounds * 8, "too many rule sets were passed over");
}
