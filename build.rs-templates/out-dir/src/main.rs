mod token {
    include!(concat!(env!("OUT_DIR"), "/token.rs"));
}

fn main() -> Result<(), token::LexError> {
    let source = "let total = price + 42";
    for token in token::lex(source) {
        let token = token.into_result()?;
        println!("{:?} {}", token.kind, token.text(source));
    }
    Ok(())
}
