//! A user's lockfile has no say in the output.

use lexgen::Builder;

use crate::support::Scratch;

#[test]
fn the_crates_that_shape_the_output_are_pinned() {
    let manifest = include_str!("../../Cargo.toml");
    for name in ["heck", "prettyplease", "regex-syntax"] {
        assert!(manifest.contains(&format!("\n{name} = \"=")), "{name}");
    }
}

#[test]
fn the_manual_names_the_unicode_version() {
    let scratch = Scratch::new();
    let is_known = |version: &u32| {
        let tokens = scratch.write("Tokens", format!("A /\\p{{Age={version}.0}}/"));
        Builder::new(tokens).rerun_if_changed(false).generate().is_ok()
    };
    let newest = (15..).take_while(is_known).last().unwrap();
    assert!(include_str!("../../../docs/tokens.md").contains(&format!("Unicode {newest}.0")));
}
