//! Names that might clash with Rust or with the generated code.

use std::collections::BTreeSet;

use heck::{ToShoutySnakeCase, ToSnakeCase};

use crate::documented::files_of_type;
use crate::support::generate;

const RUST_WORDS: &str = "self Self SELF self_ Self_ super crate gen try async await dyn yield box macro
    union static type fn r Some None Ok Err Option Result Default Debug Error Item Output Target Owned core
    std alloc str u8 usize drop clone eq ne cmp hash fmt into from max min clamp to_string to_owned borrow
    _a __a a_ a__b a_b aB AB A_B a1 a_1 A1 _1 __ main Main MAIN all All ALL ALL_ count COUNT nothing";

/// Those words, then every name in a generated file, in the cases that generated names take.
pub fn odd_names() -> Vec<String> {
    let files = files_of_type("tokens");
    let sources = files.iter().filter(|path| path.parent().unwrap().ends_with("tour"));
    let rust: String = sources.map(|path| generate(path)).collect();
    let code = rust.lines().filter(|line| !line.trim_start().starts_with("//"));
    let words = code.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let words = words.filter(|word| word.starts_with(char::is_alphabetic));
    let forms = |word: &str| {
        [word.into(), word.to_shouty_snake_case(), word.trim_start_matches("is_").to_snake_case()]
    };
    let generated = BTreeSet::from_iter(words.flat_map(forms));
    // Repeated, so that they come up about as often as the rest.
    let rust_words = RUST_WORDS.split_whitespace().cycle().take(generated.len()).map(String::from);
    rust_words.chain(generated).collect()
}
