//! The default form: `lexgen Tokens [-o FILE [--check]]`.

use std::path::PathBuf;
use std::process::ExitCode;

use lexgen::Error;
use lexgen::internals::input::Inputs;
use lexgen::internals::{Options, limits};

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

    /// Embed the runtime, so that the output depends on nothing
    #[arg(long)]
    standalone: bool,

    /// The name of the token enum
    #[arg(long, value_name = "NAME", default_value_t = Options::default().enum_name)]
    enum_name: String,

    /// The visibility of the enum and the items beside it, such as 'pub(crate)'
    #[arg(long, value_name = "VIS", default_value_t = Options::default().visibility)]
    visibility: String,

    /// More derives for the enum, with commas between
    #[arg(long = "derive", value_name = "PATHS")]
    derives: Vec<String>,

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
        standalone: args.standalone,
        enum_name: args.enum_name.clone(),
        visibility: args.visibility.clone(),
        derives: args.derives.clone(),
    };
    let rust =
        lexgen::internals::compile(&root, &mut |path| inputs.read(path), &options, console::warn)?;
    args.destination.deliver(&rust, &inputs)?;
    Ok(ExitCode::SUCCESS)
}
