//! The enums that the build script writes.

use logos_oracle::Imported;

include!(concat!(env!("OUT_DIR"), "/random.rs"));

#[test]
fn random_enums_keep_their_tokens() {
    let pieces = "a a a b b A B k K \u{212a} s S \u{17f} é É ü 0 7 / . - z".split(' ');
    let pieces = Vec::from_iter(pieces.map(str::as_bytes).chain([&b"\xc3"[..]]));
    let compare = |&(rust, lex)| Imported::new(rust, &[]).compare(lex, &pieces);
    let count: usize = ENUMS.iter().map(compare).sum();
    println!("{} enums, {count} inputs", ENUMS.len());
    assert!(count > 100 * ENUMS.len(), "only {count} inputs had no error");
}
