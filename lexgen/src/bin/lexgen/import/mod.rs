//! `lexgen import`: turns another generator's lexer into a Tokens file.

mod antlr;
mod logos;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use lexgen::Error;
use lexgen::internals::diagnostics::Diagnostic;
use lexgen::internals::input::{Inputs, Root};
use lexgen::internals::sources::Sources;
use lexgen::internals::{Options, analyze};

use crate::console;
use crate::destination::Destination;

#[derive(clap::Args)]
pub struct Args {
    /// An ANTLR grammar (.g4), or Rust with a logos enum (.rs)
    file: PathBuf,

    /// The logos enum to take, if the file has several
    #[arg(long = "enum", value_name = "NAME")]
    enum_name: Option<String>,

    #[command(flatten)]
    destination: Destination,
}

/// A Tokens file, and what is left to do by hand.
struct Draft {
    text: String,
    /// Each points into the original. The text has a `# TODO` comment for it.
    marks: Vec<Diagnostic>,
}

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    let (mut inputs, mut sources) = (Inputs::default(), Sources::default());
    let root = inputs.root(&args.file)?;
    let draft = match args.file.extension().and_then(|it| it.to_str()) {
        Some("g4") => antlr::convert(&root, &mut inputs, &mut sources),
        Some("rs") => logos::convert(&root, args.enum_name.as_deref(), &mut sources),
        _ => return Err(Error::Read(root.path, io::Error::other("it is neither .g4 nor .rs"))),
    };
    let Draft { text, marks } =
        draft.map_err(|diagnostics| Error::Invalid { diagnostics, sources: sources.clone() })?;
    args.destination.deliver(&text, &inputs)?;
    console::warn(&marks, &sources);

    // Rules that mean the same may still pass one of lexgen's limits.
    let output = Root { path: "<output>".into(), bytes: text.into() };
    let refusal = analyze(&output, &mut |path| inputs.read(path), &Options::default()).err();
    if let Some(error) = &refusal {
        console::report(error);
    }
    let is_exact = marks.is_empty() && refusal.is_none();
    Ok(if is_exact { 0 } else { console::FOUND_FAULT }.into())
}
