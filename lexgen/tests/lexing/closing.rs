//! Calls `close_block` on lexers for random rule sets.

use std::collections::{BTreeMap, BTreeSet};

use lexgen_runtime::Lexer;

use crate::in_memory::{Number, first_difference, plain, plan_unless_too_large};
use crate::random::Example;
use crate::reference::Reference;
use crate::support::seeds;
use crate::tally::Tally;

#[test]
fn random_rule_sets_whose_blocks_a_parser_closes_agree_with_the_reference() {
    let mut met = BTreeSet::new();
    for seed in seeds(4) {
        let Example { rules, inputs } = Example::with_layout(seed);
        let Some(plan) = plan_unless_too_large(&rules) else { continue };
        let mut reference = Reference::new(&rules);
        reference.closing_odds = Some(13);
        plan.with_tables(|tables| {
            for text in &inputs {
                let Some(expected) = reference.lex(text) else { continue };
                let mut lexer =
                    Lexer::<Number, _>::with_state(tables, text, Tally::default()).with_hidden();
                let (mut found, mut answers) = (Vec::new(), BTreeMap::new());
                while let Some(token) = lexer.next().filter(|_| found.len() <= expected.len()) {
                    found.push(plain(token));
                    if reference.closings.contains_key(&found.len()) {
                        answers.insert(found.len(), lexer.close_block());
                    }
                }
                let case =
                    format!("LEXGEN_SEED={seed} LEXGEN_ROUNDS=1\n\n{rules}\ninput: {text:?}");
                assert_eq!(first_difference(&expected, &found), None, "{case}");
                assert_eq!(answers, reference.closings, "{case}");
                met.extend(answers.into_values());
            }
        });
    }
    assert_eq!(met.len(), 2, "`close_block` always gave one answer");
}
