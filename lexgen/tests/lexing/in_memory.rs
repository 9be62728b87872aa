//! Runs random rule sets on the engine, with tables built in memory.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{env, io};

use lexgen::input::Root;
use lexgen::plan::Plan;
use lexgen_runtime::{Kind, Level, Lexer};

use crate::random::Example;
use crate::reference::{Reference, Token, yielded};
use crate::rules::RuleSet;
use crate::shrink::shrink;

const USUAL_ROUNDS: u64 = 100;
const EDGES: usize = 4;

#[derive(Clone, Copy)]
struct Number(u16);

impl Kind for Number {
    fn from_number(number: u16) -> Option<Self> {
        (number < 30_000).then_some(Self(number))
    }
}

/// The product and the reference, on the same rules.
struct Pair<'r> {
    plan: Plan,
    reference: Reference<'r>,
}

impl<'r> Pair<'r> {
    /// `None` if the automaton is too large, which a few random rule sets are.
    fn new(rules: &'r RuleSet) -> Option<Self> {
        let root = Root { path: "Tokens".into(), bytes: rules.to_string().into_bytes() };
        let mut read = |_: &_| Err(io::ErrorKind::NotFound.into());
        let options = lexgen::Options { max_states: 3000, ..Default::default() };
        match lexgen::analyze(&root, &mut read, &options) {
            Ok(analysis) => {
                Some(Self { plan: analysis.plan.unwrap(), reference: Reference::new(rules) })
            }
            Err(error) if error.to_string().contains("passes its limit") => None,
            Err(error) => panic!("{error}\n\n{rules}"),
        }
    }

    fn lex(&self, text: &str, level: Level, with_hidden: bool) -> Vec<Token> {
        self.plan.with_tables(|tables| {
            let lexer = Lexer::<Number>::new(tables, text).with_level(level);
            let lexer = if with_hidden { lexer.with_hidden() } else { lexer };
            // The limit turns an endless run of tokens into a difference.
            let tokens = lexer.take(text.len() + 1).map(|token| Token {
                kind: token.kind.0.into(),
                span: token.span(),
                is_hidden: token.is_hidden(),
            });
            tokens.collect()
        })
    }

    /// The first way in which the product departs from `all`, the reference's tokens.
    fn difference(&self, text: &str, all: &[Token]) -> Option<String> {
        [false, true].into_iter().find_map(|with_hidden| {
            let expected = yielded(all, with_hidden);
            Level::available().find_map(|level| {
                let fault = catch_unwind(AssertUnwindSafe(|| self.lex(text, level, with_hidden)))
                    .map_or(Some("a panic".into()), |found| {
                    first_difference(&expected, &found)
                })?;
                Some(format!("level {}, with_hidden {with_hidden}: {fault}", level.name()))
            })
        })
    }

    fn fault(&mut self, text: &str) -> Option<String> {
        let all = self.reference.lex(text)?;
        self.difference(text, &all)
    }

    fn shrink_input(&mut self, text: &str) -> String {
        let fails = |text: &[char]| self.fault(&String::from_iter(text)).is_some();
        String::from_iter(shrink(text.chars().collect(), fails))
    }
}

fn first_difference(expected: &[Token], found: &[Token]) -> Option<String> {
    let same = expected.iter().zip(found).take_while(|(a, b)| a == b).count();
    let (expected, found) = (expected.get(same), found.get(same));
    (expected != found).then(|| format!("expected {expected:?}, found {found:?}"))
}

/// Shrinks the input, then the rules, then the input again.
fn report(seed: u64, rules: &RuleSet, text: &str) -> String {
    let text = Pair::new(rules).unwrap().shrink_input(text);
    let fewer = shrink(rules.rules.clone(), |fewer| {
        let rules = RuleSet { rules: fewer.to_vec(), ..*rules };
        rules.has_pattern() && Pair::new(&rules).and_then(|mut pair| pair.fault(&text)).is_some()
    });
    let rules = RuleSet { rules: fewer, ..*rules };
    let mut pair = Pair::new(&rules).unwrap();
    let text = pair.shrink_input(&text);
    let fault = pair.fault(&text).unwrap();
    format!("LEXGEN_SEED={seed} LEXGEN_ROUNDS=1\n\n{rules}\ninput: {text:?}\n{fault}")
}

/// The things that a run must meet, or else the generators have stopped doing their job.
fn edges(plan: &Plan, tokens: &[Token]) -> [(&'static str, bool); EDGES] {
    [
        (
            "a hash that folds case",
            plan.fast_paths.iter().any(|path| path.list.with_listing(|listing| listing.folds_case)),
        ),
        ("a hidden token", tokens.iter().any(|token| token.is_hidden)),
        ("a token of over 65,535 bytes", tokens.iter().any(|token| token.span.len() > 65_535)),
        ("thousands of tokens", tokens.len() > 2000),
    ]
}

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().expect(name))
}

#[test]
fn random_rule_sets_agree_with_the_reference() {
    let (first, rounds) = (setting("LEXGEN_SEED", 0), setting("LEXGEN_ROUNDS", USUAL_ROUNDS));
    let (mut offered, mut compared, mut met) = (0, 0, BTreeSet::new());
    for seed in first..first + rounds {
        let Example { rules, inputs } = Example::new(seed);
        offered += inputs.len();
        let pair = catch_unwind(|| Pair::new(&rules));
        let Some(mut pair) = pair.unwrap_or_else(|_| panic!("LEXGEN_SEED={seed}\n\n{rules}"))
        else {
            continue;
        };
        for text in &inputs {
            let Some(tokens) = pair.reference.lex(text) else { continue };
            assert!(pair.difference(text, &tokens).is_none(), "{}", report(seed, &rules, text));
            compared += 1;
            met.extend(edges(&pair.plan, &tokens).iter().filter(|it| it.1).map(|it| it.0));
        }
    }
    println!("compared {compared} of {offered} inputs");
    if rounds >= USUAL_ROUNDS {
        assert!(compared * 10 >= offered * 9, "too many inputs were passed over");
        assert_eq!(met.len(), EDGES, "met only {met:?}");
    }
}
