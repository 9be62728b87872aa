//! Times lexgen's lexers against rivals on real source code, and prints a table of ratios.

mod agreement;
mod corpus;
mod libraries;
mod ours;
mod program;
mod rows;
mod table;
mod timing;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::rows::{ROWS, Row};
use crate::table::Measurement;

/// How many files of each corpus `--quick` takes.
const QUICK_FILES: usize = 300;

/// Times lexgen's lexers against rivals and prints a Markdown table.
#[derive(Parser)]
#[command(bin_name = "benches/run")]
struct Options {
    /// Run only the rows whose names contain one of these
    filters: Vec<String>,
    /// Use a sample of files spread over each corpus
    #[arg(long)]
    quick: bool,
    /// How often to time each lexer; its best round counts
    #[arg(long, default_value = "7")]
    rounds: NonZeroUsize,
    /// Where the corpora are, or will be installed
    #[arg(long, env = "LEXGEN_CORPORA", default_value_os_t = corpus::default_directory())]
    corpora: PathBuf,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let rows = select_rows(&options.filters)?;
    let measurements = rows
        .into_iter()
        .map(|row| measure(row, &options).with_context(|| format!("in the row {}", row.name)))
        .collect::<Result<Vec<_>>>()?;
    print!("{}", table::render(&measurements));
    Ok(())
}

fn select_rows(filters: &[String]) -> Result<Vec<&'static Row>> {
    let names: Vec<&str> = ROWS.iter().map(|row| row.name).collect();
    for filter in filters {
        let matches = names.iter().any(|name| name.contains(filter));
        ensure!(matches, "no row's name contains `{filter}`; the rows are {}", names.join(", "));
    }
    let wanted = |row: &&Row| filters.is_empty() || filters.iter().any(|f| row.name.contains(f));
    Ok(ROWS.iter().filter(wanted).collect())
}

fn measure(row: &'static Row, options: &Options) -> Result<Measurement> {
    let mut paths = corpus::paths(&options.corpora, row.corpus)?;
    if options.quick {
        paths = corpus::sample(paths, QUICK_FILES);
    }
    let text = corpus::read(&paths)?;
    let not_text = paths.len() - text.len();
    let inputs = agreement::error_free_inputs(&row.lexgen, row.rival.with_same_rules(), text)?;
    ensure!(!inputs.is_empty(), "no file is left to time");
    eprintln!(
        "{}: timing {} files, leaving out {} with an error token and {not_text} not in UTF-8",
        row.name,
        inputs.len(),
        paths.len() - not_text - inputs.len(),
    );
    let (ours, theirs) = timing::best_times(row, &inputs, options.rounds, &options.corpora)?;
    Ok(Measurement {
        row,
        files: inputs.len(),
        bytes: inputs.iter().map(|input| input.text.len()).sum(),
        ours,
        theirs,
    })
}
