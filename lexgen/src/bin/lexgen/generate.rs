//! The default form: `lexgen Tokens [-o FILE [--check]]`.

use std::path::PathBuf;
use std::process::ExitCode;

use lexgen::input::Inputs;
use lexgen::{Error, emit};

use crate::console;
use crate::destination::Destination;

#[derive(clap::Args)]
pub struct Args {
    /// The Tokens file, or - for standard input
    tokens: PathBuf,

    #[command(flatten)]
    destination: Destination,
}

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    let mut inputs = Inputs::default();
    let root = console::read_tokens(&args.tokens, &mut inputs)?;
    let rust = lexgen::compile(&root, &mut |path| inputs.read(path), &emit::Options::default())?;
    args.destination.deliver(&rust, &inputs)?;
    Ok(ExitCode::SUCCESS)
}
