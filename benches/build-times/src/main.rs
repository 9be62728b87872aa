//! Times builds in a temporary folder, and prints a table of ratios.
//!
//! It is run without `--release`, so the generator in it is as slow as in a build script.

mod keywords;
mod user_crate;

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};

use crate::user_crate::{UserCrate, Way};

/// Times builds with lexgen and with logos, and prints a Markdown table.
#[derive(Parser)]
#[command(bin_name = "benches/run --builds")]
struct Options {
    /// What to time
    #[arg(default_values = ["keywords", "debug", "release"])]
    parts: Vec<Part>,
    /// The file in benches/rules/ to build, without its extension
    #[arg(long, default_value = "python")]
    rules: String,
    /// How often to time each rebuild and generation; the best round counts
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Keywords,
    Debug,
    Release,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let path = user_crate::repository().join(format!("benches/rules/{}.tokens", options.rules));
    let rules =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    println!("| Work | Seconds | Against | Seconds | Ratio of times |\n|---|--:|---|--:|--:|");
    for part in options.parts {
        let folder = tempfile::tempdir()?;
        match part {
            Part::Keywords => time_keywords(folder.path(), options.rounds)?,
            Part::Debug => time_builds(folder.path(), &rules, "dev", options.rounds)?,
            Part::Release => time_builds(folder.path(), &rules, "release", options.rounds)?,
        }
    }
    Ok(())
}

fn time_keywords(folder: &Path, rounds: NonZeroUsize) -> Result<()> {
    let times = best_of(rounds, [20_000, 2_000], |&count, _| keywords::generate(folder, count))?;
    print_row("Generating from 20,000 keywords", "2,000 keywords", times);
    Ok(())
}

fn time_builds(folder: &Path, rules: &str, profile: &str, rounds: NonZeroUsize) -> Result<()> {
    let [checked_in, script, logos] = [Way::CheckedIn, Way::BuildScript, Way::Logos]
        .map(|way| UserCrate::create(folder, way, rules));
    let (checked_in, script, logos) = (checked_in?, script?, logos?);

    let cold_logos = logos.build(profile)?;
    for (way, user) in [("checked in", &checked_in), ("build.rs", &script)] {
        print_row(
            &format!("Cold {profile} build, {way}"),
            "logos",
            [user.build(profile)?, cold_logos],
        );
    }
    let times = best_of(rounds, [script, logos], |user, round| {
        user.write_rules(rules, round + 1)?;
        user.build(profile)
    })?;
    print_row(&format!("Rebuild after an edit, {profile}, build.rs"), "logos", times);
    Ok(())
}

/// The two subjects take turns.
fn best_of<T>(
    rounds: NonZeroUsize,
    subjects: [T; 2],
    time: impl Fn(&T, usize) -> Result<Duration>,
) -> Result<[Duration; 2]> {
    let mut best = [Duration::MAX; 2];
    for round in 0..rounds.get() {
        for (subject, best) in subjects.iter().zip(&mut best) {
            *best = time(subject, round)?.min(*best);
        }
    }
    Ok(best)
}

fn print_row(work: &str, against: &str, times: [Duration; 2]) {
    let [ours, theirs] = times.map(|time| time.as_secs_f64());
    println!("| {work} | {ours:.2} | {against} | {theirs:.2} | {:.2} |", ours / theirs);
}
