//! Rule sets shaped like programming languages, which are what the fast path answers for.

use super::{ANY_ACTION, Draft, MOSTLY_YIELD, one_in, pick, quote, word};
use crate::rules::Action::{Hide, Skip, Yield};
use crate::rules::Spelling;

pub fn add_rules(draft: &mut Draft) {
    for add in [blanks, names, keywords, numbers, operators, strings, comments] {
        if !one_in(&mut draft.rng, 12) {
            add(draft);
        }
    }
}

fn blanks(draft: &mut Draft) {
    let blanks = [
        r"[ \t\r\n]+",
        r"[ \t]+",
        " +",
        " ",
        r"[ \n]",
        r"\s+",
        r"[\x00- \x7f]+",
        r"[ \xa0]+",
        r"( |\\\n)+",
        " {1,3}",
    ];
    let (blank, action) = (pick(&mut draft.rng, &blanks), pick(&mut draft.rng, ANY_ACTION));
    draft.add_pattern(blank, action);
    let neighbours = [r"\r?\n", r"\n[ \t]*", r"\n+", r"\t+", r"\\\n", " +;", " *é", r" +\n", "  a"];
    draft.add_some(8, &neighbours, ANY_ACTION);
}

fn names(draft: &mut Draft) {
    let names = [
        "[a-zA-Z_][a-zA-Z0-9_]*",
        "[a-zA-Z_][a-zA-Z0-9_]*",
        r"[_\p{XID_Start}]\p{XID_Continue}*",
        "[a-z]+",
        "[a-zA-Z0-9_]+",
        "[a-zA-Z][a-zA-Z0-9-]*[?!]?",
        "[a-zA-Z_$][a-zA-Z0-9_$']*",
        r"[a-zA-Z_@`\x7f][a-zA-Z0-9_@`\[{\x00\x10\x7f]*",
        r"[a-zA-Z\p{Greek}é][a-zA-Z0-9\p{Greek}é]*",
        r"[a-z]+(\.[a-z]+)*",
        "[a-zA-Z]{1,9}",
        r#"[^\x00- ()"';]+"#,
    ];
    let name = pick(&mut draft.rng, &names);
    let others =
        ["[A-Z][a-zA-Z0-9_]*", "[A-Z_]+", "[a-z]+:", "@[a-z]+", r"\$[a-z0-9]*", "[a-z]+_t"];
    draft.add_some(10, &others, MOSTLY_YIELD);
    draft.add_pattern(name, Yield);
}

fn keywords(draft: &mut Draft) {
    let rng = &mut draft.rng;
    let alphabets =
        ["abe", "abcdefiknrstxz", "abcdefiknrstxz", "abkAB_01", "aks_@`0\x7f\0", "abé-"];
    let alphabet = pick(rng, &alphabets);
    let count = pick(rng, &[2, 8, 30, 30, 120]);
    let any_case_in_ten = pick(rng, &[0, 0, 5, 10, 10]);
    let mut text = String::new();
    for _ in 0..count {
        let rng = &mut draft.rng;
        // Many share a start with the one before, up to and past the eight bytes of a key.
        let kept = if rng.bool() { 0 } else { rng.usize(..=9) };
        text = text.chars().take(kept).collect();
        text += &word(rng, alphabet, 1..=if kept == 0 { 12 } else { 3 });
        let any_case = rng.usize(..10) < any_case_in_ten;
        let action = if one_in(rng, 10) { pick(rng, ANY_ACTION) } else { Yield };
        draft.add(Spelling::Literal { text: text.clone(), any_case }, action);
    }
}

fn numbers(draft: &mut Draft) {
    let wholes = [
        "[0-9]+",
        "[0-9][0-9_]*",
        "0|[1-9][0-9]*",
        "-?[0-9]+",
        "[0-9][0-9a-z.]*",
        r"\d+",
        "[0-9]+|0[xX][0-9a-fA-F]+|0b[01]+",
        "[0-9]+|0[xz][0-9a-c_]*L?",
    ];
    let whole = pick(&mut draft.rng, &wholes);
    draft.add_pattern(whole, Yield);
    let others = [
        r"[0-9]+\.[0-9]*([eE][+-]?[0-9]+)?",
        r"[0-9]*\.[0-9]+",
        "0[xX][0-9a-fA-F]+",
        "[0-9]+(u8|i32|L)",
        "[0-9]{4}-[0-9]{2}",
        "0[0-7]+",
    ];
    draft.add_some(4, &others, &[Yield]);
}

fn operators(draft: &mut Draft) {
    let alphabet = pick(&mut draft.rng, &["+-*/=<>!&|.:", "=<>", "-.>/*#\\", "=~^@[{|\x7f\0→"]);
    for single in "()[]{},;".chars().chain(alphabet.chars()) {
        if !one_in(&mut draft.rng, 5) {
            draft.add(Spelling::exact(single), Yield);
        }
    }
    let mut text = String::new();
    for _ in 0..draft.rng.usize(..20) {
        if text.len() > 4 || draft.rng.bool() {
            text = word(&mut draft.rng, alphabet, 1..=1);
        }
        text += &word(&mut draft.rng, alphabet, 1..=2);
        let action = if one_in(&mut draft.rng, 10) { Hide } else { Yield };
        draft.add(Spelling::exact(&text), action);
    }
    draft.add_some(12, &[&format!("[{}]+", quote(alphabet)), "=+>", "<[a-z]+>", "!in"], &[Yield]);
}

fn strings(draft: &mut Draft) {
    let mut marks = ["\"", "'", pick(&mut draft.rng, &["`", "`", "|", "/", "\0"])];
    draft.rng.shuffle(&mut marks);
    for mark in &marks[..draft.rng.usize(1..=3)] {
        // Q stands for the quote.
        let bodies = [
            r"([^Q\\\n]|\\.)*",
            r"([^Q\\\n]|\\.)*",
            r"([^Q\\]|\\[nQ\\])*",
            "[^Q]*",
            "[^Q]+",
            "([^Q]|QQ)*",
            r"([^Q\\]|\\.)",
            "[ -~&&[^Q]]*",
            r"[^Q\x00\x7fé]*",
            r"[^Q$]*(\$[a-z]+[^Q$]*)?",
            r"([^Q0-9é][^Q]*)?",
            r"([^Qa-z][^Q]*|[a-z]([[:ascii:]&&[^Q]][^Q]*)?)?",
            ".*?",
        ];
        let rng = &mut draft.rng;
        let prefix = pick(rng, &["", "", "", "[bBrR]?", "(?i:rb|b|u8)?"]);
        let suffix = pick(rng, &["", "", "", "", "", "[a-z]*", "é?", "?"]);
        let string = format!("{prefix}Q{}Q{suffix}", pick(rng, &bodies));
        let action = pick(rng, MOSTLY_YIELD);
        draft.add_pattern(string.replace('Q', &quote(mark)), action);
        let others = ["QQQ(?s:.)*?QQQ", "Q[a-z]+", r"Q[^Q\n]*", "Q[a-z]Q", "QQ", "QéQ", "Q[^Q]*Q:"];
        let others = others.map(|other| other.replace('Q', &quote(mark)));
        draft.add_some(12, &others.each_ref().map(String::as_str), MOSTLY_YIELD);
    }
}

fn comments(draft: &mut Draft) {
    let comments = [
        r"#[^\n]*",
        "//.*",
        r"--[^\r\n]*\n",
        r"/\*(?s:.)*?\*/",
        r"\(\*([^*]|\*+[^*)])*\*+\)",
        r" *;[ -~]*",
        r"(?i)rem [^\n]*",
    ];
    draft.add_some(5, &comments, &[Hide, Hide, Skip, Skip, Yield]);
}
