//! Arbitrary small regexes over a few characters, so that they overlap a great deal.

use fastrand::Rng;

use super::{AWKWARD, Draft, MOSTLY_YIELD, one_in, pick, quote, word};
use crate::rules::Spelling;

pub fn add_rules(draft: &mut Draft) {
    let alphabet =
        word(&mut draft.rng, "ab1 \"=é語🦀", 2..=4) + &word(&mut draft.rng, AWKWARD, 0..=2);
    for _ in 0..draft.rng.usize(1..=7) {
        let rng = &mut draft.rng;
        let spelling = if one_in(rng, 4) {
            Spelling::Literal { text: word(rng, &alphabet, 1..=4), any_case: one_in(rng, 4) }
        } else {
            let depth = rng.usize(1..=4);
            Spelling::Pattern(regex(rng, &alphabet, depth))
        };
        let action = pick(rng, MOSTLY_YIELD);
        draft.add(spelling, action);
    }
}

pub fn regex(rng: &mut Rng, alphabet: &str, depth: usize) -> String {
    if depth == 0 {
        return atom(rng, alphabet);
    }
    let part = |rng: &mut Rng| regex(rng, alphabet, depth - 1);
    match rng.usize(..20) {
        0..7 => part(rng) + &part(rng),
        7..10 => format!("(?:{}|{})", part(rng), part(rng)),
        10..16 => format!("(?:{}){}", part(rng), quantifier(rng)),
        16 => format!("(?i:{})", part(rng)),
        17 if rng.bool() => format!("({}|)", part(rng)),
        17 => format!("(|{})", part(rng)),
        _ => atom(rng, alphabet),
    }
}

fn quantifier(rng: &mut Rng) -> &'static str {
    if one_in(rng, 6) {
        pick(rng, &["*?", "+?", "??", "{1,3}?", "{2,}?"])
    } else {
        pick(rng, &["*", "*", "+", "+", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}"])
    }
}

fn atom(rng: &mut Rng, alphabet: &str) -> String {
    match rng.usize(..12) {
        0..6 => quote(&word(rng, alphabet, 1..=1)),
        6..9 => format!("[{}]", quote(&word(rng, alphabet, 2..=4))),
        9..11 => format!("[^{}]", quote(&word(rng, alphabet, 1..=3))),
        _ => pick(rng, &[".", "(?s:.)", "[a-z]", "[0-9]", r"\s", r"[^\x00-\x7f]"]).to_owned(),
    }
}
