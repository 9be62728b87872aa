//! Prints the tokens of each argument.

mod token;

fn main() {
    for source in std::env::args().skip(1) {
        for token in token::lex(&source) {
            println!("{:<10} {}", token.kind.name(), &source[token.span()]);
        }
    }
}
