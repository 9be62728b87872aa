//! Compares the example lexers with the real ones, on the probes and on each whole corpus.

mod freedom;
mod languages;
mod oracle;
mod tally;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use lexgen::internals::comparison;

use crate::languages::{LANGUAGES, Language};
use crate::oracle::Oracle;
use crate::tally::Tally;

/// Compares the example lexers with the real ones, and fails if they differ.
#[derive(Parser)]
#[command(bin_name = "oracles/compare")]
struct Options {
    /// What to compare; by default, all
    #[arg(value_parser = PossibleValuesParser::new(LANGUAGES.iter().map(|it| it.name)))]
    languages: Vec<String>,
    /// Where the real lexers and corpora are, or will be installed
    #[arg(long, env = "LEXGEN_CORPORA", default_value_os_t = oracle::default_directory())]
    corpora: PathBuf,
}

fn main() -> Result<ExitCode> {
    let Options { languages, corpora } = Options::parse();
    let wanted = |name| languages.is_empty() || languages.iter().any(|it| it == name);
    let mut passed = true;
    for language in LANGUAGES.iter().filter(|language| wanted(language.name)) {
        let oracle = Oracle::install(&corpora, language.name)?;
        let probes = (oracle.write_probes()?, language.probes_that_differ);
        let corpus = (oracle.corpus()?, &[][..]);
        for (set, (paths, deliberate)) in [("probes", probes), ("corpus", corpus)] {
            let tally = compare(language, &oracle, &paths, deliberate)
                .with_context(|| format!("in the {} {set}", language.name))?;
            print!("{} {set}: {tally}", language.name);
            passed &= tally.passed();
        }
    }
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn compare(
    language: &Language,
    oracle: &Oracle,
    paths: &[PathBuf],
    deliberate: &[&'static str],
) -> Result<Tally> {
    let mut tally = Tally::expecting(deliberate);
    oracle.lex(paths, |path, real| {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        match (language.lex)(&bytes) {
            Some(ours) => {
                let difference = comparison::find(real, &ours, language.freedom);
                tally.add(path, real, difference.map(|it| it.draw(path, &bytes, false)));
            }
            None => tally.skip(),
        }
        Ok(())
    })?;
    Ok(tally)
}
