//! The `lexgen` command. Each form of it has a file with its `Args` and a `run`.

mod console;
mod cpython;
mod destination;
mod generate;
mod lex;

use std::process::ExitCode;

use clap::Parser;

const EXIT_STATUSES: &str = "\
Exit status:
  0  success
  1  --check found the output stale or missing, lex found error tokens,
     or cpython rst found token.rst out of step
  2  a bad Tokens file, path or option, or a failed write";

/// Compiles a Tokens file to a Rust token enum and lexer
#[derive(Parser)]
#[command(version, after_help = EXIT_STATUSES, arg_required_else_help = true)]
// A subcommand stands in place of the default form and its arguments.
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
struct Command {
    #[command(flatten)]
    generate: generate::Args,

    #[command(subcommand)]
    form: Option<Form>,
}

#[derive(clap::Subcommand)]
enum Form {
    /// Run a Tokens file's rules on files and print the tokens, with nothing to compile
    Lex(lex::Args),
    /// Make one of the C, Python and reST files that CPython derives from Grammar/Tokens
    Cpython(cpython::Args),
}

fn main() -> ExitCode {
    let command = Command::parse();
    let outcome = match &command.form {
        None => generate::run(&command.generate),
        Some(Form::Lex(args)) => lex::run(args),
        Some(Form::Cpython(args)) => cpython::run(args),
    };
    outcome.unwrap_or_else(|error| console::report(&error))
}
