//! `lexgen cpython h|c|py|rst [Tokens [OUT [token.rst]]]`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::ErrorKind;
use lexgen::Error;
use lexgen::internals::cpython::{Output, Tokens};
use lexgen::internals::escape::visible_path;
use lexgen::internals::input::Inputs;
use lexgen::internals::output::{self, Mode};

use crate::console;

const DEFAULT_MANUAL: &str = "Doc/library/token.rst";

#[derive(clap::Args)]
pub struct Args {
    /// The file to make
    #[arg(value_name = "FORMAT")]
    output: Output,

    /// The Tokens file, or - for standard input
    #[arg(default_value = "Grammar/Tokens")]
    tokens: PathBuf,

    /// Where to write, or - for standard output [default: as FORMAT says]
    out: Option<PathBuf>,

    /// For rst, the page that describes tokens without a literal [default: Doc/library/token.rst]
    #[arg(value_name = "TOKEN_RST")]
    manual: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    if args.manual.is_some() && args.output != Output::Rst {
        clap::Error::raw(ErrorKind::TooManyValues, "only `rst` takes a third path\n").exit();
    }
    let mut inputs = Inputs::default();
    let root = console::read_tokens(&args.tokens, &mut inputs)?;
    let mut tokens = Tokens::load(&root, &mut |path| inputs.read(path))?;
    console::warn(&tokens.warnings, &tokens.sources);
    let text = tokens.generate(args.output)?;
    if args.output == Output::Rst {
        let manual = inputs.root(args.manual.as_deref().unwrap_or(Path::new(DEFAULT_MANUAL)))?;
        if let Err(disagreement) = tokens.check_manual(&manual) {
            console::report(&disagreement);
            return Ok(console::FOUND_FAULT.into());
        }
    }
    deliver(args, &text, &inputs)?;
    Ok(ExitCode::SUCCESS)
}

fn deliver(args: &Args, text: &str, inputs: &Inputs) -> Result<(), Error> {
    let out = args.out.as_deref().unwrap_or(args.output.default_path());
    if console::is_standard_stream(out) {
        return console::print(text);
    }
    if output::sync(out, text, inputs.paths(), Mode::Write)? {
        let [out, tokens] = [out, &args.tokens].map(visible_path);
        console::print(&format!("{out} regenerated from {tokens}\n"))?;
    }
    Ok(())
}
