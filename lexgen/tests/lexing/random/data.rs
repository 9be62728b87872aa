//! Rule sets shaped like data formats and prose, which have shapes of token that code lacks.

use super::{ANY_ACTION, Draft, MOSTLY_YIELD, pick};
use crate::rules::Action::Yield;

pub fn add_rules(draft: &mut Draft) {
    let blanks = [r"[ \t\r\n]+", r"[ \t]+", r"\s+", " "];
    let words = [
        r"\p{L}[\p{L}\p{M}]*",
        r"[\p{L}_][\p{L}0-9]*",
        "[a-zа-я語]+",
        "true|null",
        r#"[^,"\r\n]+"#,
    ];
    let numbers = [
        r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?",
        r"-?(0|[1-9][0-9]*)(\.[0-9]+)?",
        r"(0|[1-9][0-9]*)(\.[0-9]*)?",
        r"[+-]?[0-9]+(\.[0-9]+)?",
        r"[0-9]+(\.[0-9]+)*",
        "-?[0-9]+",
        "0|[1-9][0-9]*|0[0-7]+|0x[0-9a-f]+",
    ];
    for (choices, actions) in [(&blanks[..], ANY_ACTION), (&numbers, &[Yield]), (&words, &[Yield])]
    {
        let (pattern, action) = (pick(&mut draft.rng, choices), pick(&mut draft.rng, actions));
        draft.add_pattern(pattern, action);
    }
    draft.add_some(2, &[r"\r?\n", r#""[^"\n]*""#, r"[,:\[\]]", r"\p{P}"], MOSTLY_YIELD);
    let rarer = [
        "-",
        r"\.",
        r"\.[0-9]+",
        r"[0-9]+\.[0-9]+",
        "0[0-7]+",
        "0x[0-9a-f]+",
        r"\$[a-z][a-z0-9]*",
        r"[@#]\p{L}+",
        "[0-9]+語",
        "да",
        "AA",
        "[a-z]+。",
        "'[^']'",
    ];
    draft.add_some(8, &rarer, MOSTLY_YIELD);
}
