//! Times lexers in turns, so that a slow spell of the machine hits them both.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use contender::Contender;

use crate::corpus::Input;
use crate::rows::{Rival, Row};

/// The best times of lexgen and of the rival for a pass over all the inputs.
pub fn best_times(
    row: &Row,
    inputs: &[Input],
    rounds: NonZeroUsize,
    corpora: &Path,
) -> Result<(Duration, Duration)> {
    let ours = || time_pass(row.lexgen.checksum, inputs);
    match &row.rival {
        Rival::SameRules(Contender { checksum, .. }) | Rival::Library { checksum, .. } => {
            take_turns(rounds, ours, || Ok(time_pass(*checksum, inputs)))
        }
        Rival::Program(program) => {
            let tokens = inputs.iter().map(|input| (row.lexgen.tokens)(&input.text).len()).sum();
            let mut running = program.start(corpora, inputs, tokens)?;
            take_turns(rounds, ours, || running.time_pass())
        }
    }
}

/// A turn is a whole pass, so no lexer meets a file that the other has just brought into the cache.
fn take_turns(
    rounds: NonZeroUsize,
    ours: impl Fn() -> Duration,
    mut theirs: impl FnMut() -> Result<Duration>,
) -> Result<(Duration, Duration)> {
    let mut best = (Duration::MAX, Duration::MAX);
    for _ in 0..rounds.get() {
        best = (ours().min(best.0), theirs()?.min(best.1));
    }
    Ok(best)
}

fn time_pass(checksum: fn(&str) -> u64, inputs: &[Input]) -> Duration {
    let start = Instant::now();
    for input in inputs {
        black_box(checksum(black_box(&input.text)));
    }
    start.elapsed()
}
