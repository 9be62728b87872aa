mod token;

fn main() {
    let source = "Hello, world";
    for token in token::lex(source) {
        println!("{:?} at {:?}", token.kind, token.span());
    }
}
