//! Times lexgen's lexers against rivals on real source code, and prints a table of ratios.

mod agreement;
mod allocations;
mod command;
mod corpus;
mod html_rival;
mod libraries;
mod line_index;
mod ours;
mod program;
mod relex;
mod row;
mod rows;
mod shape;
mod side;
mod table;
mod timing;
mod with_values;

use std::num::NonZeroUsize;
use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::row::Row;
use crate::side::Side;
use crate::table::Measurement;

/// How many files of each corpus `--quick` takes.
const QUICK_FILES: usize = 300;

/// Times lexgen's lexers against rivals and prints a Markdown table.
#[derive(Parser)]
#[command(bin_name = "benches/run", after_help = "`benches/run --builds` times builds instead.")]
struct Options {
    /// Run only the rows whose names or groups contain one of these
    filters: Vec<String>,
    /// Use a sample of files spread over each corpus
    #[arg(long)]
    quick: bool,
    /// Run the held-out languages in place of the usual rows
    #[arg(long)]
    held_out: bool,
    /// How often to time each lexer; its best round counts
    #[arg(long, default_value = "7")]
    rounds: NonZeroUsize,
    /// Where the corpora are, or will be installed
    #[arg(long, env = "LEXGEN_CORPORA", default_value_os_t = corpus::default_directory())]
    corpora: PathBuf,
}

fn main() -> Result<()> {
    let mut options = Options::parse();
    options.corpora = path::absolute(&options.corpora)?;
    let mut rows = select_rows(&options)?;
    if rows.iter().any(|row| row.rival.is_re2c())
        && let Err(error) = corpus::paths(&options.corpora, "re2c")
    {
        eprintln!("Skipping the rows against re2c: {error:#}");
        rows.retain(|row| !row.rival.is_re2c());
    }
    let mut measurements = Vec::new();
    for row in rows {
        let context = format!("in the row {}", row.name);
        eprintln!("{}", row.name);
        measurements.push(measure(row, &options).context(context)?);
    }
    print!("{}", table::render(&measurements));
    Ok(())
}

fn select_rows(Options { filters, held_out, .. }: &Options) -> Result<Vec<Row>> {
    let mut rows = if *held_out { rows::held_out() } else { rows::all() };
    let names: Vec<&str> = rows.iter().map(|row| row.name.as_str()).collect();
    for filter in filters {
        let matches = rows.iter().any(|row| row.matches(filter));
        ensure!(
            matches,
            "no row's name or group contains `{filter}`; the rows are {}",
            names.join(", ")
        );
    }
    rows.retain(|row| filters.is_empty() || filters.iter().any(|f| row.matches(f)));
    Ok(rows)
}

fn measure(row: Row, options: &Options) -> Result<Measurement> {
    ours::LEVEL.set(row.level);
    let mut paths = corpus::paths(&options.corpora, row.corpus)?;
    if options.quick {
        paths = corpus::sample(paths, QUICK_FILES);
    }
    let reference = row.ours.lexer().or(row.rival.lexer()).expect("one side is a lexer");
    let mut files = corpus::read(&paths)?;
    if !(row.ours.handles_errors_alike() && row.rival.handles_errors_alike()) {
        files.retain(|file| !agreement::has_error(reference, file));
    }
    ensure!(!files.is_empty(), "no file is left to time");
    let left_out = 1.0 - files.len() as f64 / paths.len() as f64;

    let inputs = row.shape.apply(files);
    ensure!(!inputs.is_empty(), "no input has the size that the row needs");
    if let (Some(ours), Some(rival)) = (row.ours.lexer(), row.rival.lexer()) {
        inputs.iter().try_for_each(|input| agreement::check(ours, rival, input))?;
    }
    if let (Side::Values(ours), Side::Values(rival)) = (row.ours, row.rival) {
        inputs.iter().try_for_each(|input| agreement::check_values(ours, rival, input))?;
    }
    let [ours, rival] =
        [row.ours, row.rival].map(|side| side.start(&inputs, reference, &options.corpora));
    let [ours, theirs] = timing::take_turns(options.rounds, [ours?, rival?])?;
    let bytes = inputs.iter().map(|input| input.text.len()).sum();
    Ok(Measurement { row, inputs: inputs.len(), bytes, left_out, ours, theirs })
}
