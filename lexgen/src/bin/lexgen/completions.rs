//! `lexgen completions SHELL`.

use std::process::ExitCode;

use clap_complete::Shell;
use lexgen::Error;

use crate::console;

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<ExitCode, Error> {
    // `generate` panics if a write fails, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "lexgen", &mut script);
    console::print(&String::from_utf8_lossy(&script))?;
    Ok(ExitCode::SUCCESS)
}
