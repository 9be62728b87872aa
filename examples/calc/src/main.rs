//! Prints the tokens and the syntax tree of its arguments, taken as one expression.

use std::process::ExitCode;

fn main() -> ExitCode {
    let source = Vec::from_iter(std::env::args().skip(1)).join(" ");
    if source.is_empty() {
        eprintln!("usage: calc EXPRESSION");
        return ExitCode::from(2);
    }
    for token in calc::token::lex(&source) {
        println!("{:<10} {}", token.kind.name(), token.text(&source));
    }
    match calc::parse(&source) {
        Ok(tree) => {
            print!("\n{tree}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{}", error.render(&source));
            ExitCode::FAILURE
        }
    }
}
