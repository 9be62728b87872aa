//! The default form: `lexgen Tokens [-o FILE [--check]]`.

use std::path::PathBuf;
use std::process::ExitCode;

use lexgen::input::Inputs;
use lexgen::{Error, Options, limits};

use crate::console;
use crate::destination::Destination;

#[derive(clap::Args)]
pub struct Args {
    /// The Tokens file, or - for standard input
    // Absent only when a subcommand stands in place of this form.
    #[arg(required = true)]
    tokens: Option<PathBuf>,

    #[command(flatten)]
    destination: Destination,

    /// The most states that the automaton may have
    #[arg(long, value_name = "N", default_value_t = limits::STATES)]
    max_states: usize,

    /// Fail, and write nothing, if there is a warning
    #[arg(long)]
    deny_warnings: bool,
}

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    let mut inputs = Inputs::default();
    let tokens = args.tokens.as_deref().expect("clap requires the Tokens file");
    let root = console::read_tokens(tokens, &mut inputs)?;
    let options = Options {
        max_states: args.max_states,
        deny_warnings: args.deny_warnings,
        ..Options::default()
    };
    let rust = lexgen::compile(&root, &mut |path| inputs.read(path), &options, console::warn)?;
    args.destination.deliver(&rust, &inputs)?;
    Ok(ExitCode::SUCCESS)
}
