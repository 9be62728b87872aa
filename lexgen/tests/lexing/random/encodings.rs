//! Rule sets with `%input`, and bytes for them.

use fastrand::Rng;

use super::{ANY_ACTION, Draft, pick};
use crate::rules::{Condition, Encoding, Rule, RuleSet, Spelling};

/// Gives the file an `%input` line, and drops what that rules out.
pub fn adopt(draft: &mut Draft, encoding: Encoding) {
    draft.layout.encoding = encoding;
    // Hooks count bytes, which the reference has decoded.
    for Rule { context, .. } in &mut draft.rules {
        context.scans = false;
        context.calls &= encoding == Encoding::Lossy;
        context.conditions.retain(|(_, it)| !matches!(it, Condition::Hook));
    }
    if encoding == Encoding::Bytes {
        draft.rules.retain(is_of_bytes);
    }
    let others = [r"[\x80-\xff]+", r"\xff\xfe?", r"[^\x00-\x7f]a", r"[\x{fffd}\xe9]{2}"];
    draft.add_some(3, &others, ANY_ACTION);
}

fn is_of_bytes(rule: &Rule) -> bool {
    let printed = RuleSet { rules: vec![rule.clone()], ..RuleSet::default() }.to_string();
    let is_compared =
        rule.context.closer.is_some() || matches!(rule.spelling, Spelling::Template(..));
    let last = if is_compared { '\x7f' } else { '\u{ff}' };
    printed.chars().all(|c| c <= last) && !printed.contains("feff")
}

/// `text` in Latin-1 or UTF-8, with bytes dropped and added.
pub fn encode(text: &str, encoding: Encoding, rng: &mut Rng) -> Vec<u8> {
    let flaws: [&[u8]; 8] = [
        b"\xff",
        b"\x80",
        b"\xc3",
        b"\xe2\x80",
        b"\xf0\x9f\xa6",
        b"\xed\xa0\x80",
        b"\xc0\xaf",
        b"",
    ];
    let (mut bytes, odds) = (Vec::new(), pick(rng, &[4, 30, 500]));
    for character in text.chars() {
        match u8::try_from(character) {
            Ok(byte) if encoding == Encoding::Bytes => bytes.push(byte),
            _ => bytes.extend(character.to_string().bytes()),
        }
        if rng.usize(..odds) == 0 {
            bytes.truncate(bytes.len() - rng.usize(..2));
            bytes.extend(pick(rng, &flaws));
        }
    }
    bytes
}
