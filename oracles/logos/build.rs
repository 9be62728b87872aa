//! Writes random enums that logos accepts, with rules that often tie.

use std::path::Path;
use std::{env, fs};

use fastrand::Rng;

const ATOMS: &str = r"a b k S é 0 / \. - ab [ab] [a] [a-z] [^a] [0-9/] [é-ü] (a|b) (?i:k) \x41";
const QUANTIFIERS: [&str; 12] = ["", "", "", "", "", "+", "+", "*", "?", "+?", "*?", "{1,2}"];
const WORDS: [&str; 10] = ["a", "b", "ab", "k", "aS", "é", "0", "/", ".", "a-"];

fn main() {
    println!("cargo::rerun-if-env-changed=LEXGEN_SEED");
    println!("cargo::rerun-if-env-changed=LEXGEN_ROUNDS");
    let setting = |name, usual| env::var(name).map_or(usual, |it| it.parse().expect(name));
    let items = (setting("LEXGEN_SEED", 0)..).map(|seed| (seed, item(seed)));
    let accepted = items.filter(|(_, item)| {
        !logos_codegen::generate(item.parse().unwrap()).to_string().contains("compile_error")
    });
    let (mut text, mut list) = (String::new(), String::new());
    for (seed, item) in accepted.take(setting("LEXGEN_ROUNDS", 60) as usize) {
        text += &item;
        list += &format!("({item:?}, logos_oracle::lex!(Seed{seed})),\n");
    }
    text += &format!("const ENUMS: &[(&str, logos_oracle::Lex)] = &[\n{list}];\n");
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("random.rs"), text).unwrap();
}

fn item(seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    let mut text = "#[derive(logos::Logos, Debug)]\n".to_owned();
    if rng.u8(..5) == 0 {
        text += "#[logos(utf8 = false)]\n";
    }
    text += &format!("#[logos(subpattern part = {:?})]\n", pattern(rng, "b"));
    text += &format!("#[logos(skip({}))]\nenum Seed{seed} {{\n", arguments(rng, false));
    for variant in 0..rng.u8(2..6) {
        for _ in 0..rng.u8(1..3) {
            let is_token = rng.u8(..3) == 0;
            let name = if is_token { "token" } else { "regex" };
            text += &format!("    #[{name}({})]\n", arguments(rng, is_token));
        }
        text += &format!("    V{variant},\n");
    }
    text + "}\n"
}

fn arguments(rng: &mut Rng, is_token: bool) -> String {
    let text = if is_token { rng.choice(WORDS).unwrap().into() } else { pattern(rng, "(?&part)") };
    let priority = (rng.u8(..3) == 0).then(|| format!(", priority = {}", rng.u8(..9)));
    let case = if rng.u8(..4) == 0 { ", ignore(case)" } else { "" };
    format!("{text:?}{}{case}", priority.unwrap_or_default())
}

fn pattern(rng: &mut Rng, extra_atom: &str) -> String {
    let atoms = Vec::from_iter(ATOMS.split(' ').chain([extra_atom; 3]));
    let choices = Vec::from_iter((0..1 + rng.u8(..4) / 3).map(|_| {
        let length = rng.u8(1..4);
        let part = |_| [*rng.choice(&atoms).unwrap(), rng.choice(QUANTIFIERS).unwrap()].concat();
        String::from_iter((0..length).map(part))
    }));
    choices.join("|")
}
