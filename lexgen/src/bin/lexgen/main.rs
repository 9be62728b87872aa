//! The `lexgen` command. Each form of it has a file with its `Args` and a `run`.

mod class;
mod compare;
mod completions;
mod console;
mod cpython;
mod destination;
mod explain;
mod generate;
mod graph;
mod import;
mod inspect;
mod lex;
mod lsp;
mod test;
mod tracing;

use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser};
use lexgen::Error;
use lexgen::internals::diagnostics::did_you_mean;
use lexgen::internals::escape::visible;

const AFTER_HELP: &str = "\
Examples:
  lexgen Tokens -o src/token.rs               generate the Rust
  lexgen Tokens -o src/token.rs --check       fail if that file is stale
  lexgen Tokens --standalone -o src/token.rs  generate a lexer with no dependency
  lexgen Tokens --derive serde::Serialize     add a derive to the enum
  lexgen lex Tokens input.txt                 try the rules on a file
  source <(lexgen completions bash)           complete arguments in this shell

Exit status:
  0  success
  1  --check found the output stale or missing, lex found error tokens,
     test or compare found a difference, import left work to do by hand,
     or cpython rst found token.rst out of step
  2  a bad Tokens file, path or option, or a failed write";

/// Compiles a Tokens file to a Rust token enum and lexer
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP, arg_required_else_help = true)]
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
    /// Run a Tokens file's %test lines
    Test(test::Args),
    /// Show where the tokens first differ from another lexer's
    Compare(compare::Args),
    /// Turn an ANTLR grammar or a logos enum into a Tokens file
    Import(import::Args),
    /// Make one of the C, Python and reST files that CPython derives from Grammar/Tokens
    Cpython(cpython::Args),
    /// Report a lexer's size and its slow rules, or profile it on files
    Explain(explain::Args),
    /// Draw a mode's automaton as DOT or Mermaid
    Graph(graph::Args),
    /// Serve an editor over the Language Server Protocol, on standard input and output
    Lsp(lsp::Args),
    /// Print a script that completes lexgen's arguments in a shell
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let command = match Command::try_parse() {
        Ok(command) => command,
        Err(error) if error.use_stderr() => misplaced_word(&error).unwrap_or(error).exit(),
        // Help or the version, whose loss clap itself would not report.
        Err(text) => {
            let printed =
                text.print().map_err(|cause| Error::Write("standard output".into(), cause));
            return printed.map_or_else(|error| console::report(&error), |()| ExitCode::SUCCESS);
        }
    };
    let outcome = match &command.form {
        None => generate::run(&command.generate),
        Some(Form::Lex(args)) => lex::run(args),
        Some(Form::Import(args)) => import::run(args),
        Some(Form::Test(args)) => test::run(args),
        Some(Form::Compare(args)) => compare::run(args),
        Some(Form::Cpython(args)) => cpython::run(args),
        Some(Form::Explain(args)) => explain::run(args),
        Some(Form::Graph(args)) => graph::run(args),
        Some(Form::Lsp(_)) => lsp::run(),
        Some(Form::Completions(args)) => completions::run(args, Command::command()),
    };
    outcome.unwrap_or_else(|error| console::report(&error))
}

/// clap takes a misspelt subcommand for the Tokens file, and any word after that file for a
/// subcommand, so it blames the wrong thing.
fn misplaced_word(error: &clap::Error) -> Option<clap::Error> {
    let first = std::env::args_os().nth(1)?.into_string().ok()?;
    let mut command = Command::command();
    if command.find_subcommand(&first).is_some() {
        return None;
    }
    let names = Vec::from_iter(command.get_subcommands().map(clap::Command::get_name));
    let is_no_file = !first.starts_with('-') && !std::path::Path::new(&first).exists();
    let slip = did_you_mean(&first, names.iter().copied()).filter(|_| is_no_file);
    let second = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
    let late = names.iter().find(|&&name| std::env::args_os().skip(1).any(|word| word == name));
    let first = visible(&first);
    let message = match (slip, second, late) {
        (Some(help), ..) => format!("unknown subcommand `{first}`; {help}"),
        (_, None, _) => return None,
        (.., Some(name)) => format!("`{name}` must come first"),
        _ if is_no_file => {
            format!("`{first}` is neither a file nor a subcommand (`{}`)", names.join("`, `"))
        }
        (_, Some(word), _) => format!(
            "unexpected argument `{}`; put `-o` before an output, or use `lexgen lex` for an input",
            visible(&word)
        ),
    };
    Some(command.error(ErrorKind::InvalidSubcommand, message))
}
