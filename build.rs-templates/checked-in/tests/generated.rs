#[test]
fn token_rs_is_current() {
    let mut builder = lexgen::Builder::new("Tokens");
    if let Err(error) = builder.rerun_if_changed(false).check("src/token.rs") {
        panic!("{error}\nTo regenerate it, run: lexgen Tokens -o src/token.rs");
    }
}
