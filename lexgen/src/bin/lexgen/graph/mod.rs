//! `lexgen graph Tokens`: draws a mode's automaton.

mod drawing;
mod format;

use std::process::ExitCode;

use lexgen::Error;
use lexgen::internals::sources::Sources;

use crate::{console, inspect};
use drawing::Drawing;
use format::Format;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: inspect::Choice,

    /// The mode to draw
    #[arg(long, default_value = "main")]
    mode: String,

    /// The language of the drawing
    #[arg(long, value_enum, default_value_t = Format::Dot)]
    format: Format,
}

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    let subject = args.subject.load()?;
    let drawing = Drawing::new(&subject, subject.mode(&args.mode)?);
    let text = args.format.write(&drawing);
    console::print(&text)?;
    if let Some(warning) = args.format.size_warning(&drawing, &text) {
        console::warn(&[warning], &Sources::default());
    }
    Ok(ExitCode::SUCCESS)
}
