//! Runs the buffer, bytes, a parser's moves, streams and re-lexing against the iterator, on random
//! rule sets.

use fastrand::Rng;
use lexgen::internals::plan::Plan;

use crate::agreement::{OnFailure, Parser, Subject};
use crate::in_memory::{Number, plan_unless_too_large};
use crate::random::Example;
use crate::reached::{DIRECT, MATCHER_ALONE, Reached};
use crate::support::seeds;
use crate::tally::Tally;

/// Enough for tokens to fill several of the relexer's chunks.
const EDITED_LENGTH: usize = 3000;

#[test]
fn interfaces_agree_on_random_rule_sets() {
    check(Example::new, 10, &[MATCHER_ALONE]);
}

#[test]
fn interfaces_agree_on_random_rule_sets_with_context() {
    check(Example::with_context, 24, &[DIRECT]);
}

#[test]
fn interfaces_agree_on_random_rule_sets_with_conditions() {
    check(Example::with_conditions, 12, &[]);
}

#[test]
fn interfaces_agree_on_random_rule_sets_with_joins() {
    check(Example::with_joins, 6, &[DIRECT]);
}

#[test]
fn interfaces_agree_on_random_rule_sets_for_data() {
    check(Example::data, 10, &[MATCHER_ALONE]);
}

#[test]
fn interfaces_agree_on_random_rule_sets_with_layout() {
    check(Example::with_layout, 12, &[DIRECT, MATCHER_ALONE]);
}

#[test]
fn interfaces_agree_on_random_rule_sets_with_everything() {
    check(Example::with_everything, 10, &[DIRECT]);
}

fn check(example: fn(u64) -> Example, usual_rounds: u64, excused: &[&str]) {
    let (mut rounds, mut checked, mut reached) = (0, 0, Reached::default());
    for seed in seeds(usual_rounds) {
        rounds += 1;
        let (example, rng) = (example(seed), &mut Rng::with_seed(seed));
        let _case = OnFailure(format!("LEXGEN_SEED={seed} LEXGEN_ROUNDS=1\n\n{}", example.rules));
        let Some(plan) = plan_unless_too_large(&example.rules) else { continue };
        let (long, edited) = (example.several_blocks(rng), example.medley(EDITED_LENGTH, rng));
        plan.with_tables(|tables| {
            for text in example.inputs.iter().chain([&long]) {
                let subject = Subject { tables, with_hidden: rng.bool() };
                let (level, work) = subject.check_reading::<Number, Tally>(text, rng);
                reached.note(level, work);
            }
            if plan.options.hooks.is_empty() {
                let subject = Subject { tables, with_hidden: rng.bool() };
                subject.check_editing::<Number>(&edited, 15, rng);
            }
        });
        checked += 1;
    }
    println!("checked {checked} of {rounds} rule sets");
    if rounds >= usual_rounds {
        assert!(checked * 10 >= rounds * 8, "too many rule sets were passed over");
        reached.assert_all_but(excused);
    }
}

/// A lexer that is dropped leaves its lanes and its batch to the thread's next, of any language.
#[test]
fn two_random_rule_sets_take_turns_on_one_thread() {
    let (mut rounds, mut checked) = (0, 0);
    for seed in seeds(10) {
        rounds += 1;
        let rng = &mut Rng::with_seed(seed);
        let kinds = [Example::new, Example::data, Example::with_conditions, Example::with_context];
        let examples = [(); 2].map(|()| rng.choice(kinds).unwrap()(rng.u64(..)));
        let [first, second] = examples.each_ref().map(|example| &example.rules);
        let _case = OnFailure(format!("LEXGEN_SEED={seed} LEXGEN_ROUNDS=1\n\n{first}\n{second}"));
        if let [Some(first), Some(second)] = [first, second].map(plan_unless_too_large) {
            // A short text leaves some lanes as the other language had them.
            let texts =
                [examples[0].several_blocks(rng), examples[1].medley(rng.usize(520..1000), rng)];
            take_turns([&first, &second], &texts, rng);
            checked += 1;
        }
    }
    println!("checked {checked} of {rounds} pairs of rule sets");
    assert!(rounds < 10 || checked * 2 >= rounds, "too many pairs were passed over");
}

fn take_turns(plans: [&Plan; 2], texts: &[String; 2], rng: &mut Rng) {
    plans[0].with_tables(|first| {
        plans[1].with_tables(|second| {
            let mut parsers = [(first, &texts[0]), (second, &texts[1])].map(|(tables, text)| {
                Parser::<Number, Tally>::new(Subject { tables, with_hidden: rng.bool() }, text, rng)
            });
            for _ in 0..200 {
                if rng.u8(..8) == 0 {
                    parsers[rng.usize(..2)].restart(rng);
                }
                parsers[rng.usize(..2)].make_move(rng);
            }
        });
    });
}
