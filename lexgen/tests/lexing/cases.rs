//! Reads `longest-match.json`: small rule sets on which lexer generators have gone wrong.

use serde_json::Value;

use crate::random::Example;
use crate::reference::Reference;
use crate::rules::{Action, Rule, RuleSet, Spelling};

fn cases() -> Vec<Value> {
    let cases: Vec<Value> = serde_json::from_str(include_str!("longest-match.json")).unwrap();
    assert!(!cases.is_empty());
    cases
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn rules(case: &Value) -> RuleSet {
    let rule = |rule: &Value| {
        let spelling = match rule["literal"].as_str() {
            Some(literal) => Spelling::exact(literal),
            None => Spelling::Pattern(text(&rule["regex"]).to_owned()),
        };
        let action = if rule["skip"] == true { Action::Skip } else { Action::Yield };
        Rule::new(Some(text(&rule["name"]).to_owned()), spelling, action)
    };
    let rules = case["rules"].as_array().unwrap().iter().map(rule).collect();
    RuleSet { rules, ..RuleSet::default() }
}

/// Each case alone, and then inside a long input at every offset of a window.
pub fn examples() -> Vec<Example> {
    let example = |case: &Value| {
        let input = text(&case["input"]);
        let padding = format!("{input} ").repeat(80 / input.len() + 1);
        let inside = (0..=64).map(|gap| format!("{padding}{:gap$}{input} {padding}{input}", ""));
        Example {
            rules: rules(case),
            inputs: [input.to_owned()].into_iter().chain(inside).collect(),
        }
    };
    cases().iter().map(example).collect()
}

/// Generated code is compared with the reference, so this ties it to each case's `expect`.
#[test]
fn the_reference_gives_the_expected_tokens() {
    for case in cases() {
        let (rules, input) = (rules(&case), text(&case["input"]));
        let (kinds, tokens) = (rules.kinds(), Reference::new(&rules).lex(input).unwrap());
        let found = tokens.into_iter().map(|token| vec![kinds[token.kind], &input[token.span]]);
        assert_eq!(Value::from_iter(found), case["expect"], "{}", case["id"]);
    }
}
